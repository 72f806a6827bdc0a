"""Steers a book's questions by what past papers stress, or by what its users ask."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.families import leaves_of
from qacgen_assets.exam_topics.rows import Place
from qacgen_assets.exam_topics.section_map import Asked, SectionMap
from qacgen_assets.exam_topics.stored import topics_of
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import QuestionType
from qacgen_resources.lake.rows.steering import QueryStyle, Steering

MOST_QUERIES = 2000
_EXAMPLES = 30
_LONGEST_EXAMPLE = 300
_BARE_TERM_WORDS = 3
_SHORTHAND = [
    (re.compile(typed, re.IGNORECASE), meant)
    for typed, meant in (
        (r"^(?:(?:can|could) (?:you|u) |please |pls )+", ""),
        (r"^(?:what['’]?s|explain(?! why| how)|tell me about)\b", "what is"),
        (r"^how come\b", "why"),
        (r"^explain (?=why|how)", ""),
        (r"\bdiff\b", "difference"),
    )
]


def exam_steering(course: Course, book: Book) -> dict[str, Steering]:
    """By chapter key. A topic of another book, such as the lecture notes, counts where this one covers it too."""
    found = topics_of(course)
    if found is None:
        return {}
    mapped = [(topic, topic.place) for topic in found.topics if topic.place]
    weights = [(place, topic.weight) for topic, place in mapped if place.book == book.id.book]
    if elsewhere := [topic for topic, place in mapped if place.book != book.id.book]:
        sections, asked = SectionMap(course), leaves_of(found.questions)
        for topic in elsewhere:
            matches = sections.matches([asked[evidence.question_id] for evidence in topic.evidence], book.id.book)
            weights += [(match.place, topic.weight / len(matches)) for match in matches if match]
    return _by_chapter(weights)


def log_steering(course: Course, book: Book, queries: Counter[str]) -> tuple[dict[str, Steering], list[str]]:
    """By chapter key; and notes on what was left out."""
    sample, sections = _sample(queries), SectionMap(course)
    texts = list(sample)
    matches = sections.matches([Asked(text) for text in texts], book.id.book)
    places = {text: match.place for text, match in zip(texts, matches, strict=True) if match}
    own = Counter({text: sample[text] for text in places})
    others = [text for text in texts if text not in places]
    elsewhere = sections.matches([Asked(text) for text in others])
    off_course = Counter({text: sample[text] for text, match in zip(others, elsewhere, strict=True) if not match})

    total, in_other_books = sample.total(), sample.total() - own.total() - off_course.total()
    note = f"{own.total():,} of {total:,} queries are about this book"
    note += f", {in_other_books:,} about the course's other books" if in_other_books else ""
    if off_course:
        commonest_off = max(off_course, key=off_course.__getitem__)
        note += f"; {off_course.total():,} are off the course and left out, such as {commonest_off[:60]!r}"
    notes = [f"{note}."]
    if total != queries.total():
        notes.append(f"those are an even sample of the log's {queries.total():,}.")

    steering = _by_chapter((place, own[text] / total) for text, place in places.items())
    commonest = [text for text, _ in own.most_common() if len(text) <= _LONGEST_EXAMPLE]
    style = query_style(own, book.read_outline.language) if own else QueryStyle()
    for key, each in steering.items():
        examples = sorted(commonest, key=lambda text: places[text].chapter_key != key)[:_EXAMPLES]
        steering[key] = each.model_copy(update={"style": style.model_copy(update={"examples": tuple(examples)})})
    return steering, notes


def query_style(queries: Counter[str], language: str) -> QueryStyle:
    """The shares of the types of question, and the median length."""
    types: Counter[QuestionType] = Counter()
    for query, count in queries.items():
        types[_type_of(query, language)] += count
    by_length = sorted(queries, key=lambda query: len(query.split()))
    reached = zip(by_length, accumulate(map(queries.__getitem__, by_length)), strict=True)
    middle = next(query for query, count in reached if 2 * count >= queries.total())
    shares = {name: round(count / queries.total(), 3) for name, count in sorted(types.items())}
    # In a language whose wording is unknown every query looks like a factoid, and so would every item.
    return QueryStyle(
        type_shares=shares if phrasing(language).knows("asks_reasoning") else {}, words=len(middle.split())
    )


def _type_of(query: str, language: str) -> QuestionType:
    """Users leave out question marks, write "vs", and look a term up by its bare name."""
    for typed, meant in _SHORTHAND:
        query = typed.sub(meant, query)
    words = query.casefold().strip("?¿.! ").split()
    if {"vs", "vs.", "versus"}.intersection(words):
        return "comparison"
    found = type_by_wording(query if query.endswith(("?", ".")) else f"{query}?", language)
    if found == "factoid" and len(words) <= _BARE_TERM_WORDS and not query.endswith("?"):
        return "definition"
    return found


def _sample(queries: Counter[str]) -> Counter[str]:
    """At even steps through the whole log, so that each query is drawn in step with its count."""
    if len(queries) <= MOST_QUERIES:
        return queries
    sample: Counter[str] = Counter()
    total, reached = queries.total(), 0
    for query in sorted(queries, key=content_hash):
        before, reached = reached, reached + queries[query]
        sample[query] = reached * MOST_QUERIES // total - before * MOST_QUERIES // total
    return +sample


def _by_chapter(weights: Iterable[tuple[Place, float]]) -> dict[str, Steering]:
    chapters: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for place, weight in weights:
        chapters[place.chapter_key][place.section_id] += weight
    return {
        key: Steering(section_weights={section: round(weight, 6) for section, weight in sections.items()})
        for key, sections in chapters.items()
    }

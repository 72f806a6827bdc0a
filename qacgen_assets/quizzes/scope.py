"""Finds the passages that a quiz's topics, chapters and sections stand for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qacgen_assets.asking.coverage import Gate
from qacgen_assets.asking.cues import LANGUAGES, cue, entry, folded, reply
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import names_no_subject
from qacgen_assets.automation.chapter_selection import select_chapters
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_resources.errors import InputError
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

_MOST_TOPICS = 10
_DEPTH = 24
# How far under the best passage's cosine another may lie, with all the topic's words and without them.
_MARGIN_IF_NAMED, _MARGIN = 0.2, 0.05
_NUMBER = r"(?:\d+(?:\.\d+)*|[ivxl]+\b|[a-z]\b(?!'))"


@dataclass(frozen=True)
class Place:
    book: str
    passages: tuple[Chunk, ...]
    """Best first."""
    words: str = ""
    """The topic. Empty for a whole chapter or section."""


class Scope:
    def __init__(self, course: Course, language: str) -> None:
        """`language` is that of the replies."""
        self._books = course.books
        self._retriever = course.retriever()
        self._gate = Gate(self._retriever)
        self._language = language
        self.corrected: dict[str, str] = {}

    def knows(self, word: str) -> bool:
        return any((table := self._retriever.table(book.id.book)) and table.lexical(word, 1) for book in self._books)

    def places(self, text: str) -> list[Place]:
        """At least one. Raises Declined if the course lacks any of them, or has a numbered one in several books."""
        if titled := self._titled(text, self._books, whole_title=True):
            return titled[:1]
        books, text = self._named_books(text)
        if not text or cue("whole_course").fullmatch(folded(text)):
            return [place for book in books for place in _chapters(book, "")]
        numbered, rest, is_a_list = self._numbered(text, books)
        within = [] if is_a_list else numbered
        topics = [topic for topic in _split(rest) if not names_no_subject(topic)]
        if len(topics) > _MOST_TOPICS:
            raise InputError(f"That names {len(topics)} topics, and the most is {_MOST_TOPICS}. Name their chapters.")
        found = [self._on_topic(topic, books, within) for topic in topics]
        return (found if found and within else [*numbered, *found]) or [self._on_topic(text, books, [])]

    def _named_books(self, text: str) -> tuple[list[Book], str]:
        """By "in physics" or "the physics book". Alone, a name may as well be a topic, unless nothing else is left."""
        for book in self._books:
            names = "|".join(re.escape(folded(name)) for name in (book.id.book, book.read_outline.title))
            named = rf"(?:the |el |my )?(?:libro (?:de )?)?(?:{names})(?: (?:book|textbook|notes))?"
            if match := re.search(
                rf"^{named}(?:$|,? (?={_keyword()}))|,? (?:of|in|from|del?|en) {named}$", folded(text)
            ):
                return [book], (text[: match.start()] + text[match.end() :]).strip()
        return self._books, text

    def _numbered(self, text: str, books: Sequence[Book]) -> tuple[list[Place], str, bool]:
        """The chapters and sections named by number, the rest of the text, and whether an "and" links the two."""
        link = rf"\s*(?:{cue('range').pattern}|{cue('joins_topics').pattern}|,)\s*"
        spelt = _with_digits(text)
        named = rf"(?:\b(?:the|el|la|los|las) )?(?:(?<!\w){_keyword()}\s*|(?<![\w.])(?=\d+\.\d))"
        pattern = re.compile(rf"{named}(?P<numbers>(?<![a-z]){_NUMBER}(?:(?:{link})\d+(?:\.\d+)*)*|\d[\d.]*)")
        places, rest, is_a_list = list[Place](), spelt, False
        for match in reversed(list(pattern.finditer(folded(spelt)))):
            found = [own for book in books if (own := _by_number(book, match["numbers"]))]
            if not found and not re.search(_keyword(), match[0]):
                continue
            said = spelt[match.start() : match.end()]
            if not found:
                raise self._not_covered(said, books)
            if len(found) > 1:
                names = " / ".join(own[0].book for own in found)
                raise Declined("which_book", reply("which_book", self._language, place=said, books=names))
            places[:0] = found[0]
            before, after = rest[: match.start()], rest[match.end() :]
            is_a_list |= bool(re.search(r" (and|y|plus) (on )?$", before) or re.match(r",? (and|y|plus) ", after))
            rest = f"{re.sub(r'(?i) (in|from|of|en|del?|and|y|plus) $', '', before)}, {after.strip(' :(),')}"
        return places, rest if places else text, is_a_list

    def _titled(self, text: str, books: Sequence[Book], *, whole_title: bool) -> list[Place]:
        """What stands under the headings that are the text, or that have all its words; the book with most first."""
        text, places = re.sub(rf"(?i)^(?:the )?{_keyword()} (?:on |about |called )?| {_keyword()}$", "", text), []
        for book in books:
            language, chunks = book.read_outline.language, book.all_chunks()
            wanted = _stems(text, language)
            titles = {title: _stems(title, language) for title in {t for chunk in chunks for t in chunk.heading_path}}
            named = {
                title for title, own in titles.items() if wanted and (own == wanted if whole_title else own >= wanted)
            }
            under = [chunk for chunk in chunks if is_searchable(chunk) and named.intersection(chunk.heading_path[:2])]
            if not whole_title:
                under = [chunk for chunk in chunks if is_searchable(chunk) and named.intersection(chunk.heading_path)]
            places += [Place(book.id.book, tuple(under))] * bool(under)
        return sorted(places, key=lambda place: -len(place.passages))

    def _on_topic(self, topic: str, books: Sequence[Book], within: Sequence[Place]) -> Place:
        books = [book for book in books if not within or book.id.book == within[0].book]
        if not within and (titled := self._titled(topic, books, whole_title=True)):
            return titled[0]
        frame = entry(self._language, "question").format(entry(self._language, "bare_term").format(topic))
        coverage = self._gate.coverage(frame, books[0].id.book if len(books) == 1 else None)
        if not coverage.is_covered:
            raise self._not_covered(topic, books)
        self.corrected |= coverage.corrected
        topic = " ".join(coverage.corrected.get(word.lower(), word) for word in topic.split())
        book = next(book for book in books if book.id.book == coverage.books[0])
        allowed = {passage.id for place in within for passage in place.passages}
        passages = [each for each in self._passages_on(topic, book) if not within or each.id in allowed]
        if not passages:
            raise self._not_covered(topic, books)
        return Place(book.id.book, tuple({passage.id: passage for passage in passages}.values()), topic)

    def _passages_on(self, topic: str, book: Book) -> Iterator[Chunk]:
        name, language = book.id.book, book.read_outline.language
        hits = [*self._retriever.keyword_search(topic, _DEPTH, book=name)]
        hits += self._retriever.vector_search(topic, _DEPTH, book=name)
        hits.sort(key=lambda hit: -hit.similarity)
        named = [hit for hit in hits if _stems(topic, language) <= _stems(hit.chunk.text, language)]
        yield from (passage for place in self._titled(topic, [book], whole_title=False) for passage in place.passages)
        for hit in named:
            # A glossary is near to none of its terms, and is the best evidence for each.
            if hit.chunk.kind == "glossary" or hit.similarity >= named[0].similarity - _MARGIN_IF_NAMED:
                yield hit.chunk
        if len(named) < 2:
            yield from (hit.chunk for hit in hits if hit.similarity >= hits[0].similarity - _MARGIN)

    def _not_covered(self, topic: str, books: Sequence[Book]) -> Declined:
        nearest = self._gate.coverage(topic, books[0].id.book if len(books) == 1 else None).nearest_topics()
        return Declined("not_covered", reply("topic_not_covered", self._language, topics=topic), nearest)


def _keyword() -> str:
    return f"(?:{cue('chapter').pattern}|{cue('section').pattern})"


def _stems(text: str, language: str) -> frozenset[str]:
    return frozenset(map(folded, content_words(text, language)))


def _with_digits(text: str) -> str:
    """Makes "chapters two and three" into "chapters 2 and 3"."""
    numbers = {word: str(value) for language in LANGUAGES for word, value in entry(language, "numbers").items()}
    number = rf"(?:{'|'.join(numbers)})\b"
    run = re.compile(rf"\b{_keyword()} {number}(?:(?:,| and| to| y| al?) {number})*", re.IGNORECASE)
    return run.sub(lambda found: re.sub(r"\w+", lambda word: numbers.get(word[0].lower(), word[0]), found[0]), text)


def _split(text: str) -> list[str]:
    plain = folded(text)
    cuts = [0, *(end for match in cue("joins_topics").finditer(plain) for end in match.span()), len(text)]
    topics = [text[start:end].strip(" ,\"“”'") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    leads = [re.match(f"(?:{cue('topic_lead').pattern})*", folded(topic)) for topic in topics]
    return [topic[lead.end() if lead else 0 :] for topic, lead in zip(topics, leads, strict=True)]


def _by_number(book: Book, numbers: str) -> list[Place]:
    """Empty unless the book has them all."""
    ranged = re.sub(rf"\s*(?:{cue('range').pattern})\s*(?=\d)", "-", numbers)
    found = [
        _sections(book, each) if "." in each else _chapters(book, each)
        for each in re.findall(r"^\w\w*(?![\w.-])|\d[\d.-]*", ranged)
    ]
    return [place for places in found for place in places] if all(found) else []


def _chapters(book: Book, selection: str) -> list[Place]:
    """All that have evidence, if the selection is empty."""
    try:
        chapters = select_chapters(selection, book.read_outline) if selection else book.read_outline.chapters
    except InputError:
        return []
    places = [Place(book.id.book, tuple(filter(is_searchable, book.chunks(chapter.key)))) for chapter in chapters]
    return [place for place in places if place.passages]


def _sections(book: Book, selection: str) -> list[Place]:
    passages: dict[str | None, list[Chunk]] = {}
    for chunk in filter(is_searchable, book.all_chunks()):
        passages.setdefault(chunk.section, []).append(chunk)
    numbers, ends = list(passages), selection.strip(".").split("-")
    if not set(ends) <= set(numbers):
        return []
    chosen = numbers[numbers.index(ends[0]) : numbers.index(ends[-1]) + 1]
    return [Place(book.id.book, tuple(passages[number])) for number in chosen]

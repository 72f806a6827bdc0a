"""Finds the passages that a quiz's topics, chapters and sections stand for."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from qacgen_assets.asking.coverage import Coverage, Gate
from qacgen_assets.asking.cues import cue, entry, folded, reply
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import names_no_subject
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.quizzes.references import (
    Place,
    Reference,
    bare_title,
    chapters,
    named_books,
    references,
    split_at_exclusion,
)
from qacgen_resources.errors import InputError
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

_MOST_TOPICS = 10
_DEPTH = 24
# How far under the best passage's cosine another may lie, with all the topic's words and without them.
_MARGIN_IF_NAMED, _MARGIN = 0.2, 0.05
_CHAPTER_AND_SECTION = 2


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
        books, rest = named_books(text, self._books)
        wanted, unwanted = split_at_exclusion(rest)
        places = self._without(unwanted, self._named(wanted, books)) if unwanted else self._named(text, self._books)
        return list({(each.book, each.words, *(p.id for p in each.passages)): each for each in places}.values())

    def _without(self, unwanted: str, places: Sequence[Place]) -> list[Place]:
        """Only numbered chapters and sections can be left out, since a topic has no sharp edge."""
        books = [book for book in self._books if any(place.book == book.id.book for place in places)]
        numbered, rest = references(unwanted, books)
        left_out = [place for reference in numbered for place in self._resolved(reference, books, [])]
        ids = {(place.book, passage.id) for place in left_out for passage in place.passages}
        kept = [
            replace(each, passages=tuple(p for p in each.passages if (each.book, p.id) not in ids)) for each in places
        ]
        if not numbered or not names_no_subject(rest) or not any(place.passages for place in kept):
            raise Declined("vague", reply("unclear_exclusion", self._language))
        return [place for place in kept if place.passages]

    def _named(self, text: str, books: Sequence[Book]) -> list[Place]:
        if titled := _titled(text, books):
            return [titled]
        books, rest = named_books(text, books)
        if not rest or cue("whole_course").fullmatch(folded(rest)):
            return [place for book in books for place in chapters(book)] or [self._on_topic(text, books, [], text)]
        numbered, rest = references(rest, books)
        topics = [topic for topic in _split(rest) if not names_no_subject(topic)]
        if len(topics) > _MOST_TOPICS:
            raise InputError(f"That names {len(topics)} topics, and the most is {_MOST_TOPICS}. Name their chapters.")
        named = [place for reference in numbered for place in self._resolved(reference, books, topics)]
        within = [] if any(reference.is_listed for reference in numbered) else named
        found = [self._on_topic(topic, books, within, text) for topic in topics]
        return (found if found and within else [*named, *found]) or [self._on_topic(text, books, [], text)]

    def _resolved(self, reference: Reference, books: Sequence[Book], topics: Sequence[str]) -> list[Place]:
        """Of several that have the number, a book goes before notes, and then the one that covers the topic."""
        having = [book for book in books if book.id.book in reference.places]
        if not having:
            raise self._not_covered(reference.said, books)
        names = [book.id.book for book in having if book.kind == "book"] or list(reference.places)
        if len(names) > 1 and topics:
            names = [name for name in self._coverage(topics[0], books).books if name in names][:1] or names
        if len(names) > 1:
            choices = ", ".join(reply("place_of_book", self._language, place=reference.said, book=n) for n in names)
            raise Declined("which_book", reply("which_book", self._language, choices=choices))
        return reference.places[names[0]]

    def _on_topic(self, topic: str, books: Sequence[Book], within: Sequence[Place], context: str) -> Place:
        """`context` is all that was said of the topics."""
        books = [book for book in books if not within or book.id.book == within[0].book]
        if not within and (titled := _titled(topic, books)):
            return titled
        coverage = self._coverage(topic, books)
        if not coverage.is_covered:
            raise self._not_covered(topic, books)
        self.corrected |= coverage.corrected
        topic = " ".join(coverage.corrected.get(word.lower(), word) for word in topic.split())
        book = next(book for book in books if book.id.book == coverage.books[0])
        passages = list(self._passages_on(topic, book, context))
        if within:
            allowed, found = [each for place in within for each in place.passages], {each.id for each in passages}
            passages = [each for each in allowed if each.id in found or _stems(topic, book) <= _stems(each.text, book)]
        if not passages:
            raise self._not_covered(topic, books, said=context)
        return Place(book.id.book, tuple({passage.id: passage for passage in passages}.values()), topic)

    def _passages_on(self, topic: str, book: Book, context: str) -> Iterator[Chunk]:
        own = _under_headings(topic, book, operator.eq)
        # "Acids and bases" has a heading, and is neither about amino acids nor about the bases of DNA.
        if (
            not own
            and _stems(context, book) != _stems(topic, book)
            and (shared := _under_headings(context, book, operator.ge))
        ):
            yield from shared
            return
        yield from (*own, *_under_headings(topic, book, operator.ge))
        searches = (self._retriever.keyword_search, self._retriever.vector_search)
        hits = [hit for search in searches for hit in search(topic, _DEPTH, book=book.id.book)]
        hits.sort(key=lambda hit: -hit.similarity)
        named = [hit for hit in hits if _stems(topic, book) <= _stems(hit.chunk.text, book)]
        near = [hit.chunk for hit in named if hit.similarity >= named[0].similarity - _MARGIN_IF_NAMED]
        yield from near
        # A glossary is near to none of its terms, and is the best evidence for each.
        chapter_keys = {passage.chapter_key for passage in (*own, *near)[:1]}
        yield from (
            hit.chunk for hit in named if hit.chunk.kind == "glossary" and hit.chunk.chapter_key in chapter_keys
        )
        if not named:
            yield from (hit.chunk for hit in hits if hit.similarity >= hits[0].similarity - _MARGIN)

    def _coverage(self, topic: str, books: Sequence[Book]) -> Coverage:
        question = entry(self._language, "question").format(entry(self._language, "bare_term").format(topic))
        return self._gate.coverage(question, books[0].id.book if len(books) == 1 else None)

    def _not_covered(self, topic: str, books: Sequence[Book], said: str | None = None) -> Declined:
        message = reply("topic_not_covered", self._language, topics=said or topic)
        return Declined("not_covered", message, self._coverage(topic, books).nearest_topics())


def _stems(text: str, book: Book) -> frozenset[str]:
    return frozenset(content_words(folded(text), book.read_outline.language))


def _titled(text: str, books: Sequence[Book]) -> Place | None:
    """The chapter or section of that title. Of several books', the longest."""
    for title in (text, bare_title(text)):
        found = (Place(book.id.book, _under_headings(title, book, operator.eq, _CHAPTER_AND_SECTION)) for book in books)
        if (longest := max(found, key=lambda place: len(place.passages))).passages:
            return longest
    return None


def _under_headings(
    text: str, book: Book, fits: Callable[[frozenset[str], frozenset[str]], bool], depth: int | None = None
) -> tuple[Chunk, ...]:
    """`fits` compares a heading's words with the text's."""
    passages, wanted = list(filter(is_searchable, book.all_chunks())), _stems(text, book)
    titles = {title for passage in passages for title in passage.heading_path[:depth]}
    named = {title for title in titles if wanted and fits(_stems(title, book), wanted)}
    return tuple(passage for passage in passages if named.intersection(passage.heading_path[:depth]))


def _split(text: str) -> list[str]:
    cuts = [0, *(end for match in cue("joins_topics").finditer(folded(text)) for end in match.span()), len(text)]
    topics = [text[start:end].strip(" ,\"“”'()") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    leads = [re.match(f"(?:{cue('topic_lead').pattern})*", folded(topic)) for topic in topics]
    return [topic[lead.end() if lead else 0 :] for topic, lead in zip(topics, leads, strict=True)]

"""Finds the section of a book that a question is about, or that there is none.

It compares with the index's own vectors, all at once and in memory: a log has thousands of queries, and a search
costs ten times as much as embedding one.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.rows import Place
from qacgen_assets.judged_triplets.wording import subject_words
from qacgen_resources.embedder import (
    EMBEDDED_EMBEDDERS,
    ENGLISH,
    MULTILINGUAL,
    Embedder,
    embedded_embedder,
    open_embedder,
)
from qacgen_resources.embedder.vectors import cosines, unit
from qacgen_resources.errors import InputError
from qacgen_resources.index.book_table import BookTable
from qacgen_resources.index.parts import is_searchable, under_heading
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language import content_words

_RESCORED = 60
_RARE_WORDS_WEIGHT = 0.4
_VOTERS = 8
_VOTE_POWER = 6
_WORDS_WEIGHT = 0.3
_LEAST_FIT = 0.6
_CONTEXT_WEIGHT = 0.5
_CHARACTERS = 600
# Not `isalpha`, which is false for a word with a vowel sign, as most in Bangla or Hindi have.
_LETTERS = regex.compile(r"[\p{L}\p{M}\u200c\u200d]+")


class Asked(NamedTuple):
    text: str
    context: str = ""
    """What a sub-question's parents say."""


class Match(NamedTuple):
    place: Place
    chunk_id: str
    similarity: float
    fit: float
    """The similarity, and a bonus for the share of the question's words that the section has."""


class Vectors:
    """Embeds each text once for each model."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], np.ndarray] = {}

    def of(self, asked: Sequence[Asked], embedder: Embedder) -> np.ndarray:
        pairs = [
            ((text or context or "?")[:_CHARACTERS], (context or text or "?")[:_CHARACTERS]) for text, context in asked
        ]
        new = sorted({text for pair in pairs for text in pair if (embedder.name, text) not in self._known})
        if new:
            self._known.update(zip(((embedder.name, text) for text in new), embedder.embed(new), strict=True))
        known = [[self._known[embedder.name, text] for text in pair] for pair in pairs]
        return unit(np.array([own + _CONTEXT_WEIGHT * context for own, context in known]))


def gauge(language: str) -> Embedder:
    """The embedder whose cosines the thresholds are for. An endpoint's have a scale of their own."""
    return embedded_embedder(ENGLISH if language == "en" else MULTILINGUAL)


def telling_words(question: str, language: str) -> list[str]:
    """Its figures are its own data, and say nothing of its section."""
    return sorted(filter(_LETTERS.fullmatch, subject_words(question, language)))


class BookMap:
    def __init__(self, book: Book, table: BookTable, vectors: Vectors) -> None:
        self._book, self._language, self._vectors = book, table.language, vectors
        self._chunks = {chunk.id: chunk for chunk in table.chunks}
        stored = list(table.stored([chunk.id for chunk in table.chunks if is_searchable(chunk)]).values())
        self._parts = [(each.chunk, part) for each in stored for part in each.parts]
        self._matrix = np.concatenate([np.zeros((0, table.dimensions), np.float32), *(each.vectors for each in stored)])
        self._part_words = [set(content_words(under_heading(*part), self._language)) for part in self._parts]
        self._parts_with = Counter(word for words in self._part_words for word in words)
        self._section_words: defaultdict[str | None, set[str]] = defaultdict(set)
        for (chunk, _), words in zip(self._parts, self._part_words, strict=True):
            self._section_words[chunk.parent_id] |= words
        self._embedder = open_embedder(book.settings, table.language)
        if table.model in EMBEDDED_EMBEDDERS:
            self._embedder = embedded_embedder(table.model)
        elif table.model != self._embedder.name:
            raise InputError(
                f"{book.id} was indexed by another embedder (`{table.model}`). `qacgen run` indexes it anew."
            )

    def nearest(self, asked: Sequence[Asked]) -> list[Match | None]:
        """However poor the fit. None only if the book has no passages."""
        if not (asked and self._parts):
            return [None] * len(asked)
        return [self._match(*pair) for pair in zip(asked, self._vectors.of(asked, self._embedder), strict=True)]

    def _match(self, asked: Asked, vector: np.ndarray) -> Match:
        """The parts that are nearest in meaning, and share the rarest words, vote for their sections."""
        text = f"{asked.text[:_CHARACTERS]} {asked.context[:_CHARACTERS]}"
        words = telling_words(text, self._language)
        rarity = {
            word: math.log(1 + len(self._parts) / self._parts_with[word]) for word in words if self._parts_with[word]
        }
        similarities, whole = cosines(self._matrix, vector), sum(rarity.values()) or 1
        scores = {
            row: max(similarities[row], 0)
            + _RARE_WORDS_WEIGHT * sum(rarity[w] for w in rarity if w in self._part_words[row]) / whole
            for row in np.argsort(-similarities, kind="stable")[:_RESCORED].tolist()
        }
        voters: defaultdict[str | None, list[int]] = defaultdict(list)
        for row in sorted(scores, key=lambda row: -scores[row])[:_VOTERS]:
            voters[self._parts[row][0].parent_id].append(row)
        section = max(voters, key=lambda key: sum(scores[row] ** _VOTE_POWER for row in voters[key]))
        best = max(voters[section], key=similarities.__getitem__)
        (chunk, part), similarity = self._parts[best], similarities[best]
        if (scale := gauge(self._language)).name != self._embedder.name:
            own, passage = self._vectors.of([asked, Asked(under_heading(chunk, part))], scale)
            similarity = cosines(own, passage)
        shared = len(self._section_words[section].intersection(words)) / max(len(words), 1)
        fit = float(similarity) + _WORDS_WEIGHT * shared
        return Match(self._place(chunk), chunk.id, round(float(similarity), 3), round(fit, 3))

    def _place(self, chunk: Chunk) -> Place:
        heading = self._chunks.get(chunk.parent_id or "", chunk)
        chapter = self._book.read_outline.chapter(chunk.chapter_key)
        return Place(
            book=self._book.id.book,
            chapter_key=chunk.chapter_key,
            chapter=chapter.title if chapter else chunk.chapter_key,
            section=heading.section,
            section_id=heading.id,
            title=heading.text,
            page=heading.first_page,
        )


class SectionMap:
    def __init__(self, course: Course) -> None:
        self.vectors = Vectors()
        self._books = {book.id.book: book for book in course.books}
        self._retriever = course.retriever() if self._books else None
        self._maps: dict[str, BookMap | None] = {}

    def matches(self, asked: Sequence[Asked], book: str | None = None) -> list[Match | None]:
        """In the book that fits each best, or in the one named. None where no section fits well enough."""
        searched = [name for name in self._books if asked and book in (None, name)]
        nearest = [each.nearest(asked) for name in searched if (each := self._map(name))]
        fitting = ([m for found in nearest if (m := found[at]) and m.fit >= _LEAST_FIT] for at in range(len(asked)))
        return [max(matches, key=lambda match: match.fit, default=None) for matches in fitting]

    def _map(self, book: str) -> BookMap | None:
        """Made on first use, since it loads all of a book's vectors and stems."""
        if book not in self._maps:
            table = self._retriever.table(book) if self._retriever else None
            self._maps[book] = BookMap(self._books[book], table, self.vectors) if table else None
        return self._maps[book]

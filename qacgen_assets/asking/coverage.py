"""The coverage gate: whether a course has enough on a question to be worth reading for an answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from qacgen_assets.asking.replies import Topic
from qacgen_assets.asking.signals import asked_words, coverage_signals, unknown_words
from qacgen_assets.asking.spelling import meant_word
from qacgen_resources.index.book_table import BookTable
from qacgen_resources.index.retriever import Hit, Retriever
from qacgen_resources.language.words import words
from qacgen_resources.verifier import calibration

# Logistic weights, from `python -m benchmarks.coverage --fit`. The cross-encoder's `relevance` is for English only.
_IN_ENGLISH = {"similarity": 15.26, "relevance": 0.27, "unknown_words": -3.64, "words_together": 1.27, "bias": -6.27}
_IN_ANY_LANGUAGE = {"similarity": 19.88, "unknown_words": -4.37, "words_together": 3.06, "bias": -10.46}
PASSING = 0.5
_PASSAGES, _BOOKS, _TOPICS = 4, 3, 3
_LEAST_LETTERS_TO_CORRECT = 6


@dataclass(frozen=True)
class Coverage:
    question: str
    """With the corrections made."""
    signals: dict[str, dict[str, float]]
    """Of each of the nearest books."""
    hits: tuple[Hit, ...]
    corrected: dict[str, str] = field(default_factory=dict)

    @cached_property
    def scores(self) -> dict[str, float]:
        return {book: probability(signals) for book, signals in self.signals.items()}

    @property
    def score(self) -> float:
        return max(self.scores.values(), default=0.0)

    @property
    def books(self) -> list[str]:
        """Those that cover it, best first."""
        return sorted((book for book, score in self.scores.items() if score >= PASSING), key=lambda b: -self.scores[b])

    @property
    def is_covered(self) -> bool:
        return bool(self.books)

    def nearest_topics(self) -> tuple[Topic, ...]:
        topics: dict[tuple[str, str | None], Topic] = {}
        near = (hit for hit in self.hits if hit.chunk.book in (self.books or self.scores))
        for chunk in (
            hit.chunk for hit in sorted(near, key=lambda hit: (-self.scores[hit.chunk.book], -hit.similarity))
        ):
            place = chunk.model_dump(include={"book", "chapter_key", "section"})
            title, page = ": ".join(dict.fromkeys(chunk.heading_path[:2])), chunk.first_page
            topics.setdefault((chunk.book, chunk.parent_id), Topic(**place, title=title, page=page))
        return tuple(topics.values())[:_TOPICS]


class Gate:
    def __init__(self, retriever: Retriever) -> None:
        self._retriever = retriever
        self._terms: dict[str, set[str]] = {}

    def coverage(self, question: str, book: str | None = None) -> Coverage:
        """In one book, or in the course. A mistyped term is corrected, if the question is better covered so."""
        as_typed = self._measured(question, book)
        if not (corrected := self._corrections(question, book)):
            return as_typed
        meant = self._measured(re.sub(r"\w+", lambda word: corrected.get(word[0].lower(), word[0]), question), book)
        return replace(meant, corrected=corrected) if meant.is_covered and meant.score > as_typed.score else as_typed

    def _measured(self, question: str, book: str | None) -> Coverage:
        signals, found = dict[str, dict[str, float]](), list[Hit]()
        for table in self._nearest_books(question, book):
            if hits := self._retriever.search(question, book=table.book, k=_PASSAGES):
                signals[table.book] = coverage_signals(question, hits, table)
                found += hits
        return Coverage(question, signals, tuple(found))

    def _tables(self, book: str | None) -> list[BookTable]:
        return [
            table for name in ([book] if book else self._retriever.books()) if (table := self._retriever.table(name))
        ]

    def _nearest_books(self, question: str, book: str | None) -> list[BookTable]:
        """Each is scored by itself, since scores of different books' searches don't compare."""
        tables = {table.book: table for table in self._tables(book)}
        if len(tables) <= _BOOKS:
            return list(tables.values())
        hits = self._retriever.search(question, k=_BOOKS * _PASSAGES)
        return [tables[name] for name in dict.fromkeys(hit.chunk.book for hit in hits)][:_BOOKS]

    def _corrections(self, question: str, book: str | None) -> dict[str, str]:
        """Only to the words of headings and stressed terms: among all of a book's words, any word has a neighbour."""
        tables = self._tables(book)
        unknown = [word for word in asked_words(question, "en") if len(word) >= _LEAST_LETTERS_TO_CORRECT]
        for table in tables:
            unknown = unknown_words(unknown, table)
        terms = {term for table in tables for term in self._terms_of(table)} if unknown else set()
        return {word: meant for word in unknown if (meant := meant_word(word, terms)) and meant != word}

    def _terms_of(self, table: BookTable) -> set[str]:
        if table.book not in self._terms:
            names = {name for chunk in table.chunks for name in (*chunk.heading_path, *chunk.terms)}
            self._terms[table.book] = set(words(" ".join(names)))
        return self._terms[table.book]


def probability(signals: Mapping[str, float]) -> float:
    return calibration.probability(_IN_ENGLISH if "relevance" in signals else _IN_ANY_LANGUAGE, signals)

"""The generator's memory of what has been asked, which keeps questions from repeating each other."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.word_index import WordIndex
from qacgen_resources.embedder import Embedder, knows_language
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.language.words import content_words

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

# Numbers, and capitalised words that open no sentence.
_PARTICULAR = re.compile(r"\d+(?:[.,]\d+)*|(?<=[\w,] )[A-ZÀ-Þ]\w*")
_SIMILARITY_IN_DOUBT = 0.5
_SAME_ANSWER_OVERLAP = 0.6
_MOST_PREPARED = 100_000


@dataclass(frozen=True, eq=False)
class _Question:
    """Most are never near another, so their words are read only when needed."""

    text: str
    bare: str
    """Without an opening such as "In the context of genetics,", which would make any two short questions alike."""
    answer: str
    language: str
    vector: np.ndarray

    @cached_property
    def words(self) -> set[str]:
        return set(content_words(self.bare, self.language))

    @cached_property
    def answer_words(self) -> set[str]:
        return set(content_words(self.answer, self.language))

    @cached_property
    def tokens(self) -> set[str]:
        return set(re.findall(r"\d+(?:[.,]\d+)*|\w+", self.bare.lower()))

    @cached_property
    def particulars(self) -> set[str]:
        return {particular.lower() for particular in _PARTICULAR.findall(self.bare)}

    def says_the_same(self, other: "_Question") -> bool:
        shared, either = self.answer_words & other.answer_words, self.answer_words | other.answer_words
        return self.words == other.words or len(shared) / max(len(either), 1) >= _SAME_ANSWER_OVERLAP

    def shares_the_case(self, other: "_Question") -> bool:
        """Unless each has a number or a name that the other lacks. Merely adding "in Python" makes no new case."""
        return self.particulars <= other.tokens or other.particulars <= self.tokens


# Each chapter starts from the questions of all the others, so embedding them anew would be quadratic.
_prepared: dict[tuple[str, int, str], dict[str, _Question]] = {}


class QuestionMemory:
    """Questions repeat each other if they are close in meaning and name the same numbers and names.

    Threads may look questions up together, but not while one is added.
    """

    exact_up_to = 4000
    """Holding more, it compares a question only with those that share most of its rare words, or its answer's."""
    shortlist = 500
    """The most of either kind."""

    def __init__(self, embedder: Embedder, max_similarity: float, language: str, asked: Sequence[str] = ()) -> None:
        self._embedder = embedder
        self._max_similarity = max_similarity if knows_language(embedder.name, language) else math.inf
        self._language = language
        self._questions: list[_Question] = []
        self._vectors = np.empty((0, 0), dtype=np.float32)
        self._by_word, self._by_answer_word = WordIndex(), WordIndex()
        self._indexed = 0
        self._asked: set[str] = set()
        self.add_asked(asked)

    def add_asked(self, asked: Sequence[str]) -> None:
        """Questions from other chapters. It may be given the same ones again."""
        if new := [text for text in asked if text not in self._asked]:
            self._asked.update(new)
            self._keep(self._prepared_once(new))

    def add(self, question: str, answer: str = "") -> None:
        self._keep(self._prepare([question], answer))

    def repeated(self, question: str, answer: str = "") -> str | None:
        """The first remembered question that this one repeats. Known answers settle the less clear cases."""
        return next(self.all_repeated(question, answer), None)

    def all_repeated(self, question: str, answer: str = "") -> Iterator[str]:
        if not self._questions:
            return
        [new] = self._prepare([question], answer)
        positions, vectors = self._candidates(new)
        similarities = vectors @ new.vector
        is_close = similarities >= self._max_similarity
        for place in np.flatnonzero(is_close | (similarities >= _SIMILARITY_IN_DOUBT)).tolist():
            known = self._questions[positions[place]]
            if (is_close[place] or new.says_the_same(known)) and new.shares_the_case(known):
                yield known.text

    def _candidates(self, new: _Question) -> tuple[Sequence[int], np.ndarray]:
        if not self._indexed:
            return range(len(self._questions)), self._vectors[: len(self._questions)]
        by_answer = self._by_answer_word.shortlist(new.answer_words, self.shortlist)
        positions = sorted(self._by_word.shortlist(new.words, self.shortlist) | by_answer)
        return positions, self._vectors[positions]

    def _keep(self, questions: Sequence[_Question]) -> None:
        known, needed = len(self._questions), len(self._questions) + len(questions)
        if needed > len(self._vectors):
            earlier, self._vectors = self._vectors, np.empty((2 * needed, len(questions[0].vector)), np.float32)
            if known:
                self._vectors[:known] = earlier[:known]
        np.stack([question.vector for question in questions], out=self._vectors[known:needed])
        self._questions += questions
        if needed > self.exact_up_to:
            for position, question in enumerate(self._questions[self._indexed :], self._indexed):
                self._by_word.add(position, question.words)
                if question.answer:
                    self._by_answer_word.add(position, question.answer_words)
            self._indexed = needed

    def _prepared_once(self, texts: Sequence[str]) -> list[_Question]:
        if sum(map(len, list(_prepared.values()))) > _MOST_PREPARED:
            _prepared.clear()
        known = _prepared.setdefault((self._embedder.name, self._embedder.dimensions, self._language), {})
        if new := [text for text in texts if text not in known]:
            known.update(zip(new, self._prepare(new), strict=True))
        return [known[text] for text in texts]

    def _prepare(self, texts: Sequence[str], answer: str = "") -> list[_Question]:
        bare = [phrasing(self._language).without("setting", text) for text in texts]
        rows = zip(texts, bare, self._embedder.embed(bare), strict=True)
        return [_Question(text, wording, answer, self._language, vector) for text, wording, vector in rows]


def repeats(questions: Sequence[str], others: Sequence[str], toolkit: "Toolkit") -> list[bool]:
    """For each question, whether it repeats one of the others."""
    memory = question_memory(toolkit, others if questions else ())
    return [memory.repeated(question) is not None for question in questions]


def question_memory(toolkit: "Toolkit", asked: Sequence[str], kept: Sequence[JudgedItem] = ()) -> QuestionMemory:
    """Of the `kept` items, the accepted ones are remembered, with their answers."""
    memory = QuestionMemory(toolkit.embedder, toolkit.settings.agents.generator.max_similarity, toolkit.language, asked)
    for item in kept:
        if item.status == "accepted":
            memory.add(item.question, answer=item.answer if item.answerable else "")
    return memory

"""The generator's memory of what has been asked, which keeps questions from repeating each other."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.language.words import content_words

if TYPE_CHECKING:
    from qacgen_resources.embedder import Embedder
    from qacgen_resources.toolkit import Toolkit

# Numbers, and capitalised words that open no sentence.
_PARTICULAR = re.compile(r"\d+(?:[.,]\d+)*|(?<=[\w,] )[A-ZÀ-Þ]\w*")
_SIMILARITY_IN_DOUBT = 0.5
_SAME_ANSWER_OVERLAP = 0.6


class QuestionMemory:
    """Questions repeat each other if they are close in meaning and name the same numbers and names."""

    def __init__(self, embedder: "Embedder", max_similarity: float, language: str, asked: Sequence[str] = ()) -> None:
        self._embedder = embedder
        self._max_similarity = max_similarity
        self._language = language
        self._questions: list[str] = []
        self._answers: list[str] = []
        self._vectors = np.empty((0, 0), dtype=np.float32)
        self.add(*asked)

    def add(self, *questions: str, answer: str = "") -> None:
        if not questions:
            return
        questions = tuple(map(self._without_setting, questions))
        vectors = self._embedder.embed(questions)
        known, needed = len(self._questions), len(self._questions) + len(questions)
        if needed > len(self._vectors):
            self._vectors = np.resize(self._vectors, (2 * needed, vectors.shape[1]))
        self._vectors[known:needed] = vectors
        self._questions += questions
        self._answers += [answer] * len(questions)

    def repeated(self, question: str, answer: str = "") -> str | None:
        """The remembered question that this one repeats, if any. Known answers settle the less clear cases."""
        if not self._questions:
            return None
        question = self._without_setting(question)
        similarities = self._vectors[: len(self._questions)] @ self._embedder.embed([question])[0]
        for position in np.flatnonzero(similarities >= min(self._max_similarity, _SIMILARITY_IN_DOUBT)):
            other = self._questions[position]
            is_close = (
                similarities[position] >= self._max_similarity
                or self._words(question) == self._words(other)
                or self._say_the_same(answer, self._answers[position])
            )
            if is_close and not _differ_in_particulars(question, other):
                return other
        return None

    def _without_setting(self, question: str) -> str:
        """A shared opening such as "In the context of genetics," would make any two short questions alike."""
        return phrasing(self._language).without("setting", question)

    def _words(self, text: str) -> set[str]:
        return set(content_words(text, self._language))

    def _say_the_same(self, answer: str, other: str) -> bool:
        own, theirs = self._words(answer), self._words(other)
        return bool(own and theirs) and len(own & theirs) / len(own | theirs) >= _SAME_ANSWER_OVERLAP


def repeats(questions: Sequence[str], others: Sequence[str], toolkit: "Toolkit") -> list[bool]:
    """For each question, whether it repeats one of the others."""
    memory = question_memory(toolkit, others if questions else ())
    return [memory.repeated(question) is not None for question in questions]


def question_memory(toolkit: "Toolkit", asked: Sequence[str]) -> QuestionMemory:
    return QuestionMemory(toolkit.embedder, toolkit.settings.agents.generator.max_similarity, toolkit.language, asked)


def _differ_in_particulars(first: str, second: str) -> bool:
    """Each has a number or a name that the other lacks; one that merely adds "in Python" still repeats the other."""

    def has_own(question: str, other: str) -> bool:
        other_words = set(re.findall(r"\d+(?:[.,]\d+)*|\w+", other.lower()))
        return any(particular.lower() not in other_words for particular in _PARTICULAR.findall(question))

    return has_own(first, second) and has_own(second, first)

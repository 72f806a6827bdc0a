"""The generator's memory of what has been asked, which keeps questions from repeating each other."""

import re
import threading
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.word_sets import WordSets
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
        self._wordings = _Wordings(language)
        self._vectors = np.empty((0, 0), dtype=np.float32)
        self._lock = threading.Lock()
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
        with self._lock:
            wordings = self._wordings
            is_in_doubt = similarities >= min(self._max_similarity, _SIMILARITY_IN_DOUBT)
            is_in_doubt[wordings.positions] = False
            for position in np.flatnonzero(is_in_doubt):
                wordings.add(int(position), self._questions[position], self._answers[position])
            positions, known = wordings.positions, similarities[wordings.positions]
            says_the_same = (known >= _SIMILARITY_IN_DOUBT) & wordings.say_the_same(question, answer)
            repeats = positions[((known >= self._max_similarity) | says_the_same) & wordings.share_the_case(question)]
        return self._questions[repeats.min()] if len(repeats) else None

    def _without_setting(self, question: str) -> str:
        """A shared opening such as "In the context of genetics," would make any two short questions alike."""
        return phrasing(self._language).without("setting", question)


class _Wordings:
    """Of the questions that were ever near another. In arrays, since thousands of a bank's may be near each one."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._positions = array("i")
        self._subjects, self._answers, self._tokens, self._particulars = (WordSets() for _ in range(4))

    @property
    def positions(self) -> np.ndarray:
        return np.array(self._positions)

    def add(self, position: int, question: str, answer: str) -> None:
        self._positions.append(position)
        self._subjects.add(self._words(question))
        self._answers.add(self._words(answer))
        self._tokens.add(_tokens(question))
        self._particulars.add(_particulars(question))

    def say_the_same(self, question: str, answer: str) -> np.ndarray:
        has_same_answer = self._answers.overlap(self._words(answer)) >= _SAME_ANSWER_OVERLAP
        words = self._words(question)
        return np.logical_or(self._subjects.hold(words) & self._subjects.are_within(words), has_same_answer)

    def share_the_case(self, question: str) -> np.ndarray:
        """Unless each has a number or a name that the other lacks. Merely adding "in Python" makes no new case."""
        return np.logical_or(self._tokens.hold(_particulars(question)), self._particulars.are_within(_tokens(question)))

    def _words(self, text: str) -> set[str]:
        return set(content_words(text, self._language))


def repeats(questions: Sequence[str], others: Sequence[str], toolkit: "Toolkit") -> list[bool]:
    """For each question, whether it repeats one of the others."""
    memory = question_memory(toolkit, others if questions else ())
    return [memory.repeated(question) is not None for question in questions]


def question_memory(toolkit: "Toolkit", asked: Sequence[str]) -> QuestionMemory:
    return QuestionMemory(toolkit.embedder, toolkit.settings.agents.generator.max_similarity, toolkit.language, asked)


def _tokens(question: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,]\d+)*|\w+", question.lower()))


def _particulars(question: str) -> set[str]:
    return {particular.lower() for particular in _PARTICULAR.findall(question)}

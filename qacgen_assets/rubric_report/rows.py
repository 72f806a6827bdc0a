"""The rows of a study."""

from typing import Literal

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, QuestionType

LABELS = ("question_type", "cognitive_level", "difficulty")


class StudyItem(Row):
    """A question of the bank, or the one that was written to match it. Both carry the labels of the bank's."""

    pair: int
    """The bank question's number in its file, from 1."""
    origin: Literal["baseline", "generated"]
    id: str
    question: str
    answer: str
    options: tuple[str, ...]
    domain: str
    skill: str
    """As the bank names it, or else the question's type."""
    question_type: QuestionType
    difficulty: Difficulty
    cognitive_level: CognitiveLevel
    chunk_id: str
    passage: str
    pair_passages: str = ""
    """What a judge at an endpoint reads in place of `passage`. It is the same for both items of a pair."""
    alignment: float
    """Of the bank's question with its passage."""
    labels_met: tuple[str, ...] = ()
    """Of a generated item: those of LABELS that it has as it was written."""


class Score(Row):
    """One judge's score of one item on one criterion."""

    pair: int
    origin: Literal["baseline", "generated"]
    judge: str
    criterion: str
    score: int

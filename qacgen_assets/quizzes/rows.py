"""What a quiz asked for, and what came of it."""

from typing import Any, Literal

from qacgen_assets.asking.replies import Reply
from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, Format, QuestionType

Cause = Literal["no_evidence", "drafts_failed", "limit_reached"]
_FORMAT_NAMES = {"open": "open", "mcq": "multiple-choice", "structured": "structured"}


class Want(Row):
    """So many items of one kind. A label that is null was left free."""

    count: int
    format: Format = "open"
    difficulty: Difficulty | None = None
    cognitive_level: CognitiveLevel | None = None
    question_type: QuestionType | None = None
    topic: str
    each: bool = False
    """Whether the count is for each of the topics named."""

    @property
    def labels(self) -> dict[str, str]:
        return self.model_dump(include={"difficulty", "cognitive_level", "question_type"}, exclude_none=True)

    @property
    def is_possible(self) -> bool:
        return self.format != "structured" or self.difficulty in (None, "advanced")

    def describe(self) -> str:
        kind = " ".join([*self.labels.values(), _FORMAT_NAMES[self.format]])
        return f"{self.count} {kind} item{'s' * (self.count != 1)} on {self.topic}"


class Shortfall(Row):
    want: Want
    missing: int
    """How many items of that very kind the quiz lacks."""
    stand_ins: int = 0
    """How many of those places went to items of the format and topic, but with other labels."""
    cause: Cause
    rejected: dict[str, int]
    """The drafts that were tried for it, by their first reason."""
    message: str
    """All this in words, with the remedy."""


class QuizPart(Row):
    """`quiz.json`: one book's share of a quiz."""

    request: str
    books: tuple[str, ...]
    """All that have a share. The quiz exists once each of them has published it."""
    wants: tuple[Want, ...]
    reused: tuple[str, ...]
    shortfalls: tuple[Shortfall, ...]
    corrected: dict[str, str]


class Quiz(Reply):
    status: Literal["made", "refused", "clarify"]
    id: str | None = None
    wants: tuple[Want, ...] = ()
    requested: int = 0
    items: tuple[dict[str, Any], ...] = ()
    """Lines as in `dataset.jsonl`."""
    reused: tuple[str, ...] = ()
    """The ids of those that the course already had."""
    shortfalls: tuple[Shortfall, ...] = ()
    rejected: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)
    warnings: tuple[str, ...] = ()

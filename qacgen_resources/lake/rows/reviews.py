"""Rows for what people decide about items."""

from typing import Literal

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import JudgedItem, ModelCall

Action = Literal["accept", "edit", "discard", "undo"]
Standing = Literal["accepted", "edited", "discarded", "evidence_changed"]


class PartText(Row):
    question: str
    answer: str
    marks: int


class ItemText(Row):
    """All of an item that a person can change."""

    question: str
    answer: str
    options: tuple[str, ...] = ()
    answer_index: int | None = None
    option_reasons: tuple[str, ...] = ()
    stimulus: str | None = None
    parts: tuple[PartText, ...] = ()


class Review(Row):
    """An entry of a book's review log. It holds the whole item, so that it outlasts any regeneration."""

    number: int
    """Its place in the book's log, from 1."""
    item_id: str
    action: Action
    reviewer: str | None
    reviewed_at: str
    item: JudgedItem
    """As the models left it, with the quotes that the person saw."""
    text: ItemText
    """The wording that the person saw, or wrote."""
    is_edited: bool
    """Whether any of that wording is a person's."""
    has_new_evidence: bool
    """Whether its quotes are a later edition's rewording of those that the critic saw."""
    book_text: str
    """A hash of the book's body, on all of which an unanswerable item rests."""


class ReviewedItem(Row):
    """An item with the decision that stands on it."""

    number: int
    """Of that decision in the log."""
    standing: Standing
    reviewer: str | None
    reviewed_at: str
    is_edited: bool
    has_new_evidence: bool
    item: JudgedItem
    """With the person's wording, and its quotes placed in today's chunks."""
    text: ItemText
    faults: tuple[str, ...] = ()
    """What the critic holds against it. Of one that was verified again: what that found."""
    calls: tuple[ModelCall, ...] = ()

    @property
    def needs_verifying(self) -> bool:
        return self.is_kept and (self.is_edited or self.has_new_evidence)

    @property
    def is_kept(self) -> bool:
        return self.standing in ("accepted", "edited")

"""What a chapter's plan is asked to follow. The default asks nothing, and leaves plans and prompts as they are."""

from typing import Literal

from pydantic import Field

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, Evidence, QuestionType
from qacgen_resources.lake.rows.text import Chunk


class QueryStyle(Row):
    """How the users in a query log ask."""

    type_shares: dict[QuestionType, float] = Field(default_factory=dict)
    """Relative. A type that the settings bar stays barred."""
    words: int | None = None
    """The usual length of a query."""
    examples: tuple[str, ...] = ()
    """Real queries, of which the `thorough` generator is shown a few at a time."""


class Pair(Row):
    """Two places in different chapters of a book that one question can join. The first is in the item's chapter."""

    kind: Literal["siblings", "builds_on"]
    """The definitions of two terms of one family; or a statement, and the definition of a term that it rests on."""
    terms: tuple[str, ...]
    passages: tuple[Chunk, Chunk]
    evidence: tuple[Evidence, Evidence]
    merit: float


class Steering(Row):
    """An empty field asks nothing."""

    passages: frozenset[str] = frozenset()
    """Chunk ids. Every question starts from one of them."""
    topic: str = ""
    """Evidence that has more of these words goes first."""
    types: frozenset[QuestionType] = frozenset()
    levels: frozenset[CognitiveLevel] = frozenset()
    difficulties: frozenset[Difficulty] = frozenset()
    """Only items with these three labels are planned, and only those are accepted."""
    section_weights: dict[str, float] = Field(default_factory=dict)
    """Relative, by the id of the section's chunk (a passage's `parent_id`). A section left out comes last."""
    terms: dict[str, int] = Field(default_factory=dict)
    """Definitions go in the order of their terms' grades, highest first. A term left out has 0."""
    style: QueryStyle | None = None
    pairs: tuple[Pair, ...] = ()

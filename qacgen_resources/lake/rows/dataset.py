"""A published dataset: the rows of `dataset.jsonl` and `dataset.parquet`, and the manifest beside them."""

from typing import Any, Literal

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.books import Receipt, Source
from qacgen_resources.lake.rows.items import (
    CognitiveLevel,
    ConstitutionalScores,
    Difficulty,
    Format,
    QuestionType,
    RagasScores,
)
from qacgen_resources.lake.rows.negatives import Hardness
from qacgen_resources.llm.usage import Usage


class Context(Row):
    """A passage that answers the question."""

    chunk_id: str
    text: str
    page: int | None
    """The 1-based position in the PDF where the passage starts; null for a source without pages."""
    section: str | None
    relevance_score: float | None


class Citation(Row):
    """The book's own words, cut out by offsets."""

    page: int | None
    page_end: int | None
    page_label: str | None
    """The number printed on the page."""
    quote: str
    verified: bool
    """Whether the quote was found again on these pages at export."""


class HardNegative(Row):
    """A wrong answer, checked to be wrong."""

    text: str
    strategy: str
    plausibility: float


class NegativeContext(Row):
    """A passage near the question that does not answer it."""

    chunk_id: str
    text: str
    page: int | None


class Part(Row):
    """One of a structured item's four questions."""

    question: str
    answer: str
    marks: int
    cognitive_level: CognitiveLevel
    citations: tuple[Citation, ...]


class ItemReview(Row):
    """A person's decision to keep the item."""

    edited: bool
    """Whether any of its wording is a person's. Its scores are then those of verifying it again."""
    reviewer: str | None
    reviewed_at: str
    faults: tuple[str, ...]
    """What the critic holds against it; empty if it passed."""


class ItemMetadata(Row):
    generated_at: str
    iterations: int
    """Passes through the answerer and the critic."""
    generation_time_seconds: float
    cost_usd: float | None
    """Of this item's own calls; null when a model's price is unknown."""
    model: str
    profile: Literal["lean", "thorough"]
    scored_by: str
    source_sha256: str


class DatasetItem(Row):
    """One line of `dataset.jsonl`. A score that was not computed is null."""

    id: str
    """Stays the same across editions for as long as the evidence stands."""
    book: str
    chapter: str
    """The chapter's printed number, or its title if it has none."""
    format: Format
    language: str
    question: str
    question_type: QuestionType
    difficulty: Difficulty
    cognitive_level: CognitiveLevel
    answerable: bool
    """False for a question that the book does not answer; it has no context and no citations."""
    answer: str
    expression: str | None
    """Of a calculation: the arithmetic that gives the answer."""
    context: tuple[Context, ...]
    citations: tuple[Citation, ...]
    hard_negatives: tuple[HardNegative, ...]
    negative_contexts: tuple[NegativeContext, ...]
    pooled_positives: tuple[Context, ...]
    """Other passages that answer the question too. Retrieving one is no miss."""
    hardness: Hardness
    ragas_scores: RagasScores
    constitutional_scores: ConstitutionalScores
    metadata: ItemMetadata
    options: tuple[str, ...] = ()
    """Of an `mcq` item: four, of which one is `answer`."""
    answer_index: int | None = None
    """Of an `mcq` item: the right option's place, from 0."""
    option_reasons: tuple[str, ...] = ()
    """Of an `mcq` item: why each option is right or wrong."""
    stimulus: str | None = None
    """Of a `structured` item: its scenario."""
    parts: tuple[Part, ...] = ()
    """Of a `structured` item. Its `question` and `answer` list those of the parts, as (a) to (d)."""
    review: ItemReview | None = None
    """Only if a person has accepted or edited the item."""

    def as_line(self) -> dict[str, Any]:
        """As in `dataset.jsonl`: with the keys of its own format only, and `review` only if it had one."""
        unused = {name for name, field in DatasetItem.model_fields.items() if getattr(self, name) == field.default}
        return self.model_dump(exclude=unused)


def asked(item: DatasetItem) -> str:
    """All that a system is told: a structured item's questions come after its scenario."""
    return f"{item.stimulus}\n\n{item.question}" if item.stimulus else item.question


class ChapterTally(Row):
    key: str
    chapter: str
    title: str
    requested: int
    items: int
    sections: int
    """Sections that hold evidence."""
    sections_covered: int


class Manifest(Row):
    """`manifest.json`: what a version holds and how it was made."""

    course: str
    book: str
    title: str
    language: str
    version: str
    created_at: str
    source: Source
    items: int
    requested: int
    chapters: tuple[ChapterTally, ...]
    rejected: dict[str, int]
    """Drafts that were not exported, by their first reason."""
    usage: Usage
    """The calls behind its items, rejected drafts and negatives, whichever run paid for them."""
    files: dict[str, str]
    """The SHA-256 of each other file of the version."""
    materializations: tuple[Receipt, ...]

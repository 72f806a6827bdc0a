"""What can be set in the Dagster UI's launchpad. The book remembers all of it but the caps."""

import dagster as dg
from pydantic import Field


class SourceConfig(dg.Config):
    file: str | None = Field(None, description="The path of a new edition. Without it, the book's file in raw/.")


class ReadingConfig(dg.Config):
    parser: str | None = Field(None, description="native, or marker with its extra.")
    language: str | None = Field(None, description="An ISO 639-1 code, if detection gets it wrong.")
    ocr: str | None = Field(None, description="auto, always or never.")


class ChunkingConfig(dg.Config):
    splitter: str | None = Field(
        None, description="structure, sentence, semantic or markdown. It applies to the whole book."
    )


class EmbeddingConfig(dg.Config):
    embedder: str | None = Field(None, description="The embedding model. It applies to the whole book.")


class BudgetConfig(dg.Config):
    max_cost_usd: float | None = Field(None, ge=0, description="A hard cap for this run or backfill.")
    max_calls: int | None = Field(None, ge=0, description="A hard cap for this run or backfill.")


class ModelConfig(BudgetConfig):
    model: str | None = Field(None, description="The chat model, for the whole book.")
    base_url: str | None = Field(None, description="Its OpenAI-compatible server.")
    profile: str | None = Field(None, description="lean or thorough.")


class QuestionConfig(ModelConfig):
    questions: int | None = Field(None, gt=0, description="Items wanted of this chapter.")


class NegativeConfig(BudgetConfig):
    wrong_answers: int | None = Field(None, ge=0, description="Wrong answers for each item.")


class ExportConfig(dg.Config):
    require_full_count: bool = Field(False, description="Publish nothing if there are fewer items than were asked for.")


class UpdateConfig(ModelConfig):
    chapters: str | None = Field(None, description='As `--chapters`: "2,4-6", "+7" or "all".')
    questions: int | None = Field(None, gt=0, description="Items for the whole book.")
    per_chapter: int | None = Field(None, gt=0, description="Items for each chapter.")
    formats: str | None = Field(None, description='As `--formats`: "open,mcq,structured".')
    kind: str | None = Field(None, description="book, notes, syllabus or paper.")
    year: int | None = Field(None, description="When a paper was sat.")
    examiner: str | None = Field(None, description="Who set a paper.")
    weight_by: str | None = Field(None, description="As `--weight-by`: exams or size.")
    like: str | None = Field(None, description="The path of a log of real queries to follow.")


class LineageConfig(dg.Config):
    item_id: str = Field(description="The id of an item, current or retired.")
    course: str | None = Field(None, description="As `--course`: needed only if several courses hold the item.")

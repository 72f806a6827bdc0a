"""The shape of `config/orchestrator.yaml`, which documents each key."""

import re
from typing import Any, Literal, Self

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, field_validator, model_validator

from qacgen_resources.settings.base import Group, Share
from qacgen_resources.settings.cron import is_cron_line


class ReadingSettings(Group):
    parser: Literal["native", "marker"]
    marker_options: dict[str, Any]
    language: str | None
    ocr: Literal["auto", "always", "never"]
    max_pages: PositiveInt
    max_file_mb: PositiveInt
    max_unpacked_mb: PositiveInt

    @field_validator("language", mode="before")
    @classmethod
    def _as_a_code(cls, language: object) -> str | None:
        if language in (None, ""):
            return None
        from qacgen_resources.language.codes import language_code

        return language_code("no" if language is False else str(language))  # YAML reads Norwegian's code as false


class ChunkingSettings(Group):
    splitter: Literal["structure", "sentence", "semantic", "markdown"]
    target_characters: PositiveInt
    max_characters: PositiveInt


class GatewaySettings(Group):
    max_concurrency: PositiveInt
    request_timeout_seconds: PositiveFloat
    give_up_after_seconds: PositiveFloat


class BudgetSettings(Group):
    max_cost_usd: NonNegativeFloat | None
    max_calls: NonNegativeInt | None


class Price(Group):
    input: NonNegativeFloat
    output: NonNegativeFloat


class AutomationSettings(Group):
    watch_raw: bool
    settle_seconds: PositiveInt
    schedule: str | None

    @field_validator("schedule")
    @classmethod
    def _is_cron_line(cls, schedule: str | None) -> str | None:
        if schedule and not is_cron_line(schedule):
            raise ValueError('expected a cron line of minute, hour, day, month and weekday, such as "0 3 * * *"')
        return schedule


class DistributedSettings(Group):
    lake: str | None
    workers: bool
    worker_wait_seconds: PositiveFloat

    @field_validator("lake")
    @classmethod
    def _is_bucket(cls, lake: str | None) -> str | None:
        # Machines know a lock by this text, so one lake must have one spelling.
        if lake is not None and not re.fullmatch(r"s3://[A-Za-z0-9][\w.-]*(/[\w=-][\w.=-]*)*/?", lake, re.ASCII):
            raise ValueError("expected s3://BUCKET/FOLDER, of letters, digits and `._=-`. Keys go in AWS_* variables")
        return lake and lake.rstrip("/")

    @model_validator(mode="after")
    def _workers_share_a_lake(self) -> Self:
        if self.workers and not self.lake:
            raise ValueError("`workers` need a lake that they all reach. Set `lake` to s3://BUCKET/FOLDER")
        return self


BaselineName = Literal["bm25", "dense", "hybrid", "rerank"]


class EvaluationSettings(Group):
    baselines: tuple[BaselineName, ...]
    tokens_per_rank: PositiveInt
    thresholds: dict[str, Share | None]
    max_fall: Share
    request_timeout_seconds: PositiveFloat


class OrchestratorSettings(Group):
    questions_per_book: PositiveInt
    parallel_chapters: PositiveInt
    automation: AutomationSettings
    reading: ReadingSettings
    chunking: ChunkingSettings
    gateway: GatewaySettings
    budget: BudgetSettings
    evaluation: EvaluationSettings
    distributed: DistributedSettings
    prices: dict[str, Price]

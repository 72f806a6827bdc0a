"""The shape of `config/orchestrator.yaml`, which documents each key."""

from typing import Any, Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from qacgen_resources.settings.base import Group


class ReadingSettings(Group):
    parser: Literal["native", "marker"]
    marker_options: dict[str, Any]
    language: str | None
    ocr: Literal["auto", "always", "never"]
    max_pages: PositiveInt
    max_file_mb: PositiveInt
    max_unpacked_mb: PositiveInt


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


class OrchestratorSettings(Group):
    questions_per_book: PositiveInt
    parallel_chapters: PositiveInt
    automation: AutomationSettings
    reading: ReadingSettings
    chunking: ChunkingSettings
    gateway: GatewaySettings
    budget: BudgetSettings
    prices: dict[str, Price]

"""Counts of calls, tokens and money."""

from dataclasses import dataclass

from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import Endpoint
from qacgen_resources.settings.orchestrator import Price


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    """Chat requests really sent, failed ones included."""
    cached_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """Null once tokens were spent at an unknown price."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.cached_calls + other.cached_calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost_usd is None or other.cost_usd is None else self.cost_usd + other.cost_usd,
        )


def price_of(settings: Settings, endpoint: Endpoint) -> Price | None:
    """The configured price; else zero for a model that qacgen runs; else unknown."""
    free = Price(input=0, output=0) if endpoint.is_own_model else None
    return settings.orchestrator.prices.get(endpoint.model, free)


def cost_of(price: Price | None, input_tokens: float, output_tokens: float) -> float | None:
    return None if price is None else (input_tokens * price.input + output_tokens * price.output) / 1_000_000

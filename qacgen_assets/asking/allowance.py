"""What one request may take, whatever the config and the models do."""

import time
from dataclasses import dataclass, field

from qacgen_assets.choices import with_caps
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings import Settings


@dataclass(frozen=True)
class Allowance:
    """The gateway stops at the very call. Tokens and time are looked at between tries, so none is cut in half."""

    calls: int
    tokens: int
    seconds: float
    started: float = field(default_factory=time.monotonic)

    def capped(self, settings: Settings) -> Settings:
        own = settings.orchestrator.budget.max_calls
        return with_caps(settings, None, self.calls if own is None else min(own, self.calls))

    def is_spent(self, usage: Usage) -> bool:
        has_tokens = usage.input_tokens + usage.output_tokens < self.tokens
        return not (usage.calls < self.calls and has_tokens and time.monotonic() - self.started < self.seconds)

"""One run's usage and its hard caps, shared by all its threads and processes."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from qacgen_resources.errors import BudgetExceeded
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings.orchestrator import BudgetSettings

_RESUME = "Finished work is kept: run again to go on."


class Ledger(Protocol):
    def reserve(self, worst_usd: float) -> None:
        """Counts one call and holds its worst cost, or raises BudgetExceeded and changes nothing."""

    def settle(self, used: Usage, released_usd: float) -> None:
        """Adds `used` to the totals, and gives back that much of what was held."""

    def total(self) -> Usage: ...


@dataclass(frozen=True)
class Balance:
    """A ledger's state and rules, apart from where it is kept."""

    usage: Usage = Usage()  # noqa: RUF009 (frozen)
    held_usd: float = 0.0
    """For requests in flight, and for lost ones that the provider may have billed."""

    def reserved(self, worst_usd: float, budget: BudgetSettings) -> "Balance":
        if budget.max_calls is not None and self.usage.calls >= budget.max_calls:
            raise BudgetExceeded(f"Stopped at the cap of {budget.max_calls} model calls (--max-calls). {_RESUME}")
        spent = self.usage.cost_usd or 0.0
        if budget.max_cost_usd is not None and worst_usd and spent + self.held_usd + worst_usd > budget.max_cost_usd:
            raise BudgetExceeded(
                f"Stopped at ${spent:.4f}: the next call could pass the cap of ${budget.max_cost_usd:g} (--max-cost). "
                + _RESUME
            )
        return Balance(self.usage + Usage(calls=1), self.held_usd + worst_usd)

    def settled(self, used: Usage, released_usd: float) -> "Balance":
        return Balance(self.usage + used, max(self.held_usd - released_usd, 0.0))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Balance":
        stored = json.loads(text)
        return cls(Usage(**stored["usage"]), stored["held_usd"])


class MemoryLedger:
    """For work that stays in one process."""

    def __init__(self, budget: BudgetSettings) -> None:
        self._budget = budget
        self._balance = Balance()
        self._lock = threading.Lock()

    def reserve(self, worst_usd: float) -> None:
        with self._lock:
            self._balance = self._balance.reserved(worst_usd, self._budget)

    def settle(self, used: Usage, released_usd: float) -> None:
        with self._lock:
            self._balance = self._balance.settled(used, released_usd)

    def total(self) -> Usage:
        return self._balance.usage


class FileLedger:
    """A JSON file, created on first use, under a lock that the system frees when its process dies."""

    def __init__(self, path: Path, budget: BudgetSettings) -> None:
        self._path = path
        self._budget = budget
        # Threads queue here, since waiting for the file lock means polling.
        self._lock = threading.Lock()

    def reserve(self, worst_usd: float) -> None:
        self._update(lambda balance: balance.reserved(worst_usd, self._budget))

    def settle(self, used: Usage, released_usd: float) -> None:
        self._update(lambda balance: balance.settled(used, released_usd))

    def total(self) -> Usage:
        return self._read().usage

    def _read(self) -> Balance:
        try:
            return Balance.from_json(self._path.read_bytes())
        except FileNotFoundError:
            return Balance()

    def _update(self, change: Callable[[Balance], Balance]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._lock, FileLock(f"{self._path}.lock").acquire(poll_interval=0.002):
            draft = Path(f"{self._path}.part")
            draft.write_text(change(self._read()).to_json())
            draft.replace(self._path)

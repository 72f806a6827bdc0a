"""One run's usage and its hard caps, shared by all its threads and processes."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from qacgen_resources.errors import BudgetExceeded, QacgenError
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings.orchestrator import BudgetSettings

_RESUME = "Finished work is kept: run again to go on."
_WRITE_AFTER_SECONDS = 0.5

# For all file ledgers of this process. Threads queue at `_writing`, since waiting for a file's lock means polling.
_writing, _owing = threading.Lock(), threading.Lock()
_owed: dict[Path, Usage] = {}
_timers: dict[Path, threading.Timer] = {}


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
    """A JSON file, created on first use, under a lock that the system frees when its process dies.

    Without a cap nothing depends on the file, so no request waits for it: it is then written a moment later.
    """

    def __init__(self, path: Path, budget: BudgetSettings) -> None:
        self._path = path
        self._budget = budget
        self._has_cap = budget.max_calls is not None or budget.max_cost_usd is not None

    def reserve(self, worst_usd: float) -> None:
        if not self._has_cap:
            return self._owe(Usage(calls=1))
        with _writing:
            return self._update(lambda balance: balance.reserved(worst_usd, self._budget))

    def settle(self, used: Usage, released_usd: float) -> None:
        if not self._has_cap:
            return self._owe(used)
        with _writing:
            return self._update(lambda balance: balance.settled(used, released_usd))

    def total(self) -> Usage:
        """A damaged file counts as empty."""
        self._write_owed()
        return (self._read() or Balance()).usage + _owed.get(self._path, Usage())

    def _owe(self, used: Usage) -> None:
        with _owing:
            _owed[self._path] = _owed.get(self._path, Usage()) + used
            if self._path not in _timers:
                timer = _timers[self._path] = threading.Timer(_WRITE_AFTER_SECONDS, self._write_owed)
                timer.daemon = False  # or it would be one if a run's thread made it, and an exit would not wait
                timer.start()

    def _write_owed(self) -> None:
        with _writing:
            with _owing:
                owed = _owed.pop(self._path, None)
                if timer := _timers.pop(self._path, None):
                    timer.cancel()
            try:
                if owed:
                    self._update(lambda balance: balance.settled(owed, 0.0))
            except OSError:  # a full disk stops the run elsewhere, and the total should still be right
                with _owing:
                    _owed[self._path] = _owed.get(self._path, Usage()) + (owed or Usage())

    def _read(self) -> Balance | None:
        """None if it is damaged, as after a power cut."""
        try:
            return Balance.from_json(self._path.read_bytes())
        except FileNotFoundError:
            return Balance()
        except (ValueError, KeyError, TypeError):
            return None

    def _update(self, change: Callable[[Balance], Balance]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self._path}.lock").acquire(poll_interval=0.002):
            balance = self._read()
            if balance is None and self._has_cap:
                raise QacgenError(f"{self._path} is damaged, so the cap can't be kept. Start a new run.")
            draft = Path(f"{self._path}.part")
            draft.write_text(change(balance or Balance()).to_json())
            draft.replace(self._path)

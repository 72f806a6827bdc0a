"""What the parts share: a process's time and memory, and results that are saved as they come."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from benchmarks.quality_sample import BOOKS

CHECKOUT = Path(__file__).parents[2]
BIOLOGY = BOOKS / "biology_openstax_concepts.md"
QACGEN = (sys.executable, "-m", "qacgen")
_POLL_SECONDS = 0.005
_GRACE_SECONDS = 20


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    exit_status: int
    was_stopped: bool


def measured(command: Iterable[object], log: Path, stop_when: Callable[[float], bool] = lambda _: False) -> Cost:
    """Runs a command with its output in `log`. It gets a Ctrl-C once `stop_when(seconds so far)` holds."""
    log.parent.mkdir(parents=True, exist_ok=True)
    started, stopped_at, seen_mb = time.monotonic(), None, 0.0
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*map(str, command)], stdout=output, stderr=subprocess.STDOUT, cwd=CHECKOUT, preexec_fn=_heed_ctrl_c
        )
    try:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            seconds = time.monotonic() - started
            seen_mb = resident_mb(process.pid) or seen_mb
            if stopped_at is None and stop_when(seconds):
                stopped_at = seconds
                os.kill(process.pid, signal.SIGINT)
            elif stopped_at is not None and seconds > stopped_at + _GRACE_SECONDS:
                os.kill(process.pid, signal.SIGKILL)
            time.sleep(min(_POLL_SECONDS + seconds / 200, 0.25))
    except BaseException:
        process.kill()
        raise
    process.returncode, usage = os.waitstatus_to_exitcode(ended[1]), ended[2]
    seconds, cpu_seconds = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    # Linux starts a child's peak at its parent's size, so a smaller child's is the last size that was seen.
    peak_mb = peak if (peak := _megabytes(usage.ru_maxrss)) > own_peak_mb() else seen_mb
    return Cost(seconds, cpu_seconds, peak_mb, process.returncode, stopped_at is not None)


def _heed_ctrl_c() -> None:
    """A shell's background jobs, and so their children, ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def require(cost: Cost, log: Path, *exit_statuses: int) -> Cost:
    if cost.exit_status not in (exit_statuses or (0,)) and not cost.was_stopped:
        raise RuntimeError(f"Exit status {cost.exit_status}. {log} ends:\n{log.read_text(errors='replace')[-2000:]}")
    return cost


def resident_mb(pid: int | None = None) -> float:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).memory_info().rss / 2**20
    return 0.0


def own_peak_mb() -> float:
    return _megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def _megabytes(max_rss: int) -> float:
    return max_rss / (2**20 if sys.platform == "darwin" else 2**10)


def ratio(part: float | None, whole: float | None) -> float | None:
    return part / whole if part is not None and whole else None


def covered_seconds(spans: Iterable[tuple[float, float]]) -> float:
    """The time that lies in at least one span."""
    total, reached = 0.0, float("-inf")
    for start, end in sorted(spans):
        total += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return total


def print_table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    names = list(head)
    print()
    for cells in (names, ["---"] * len(names), *rows):
        print("| " + " | ".join(map(_cell, cells)) + " |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "null" if value is None else str(value)


class Results:
    """One part's folder, and the figures in its `results.json`. A new figure replaces the one of its name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / "results.json"
        self.figures: dict[str, Any] = json.loads(self._path.read_bytes()) if self._path.exists() else {}

    def save(self, name: str, figures: Any) -> None:
        self.figures[name] = figures
        self.folder.mkdir(parents=True, exist_ok=True)
        self._path.write_text(json.dumps(self.figures, indent=1, allow_nan=False))

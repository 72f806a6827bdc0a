"""Shows how far a command or a call of the API has come."""

import time
from types import TracebackType
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from qacgen.terminal import duration, printable, warn

_SECONDS_BETWEEN_LINES = 10


class ProgressDisplay:
    """On stderr: bars in a terminal, and an occasional line in a log."""

    def __init__(self) -> None:
        columns = (
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.fields[left]}", markup=False),
        )
        console = Console(stderr=True)
        self._bars = Progress(*columns, console=console, redirect_stdout=False) if console.is_terminal else None
        self._task = ""
        self._bar: TaskID | None = None
        self._done = 0
        self._started = self._moved = self._printed = 0.0
        self._printed_done: int | None = None

    def __enter__(self) -> Self:
        if self._bars:
            self._bars.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if self._bars:
            self._bars.stop()

    def note(self, text: str) -> None:
        warn(text)

    def progress(self, task: str, done: int, total: int) -> None:
        now = time.monotonic()
        if task != self._task:
            self._task, self._started, self._done, self._printed_done = task, now, 0, None
            self._bar = self._bars.add_task(printable(task), total=total, left="") if self._bars else None
        if done != self._done:
            self._done, self._moved = done, now
        left = self._time_left(now, total)
        if self._bars and self._bar is not None:
            self._bars.update(self._bar, completed=done, left=left)
        elif done != self._printed_done and (done in (0, total) or now - self._printed >= _SECONDS_BETWEEN_LINES):
            self._printed, self._printed_done = now, done
            self.note(f"{task}: {done}/{total} {left}".strip())

    def _time_left(self, now: float, total: int) -> str:
        """At the pace of the whole task so far. Items come in bursts, which a recent pace would follow wildly."""
        if not 0 < self._done < total:
            return ""
        each = (self._moved - self._started) / self._done
        return f"about {duration(max(each * (total - self._done) - (now - self._moved), each / 2, 1))} left"

"""Who goes next when threads queue for an endpoint or a model.

Work that stands in no line goes first, since it is what starts a line. Then comes the line with the most setbacks, and
of equals the one that began first. So the chapters that will need the most replacements get them early, and those left
for the end, when the endpoint falls idle, are the ones that need few.
"""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count

_tickets = count()


@dataclass
class _Line:
    setbacks: float
    ticket: int = field(default_factory=_tickets.__next__)


_NO_LINE = _Line(math.inf)
_line = ContextVar("line", default=_NO_LINE)


@contextmanager
def in_line(*, setbacks: int) -> Iterator[None]:
    """The block's threads move up together: it is not over before the last of them is."""
    token = _line.set(_Line(setbacks))
    try:
        yield
    finally:
        _line.reset(token)


def note_setback() -> None:
    _line.get().setbacks += 1


class Turnstile:
    """Lets `limit` threads in at once."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._inside = 0
        # In order of arrival, and no heap, since a line's place changes while it waits.
        self._waiting: dict[threading.Event, _Line] = {}
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        admitted = threading.Event()
        try:
            with self._lock:
                self._waiting[admitted] = _line.get()
                self._admit()
            admitted.wait()
            yield
        finally:
            with self._lock:
                self._inside -= admitted.is_set()
                self._waiting.pop(admitted, None)  # if it was interrupted in the queue
                self._admit()

    def set_limit(self, limit: float) -> None:
        with self._lock:
            self._limit = limit
            self._admit()

    def _admit(self) -> None:
        while self._waiting and self._inside + 1 <= self._limit:
            first, _ = min(self._waiting.items(), key=lambda waiting: (-waiting[1].setbacks, waiting[1].ticket))
            del self._waiting[first]
            self._inside += 1
            first.set()

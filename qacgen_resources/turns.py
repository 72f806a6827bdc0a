"""Who goes next when threads queue for an endpoint or a model.

Work that has had a setback goes first, and then the work that began first. In order of arrival, all chapters would
learn of their rejects together, at the end, and replace them with the endpoint nearly idle.
"""

import heapq
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

_tickets = count(1)
_standing = ContextVar("setbacks and ticket", default=(0, 0))


@contextmanager
def in_line(*, setbacks: int) -> Iterator[None]:
    """Inside another such block, the work keeps that one's ticket and adds to its setbacks."""
    earlier, ticket = _standing.get()
    token = _standing.set((earlier + setbacks, ticket or next(_tickets)))
    try:
        yield
    finally:
        _standing.reset(token)


class Turnstile:
    """Lets `limit` threads in at once."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._inside = 0
        self._waiting: list[tuple[int, int, int, threading.Event]] = []
        self._arrivals = count()
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        admitted, (setbacks, ticket) = threading.Event(), _standing.get()
        place = (-setbacks, ticket, next(self._arrivals), admitted)
        try:
            with self._lock:
                heapq.heappush(self._waiting, place)
                self._admit()
            admitted.wait()
            yield
        finally:
            with self._lock:
                if admitted.is_set():
                    self._inside -= 1
                else:  # interrupted in the queue
                    self._waiting = sorted(other for other in self._waiting if other is not place)
                self._admit()

    def set_limit(self, limit: float) -> None:
        with self._lock:
            self._limit = limit
            self._admit()

    def _admit(self) -> None:
        while self._waiting and self._inside + 1 <= self._limit:
            self._inside += 1
            heapq.heappop(self._waiting)[-1].set()

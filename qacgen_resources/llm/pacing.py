"""How many requests an endpoint gets at once, and how long it may stay silent."""

import math
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from qacgen_resources.errors import QacgenError
from qacgen_resources.turns import Turnstile

_SLOWDOWN = 0.7


class Pace:
    """Concurrency falls by a share when the endpoint pushes back, and grows by one with each round of good replies."""

    def __init__(self, max_concurrency: int, timeout: float, patience: float) -> None:
        self._ceiling = max_concurrency
        self._timeout = timeout
        self._patience = patience
        self.limit = float(max_concurrency)
        self._running = 0
        self._slowed_at = -math.inf
        self._silent_since: float | None = None
        self._stopped: QacgenError | None = None
        self._turnstile = Turnstile(max_concurrency)
        self._lock = threading.Lock()
        self._stop_signal = threading.Event()

    @contextmanager
    def slot(self) -> Iterator[None]:
        with self._turnstile.turn():
            with self._lock:
                self._raise_if_stopped()
                self._running += 1
                if self._silent_since is None:
                    self._silent_since = time.monotonic()
            try:
                yield
            finally:
                with self._lock:
                    self._running -= 1
                    if not self._running:  # idle time is not held against the endpoint
                        self._silent_since = None

    def request_timeout(self) -> float:
        """Shorter once the endpoint has been silent for long, so that the last try ends soon after patience does."""
        left = max(self._patience, self._timeout) - self.silence()
        return min(self._timeout, max(left, self._patience / 8))

    def silence(self) -> float:
        """Seconds for which requests have been waiting without one reply."""
        since = self._silent_since
        return 0.0 if since is None else time.monotonic() - since

    def patience_left(self) -> float:
        return self._patience - self.silence()

    def answered(self) -> None:
        with self._lock:
            self._silent_since = time.monotonic()
            self.limit = min(self.limit + 1 / self.limit, self._ceiling)
            self._turnstile.set_limit(self.limit)

    def slow_down(self, sent_at: float) -> None:
        with self._lock:
            # Requests sent before the last slowdown tell nothing about the new limit.
            if sent_at > self._slowed_at:
                self.limit = max(self.limit * _SLOWDOWN, 1.0)
                self._turnstile.set_limit(self.limit)
                self._slowed_at = time.monotonic()

    def pause(self, seconds: float) -> None:
        self._stop_signal.wait(seconds)
        self._raise_if_stopped()

    def stop(self, error: QacgenError) -> QacgenError:
        """Makes every waiting and later request fail with `error`."""
        with self._lock:
            self._stopped = self._stopped or error
            self._stop_signal.set()
        return error

    @property
    def is_stopped(self) -> bool:
        return self._stopped is not None

    def _raise_if_stopped(self) -> None:
        if self._stopped:
            raise type(self._stopped)(*self._stopped.args)


_paces: WeakValueDictionary[Hashable, Pace] = WeakValueDictionary()
_paces_lock = threading.Lock()


def shared_pace(endpoint: Hashable, max_concurrency: int, timeout: float, patience: float) -> Pace:
    """One for all of this process's gateways. A gateway made after a stop starts afresh."""
    key = (endpoint, max_concurrency, timeout, patience)
    with _paces_lock:
        pace = _paces.get(key)
        if pace is None or pace.is_stopped:
            pace = _paces[key] = Pace(max_concurrency, timeout, patience)
        return pace

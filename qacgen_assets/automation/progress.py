"""Progress of a launch. Steps count their items in the lake, so it can be followed wherever they run."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Protocol

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake


class Reporter(Protocol):
    def note(self, text: str) -> None: ...

    def progress(self, task: str, done: int, total: int) -> None:
        """Called every so often, whether or not `done` has moved."""


class Tally:
    """How many items one step has finished in this launch."""

    def __init__(self, book: Book, launch_id: str, stage: Stage, chapter_key: str | None) -> None:
        folder = book.lake.launches / launch_id / "progress" / book.id.course / book.id.book / stage
        self._path = folder / (chapter_key or "book")
        self._done = 0
        self._lock = threading.Lock()

    def add_one(self) -> None:
        with self._lock:
            self._done += 1
            storage.publish(self._path, str(self._done).encode())

    def read(self) -> int:
        try:
            return int(self._path.read_bytes())
        except FileNotFoundError:
            return 0


@contextmanager
def lock_or_wait(lake: Lake, name: str, reporter: Reporter, waiting: str) -> Iterator[None]:
    """Holds the lock. If another has it, `waiting` is noted first."""
    with ExitStack() as held:
        try:
            held.enter_context(lake.lock(name, wait=False))
        except storage.LockHeld:
            reporter.note(waiting)
            held.enter_context(lake.lock(name))
        yield

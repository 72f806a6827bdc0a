"""Spares work the cycle collector. The libraries make a million objects that never die, and it walks them all."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 20_000


def collect_rarely() -> None:
    """For a process that is qacgen's own. A program that calls qacgen keeps its own settings."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, *gc.get_threshold()[1:])
    # On its way out the interpreter collects several times, which takes seconds.
    atexit.register(gc.freeze)


@contextmanager
def gc_paused() -> Iterator[None]:
    """For work that builds many objects and no cycles: the collector would walk them all, again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

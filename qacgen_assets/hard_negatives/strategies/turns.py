"""Mixes several sources of drafts."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

Value = TypeVar("Value")


def in_turn(sources: Iterable[Iterator[Value]]) -> Iterator[Value]:
    """One from each source, round after round, taking nothing before it is needed."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        for value in source:
            yield value
            waiting.append(source)
            break

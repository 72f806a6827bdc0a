"""Remembers a model's recent outputs, since rule after rule asks about the same texts."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Input = TypeVar("Input", bound=Hashable)
Output = TypeVar("Output")

_REMEMBERED = 8192


class Memo(Generic[Input, Output]):
    def __init__(self) -> None:
        self._known: dict[Input, Output] = {}

    def outputs(self, inputs: Sequence[Input], compute: Callable[[list[Input]], Iterable[Output]]) -> list[Output]:
        """`compute` gets each new input once, and is not called if there is none."""
        known = self._known
        if new := [each for each in dict.fromkeys(inputs) if each not in known]:
            known.update(zip(new, compute(new), strict=True))
        if len(known) > _REMEMBERED:
            self._known = {}  # a new one, since other threads may still read this
        return [known[each] for each in inputs]

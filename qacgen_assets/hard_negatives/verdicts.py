"""Asks the verifier about one row."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from qacgen_resources.verifier.by_critic import UnreadableVerdict

RowT = TypeVar("RowT")


def judged(measure: Callable[[Sequence[RowT]], list[float]], row: RowT) -> float | None:
    """Null if the verdict can't be read, and then nothing may rest on the row."""
    try:
        return measure([row])[0]
    except UnreadableVerdict:
        return None

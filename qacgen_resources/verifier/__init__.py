"""Checks answers against a text, independently of the model that wrote them."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from qacgen_resources.verifier.embedded import EmbeddedVerifier

VERIFIER_LANGUAGES = frozenset({"en", "es"})
"""Where the embedded verifier was measured to work."""
ACCEPTANCE_POINT = 0.5


class Verifier(Protocol):
    """Scores run from 0 to 1, pass from ACCEPTANCE_POINT, and never depend on the other rows."""

    name: str

    def support(self, rows: Sequence[tuple[str, str, str]]) -> list[float]:
        """For each (question, answer, context): that the context supports this answer to this question."""

    def entailment(self, rows: Sequence[tuple[str, str]]) -> list[float]:
        """For each (claim, context): that the claim follows from the context."""

    def answerability(self, rows: Sequence[tuple[str, str]]) -> list[float]:
        """For each (question, context): that the context holds an answer."""


_opening = threading.Lock()


def embedded_verifier() -> "EmbeddedVerifier":
    """The process's one embedded verifier. Each of its models loads when a row first needs it."""
    with _opening:
        return _open()


@cache
def _open() -> "EmbeddedVerifier":
    from qacgen_resources.verifier.embedded import EmbeddedVerifier

    return EmbeddedVerifier()

"""Checks answers against a text, independently of the model that wrote them."""

import threading
from collections.abc import Sequence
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
_opened: list["EmbeddedVerifier"] = []


def embedded_verifier(*, for_many_threads: bool = False) -> "EmbeddedVerifier":
    """The process's one embedded verifier, which its first caller sets up. Each model loads when a row needs it."""
    from qacgen_resources.verifier.embedded import EmbeddedVerifier
    from qacgen_resources.verifier.models import Models

    with _opening:
        if not _opened:
            _opened.append(EmbeddedVerifier(Models(side_by_side=for_many_threads)))
        return _opened[0]

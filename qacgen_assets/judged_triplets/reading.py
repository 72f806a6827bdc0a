"""What the answerer's two ways of reading share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_resources.lake.rows.items import Evidence, ModelCall
from qacgen_resources.lake.rows.text import Chunk


@dataclass(frozen=True)
class Excerpt:
    """A retrieved passage, or the part of it that bears on the question."""

    passage: Chunk
    evidence: Evidence

    @property
    def quote(self) -> str:
        return self.evidence.quote

    @property
    def relevance(self) -> float:
        return self.evidence.relevance or 0.0


class Reader(Protocol):
    """Methods that ask a model add their calls to `calls`, and raise UnreadableVerdict if it gives no rating."""

    def rate_passages(self, question: str, passages: Sequence[Chunk], calls: list[ModelCall]) -> list[Excerpt]:
        """Best first."""

    def write(self, question: str, excerpts: Sequence[Excerpt], feedback: Sequence[str], attempt: int) -> Draft:
        """The answer is empty if the excerpts hold none."""

    def self_check(self, draft: Draft, calls: list[ModelCall]) -> tuple[Draft, float]:
        """The draft, perhaps without its weak claims, and the lower of its support and its usefulness."""

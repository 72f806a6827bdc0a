"""What the critic is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from qacgen_resources.lake.rows.items import CognitiveLevel, Evidence, ModelCall, QuestionType, Scores, Status

UNREADABLE_VERDICT = "unreadable_verdict"
NOT_AS_REQUESTED = "not_as_requested"


def status_of(reasons: Sequence[str]) -> Status:
    return "unscored" if UNREADABLE_VERDICT in reasons else "rejected" if reasons else "accepted"


@dataclass(frozen=True)
class Submission:
    question: str
    answer: str
    quotes: tuple[str, ...]
    reference: str
    """The generator's answer, or its evidence where it wrote none."""
    expression: str | None = None
    topic: str = ""
    """The headings above the quotes, which a question may draw on to stand alone."""

    @property
    def context(self) -> str:
        return "\n\n".join(self.quotes)


def contexts_of(evidence: Sequence[Evidence], profile: str) -> tuple[str, ...]:
    """ragas rates each context alone, so a quote that only names the subject goes with the others of its passage."""
    if profile == "lean":
        return tuple(each.quote for each in evidence)
    return tuple("\n\n".join(quotes) for quotes in by_passage(evidence))


def by_passage(evidence: Sequence[Evidence]) -> list[list[str]]:
    passages: dict[str, list[str]] = {}
    for each in evidence:
        passages.setdefault(each.chunk_id, []).append(each.quote)
    return list(passages.values())


@dataclass
class Verdict:
    """Filled in layer by layer, until one finds a fault."""

    scores: Scores = field(default_factory=Scores)
    reasons: list[str] = field(default_factory=list)
    calls: list[ModelCall] = field(default_factory=list)
    remark: str = ""
    """The fault in the words of the critic's model."""
    question_type: QuestionType | None = None
    cognitive_level: CognitiveLevel | None = None

    def record(self, **scores: object) -> None:
        self.scores = self.scores.model_copy(update=scores)

    def require(self, reason: str, score: float | None, minimum: float) -> None:
        """A score that was not computed fails no gate."""
        if score is not None and score < minimum:
            self.reasons.append(reason)

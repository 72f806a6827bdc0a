"""What the critic is given, and what it returns."""

from dataclasses import dataclass, field

from qacgen_resources.lake.rows.items import CognitiveLevel, ModelCall, QuestionType, Scores

UNREADABLE_VERDICT = "unreadable_verdict"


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

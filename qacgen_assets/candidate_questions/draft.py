"""What the generator hands to the answerer and the critic."""

from dataclasses import dataclass

from qacgen_resources.lake.rows.items import Evidence, ModelCall


@dataclass(frozen=True)
class Draft:
    question: str
    """Empty when the model's reply held none."""
    answer: str
    """Empty when the evidence itself stands for the generator's answer."""
    evidence: tuple[Evidence, ...]
    calls: tuple[ModelCall, ...]
    expression: str | None = None

    @property
    def quotes(self) -> str:
        return "\n\n".join(evidence.quote for evidence in self.evidence)

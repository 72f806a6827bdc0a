"""What the generator hands to the answerer and the critic."""

import re
from dataclasses import dataclass

from qacgen_resources.lake.rows.items import Evidence, ModelCall
from qacgen_resources.language.numbers import numbers_missing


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

    @property
    def answer_in_its_quotes(self) -> tuple[str, str]:
        """The answer in the book's letter case, if the quotes hold it; and the quotes with ANSWER in its place."""
        words = re.compile(rf"(?<!\w){re.escape(self.answer.rstrip('.'))}(?!\w)", re.IGNORECASE)
        if not (self.answer.rstrip(".") and (found := words.search(self.quotes))):
            return self.answer, self.quotes
        return found[0], words.sub("ANSWER", self.quotes)

    def states_a_result(self, language: str) -> bool:
        """Whether the answer has a number that neither the question nor the quotes give."""
        return bool(numbers_missing(self.answer, f"{self.question}\n{self.quotes}", language))

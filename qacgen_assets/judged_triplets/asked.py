"""A question as the lean answerer sees it: its wording alone tells what kind of text would answer it."""

from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.by_parts import parts_of
from qacgen_assets.judged_triplets.wording import claims_of, share_found
from qacgen_resources.lake.rows.items import QuestionType

_CUES_OF_TYPE = {
    "definition": ("defines", "may_define", "glossary_entry"),
    "reasoning": ("gives_reason",),
    "comparison": ("contrasts",),
    "application": ("sets_condition", "gives_method"),
}


class Asked:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.language = language
        is_a_sum = phrasing(language).find("asks_calculation", text)
        self.type: QuestionType = "calculation" if is_a_sum else type_by_wording(text, language)

    @property
    def parts(self) -> list["Asked"]:
        return [Asked(part, self.language) for part in parts_of(self.text, self.language)]

    def cover(self, quote: str) -> float:
        """The share of the question's words that the quote has."""
        return share_found(self.text, quote, self.language)

    def fit(self, quote: str) -> float:
        """A bonus for a quote that is worded as the kind of answer wanted: a definition, a reason, a contrast."""
        words = phrasing(self.language)
        matches = [
            match
            for sentence in claims_of(quote, self.language)
            for cue in _CUES_OF_TYPE.get(self.type, ())
            if (match := words.find(cue, sentence) or words.find(cue, words.without("connective", sentence)))
        ]
        if self.type == "definition":
            return float(any(share_found(match["term"], self.text, self.language) == 1 for match in matches))
        return 0.4 * self.cover(quote) ** 2 if matches else 0.0

    def promise(self, quote: str) -> float:
        return self.cover(quote) + self.fit(quote)

    def is_met_by(self, quote: str) -> bool:
        return self.cover(quote) == 1 and self.fit(quote) > 0

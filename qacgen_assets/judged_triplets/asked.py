"""A question as the lean answerer sees it: its wording alone tells what kind of text would answer it."""

from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.terms import only_remarks
from qacgen_assets.judged_triplets.by_parts import parts_of
from qacgen_assets.judged_triplets.wording import sentences_of, share_found
from qacgen_resources.lake.rows.items import QuestionType
from qacgen_resources.language.words import content_words

_CUES_OF_TYPE = {
    "definition": ("defines", "may_define", "glossary_entry"),
    "reasoning": ("gives_reason",),
    "comparison": ("contrasts",),
    "application": ("sets_condition", "gives_method"),
    "analysis": ("gives_means", "has_role", "describes_a_stage", "weighs"),
}
_MIN_COVER_OF_A_NEW_POINT = 0.4


class Asked:
    def __init__(self, text: str, language: str, *, is_one_of_two: bool = False) -> None:
        self.text = text
        self.language = language
        self.is_one_of_two = is_one_of_two
        is_a_sum = phrasing(language).find("asks_calculation", text)
        self.type: QuestionType = "calculation" if is_a_sum else type_by_wording(text, language)

    @property
    def parts(self) -> list["Asked"]:
        parts = parts_of(self.text, self.language)
        return [Asked(part, self.language, is_one_of_two=len(parts) > 1) for part in parts]

    def cover(self, quote: str) -> float:
        """The share of the question's words that the quote has."""
        return share_found(phrasing(self.language).without("setting", self.text), quote, self.language)

    def cover_of_each_part(self, answer: str) -> float:
        """Of the terms that it asks about, the one which the answer says least of; 1 if it names none."""
        return min((part.cover(answer) for part in self.parts), default=1)

    def fit(self, quote: str) -> float:
        """A bonus for a quote that is worded as the kind of answer wanted: a definition, a reason, a contrast."""
        words = phrasing(self.language)
        matches = [
            match
            for sentence in sentences_of(quote, self.language)
            for cue in _CUES_OF_TYPE.get(self.type, ())
            if (match := words.find(cue, sentence) or words.find(cue, words.without("connective", sentence)))
        ]
        terms = [
            match["term"] for match in matches if "term" in match.groupdict() and not only_remarks(match, self.language)
        ]
        if self.type == "definition" or terms:
            names = (term for term in terms if content_words(term, self.language))  # "There is a…" defines nothing
            return float(any(share_found(name, self.text, self.language) == 1 for name in names))
        return 0.4 * self.cover(quote) ** 2 if matches else 0.0

    def promise(self, quote: str) -> float:
        return self.cover(quote) + self.fit(quote)

    def is_beside(self, sentence: str) -> bool:
        """Whether a further sentence has gone on to another matter."""
        words = phrasing(self.language)
        goes_on = words.find("leans_back", sentence) or words.find("continues", sentence)
        is_an_account = words.find("asks_what_happens", self.text)
        needed = 1 if self.type == "definition" else _MIN_COVER_OF_A_NEW_POINT
        return not (goes_on or is_an_account) and self.cover(sentence) < needed

    def is_met_by(self, quote: str) -> bool:
        return self.cover(quote) == 1 and self.fit(quote) > 0

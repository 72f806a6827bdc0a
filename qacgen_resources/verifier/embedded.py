"""The embedded verifier: three small models and the wording, weighed by a fitted calibration."""

import math
from collections.abc import Sequence

from qacgen_resources.language.numbers import counted_as_in, grouped_as_in
from qacgen_resources.verifier import signals
from qacgen_resources.verifier.amounts import misquotes_an_amount
from qacgen_resources.verifier.calibration import Weights, load_weights, probability
from qacgen_resources.verifier.claims import claims_of, is_fragment, readings_of
from qacgen_resources.verifier.models import Models
from qacgen_resources.verifier.passage import Passage, passage_of

# Under 1, since one answer's claims stand or fall together more often than chance would have it.
_WEIGHT_OF_OTHER_CLAIMS = 0.5


class EmbeddedVerifier:
    name = "flan-t5-base+roberta-base-squad2+deberta-v3-base-nli"

    def __init__(self, models: Models | None = None, weights: Weights | None = None) -> None:
        self.models = models or Models()
        self._weights = weights or load_weights()

    def support(self, rows: Sequence[tuple[str, str, str]]) -> list[float]:
        return [
            min(self._support(question, reading, passage_of(context)) for reading in readings_of(answer))
            for question, answer, context in rows
        ]

    def entailment(self, rows: Sequence[tuple[str, str]]) -> list[float]:
        passages = ((claim, passage_of(context)) for claim, context in rows)
        return [self._faithfulness(claims_of(claim, passage.language), "", passage) for claim, passage in passages]

    def answerability(self, rows: Sequence[tuple[str, str]]) -> list[float]:
        return [self._answerability(question, passage_of(context)) for question, context in rows]

    def read(self, rows: Sequence[tuple[str, str]]) -> list[tuple[str, float]]:
        """For each (question, context): the context's words that answer best, and the answerability."""
        return [self._read(question, passage_of(context)) for question, context in rows]

    def _support(self, question: str, answer: str, passage: Passage) -> float:
        claims = claims_of(answer, passage.language)
        if not (claims and passage.sentences and question.strip()):
            return 0.0
        source, language = passage.text, passage.language
        claims = [counted_as_in(grouped_as_in(each, source, language), question, source, language) for each in claims]
        answer = " ".join(claims)
        if is_fragment(claims, passage):
            if misquotes_an_amount(answer, question, source):
                return 0.0
            return probability(self._weights["phrase"], signals.phrase_signals(self.models, question, answer, passage))
        found = signals.responsive_signals(self.models, question, answer, passage)
        return min(probability(self._weights["responsive"], found), self._faithfulness(claims, question, passage))

    def _faithfulness(self, claims: list[str], question: str, passage: Passage) -> float:
        """The weakest claim's score, lowered by the doubt that the wording of the others adds."""
        if not (claims and passage.sentences):
            return 0.0
        by_wording = {
            claim: probability(self._weights["wording"], signals.wording_signals(claim, question, passage))
            for claim in claims
        }
        by_model = {
            claim: probability(self._weights["claim"], signals.claim_signals(self.models, claim, question, passage))
            for claim in signals.claims_to_read(claims, question, passage)
        }
        scores = by_wording | by_model
        weakest = min(scores, key=scores.__getitem__)
        others = math.prod(score for claim, score in by_wording.items() if claim != weakest)
        return float(scores[weakest] * others**_WEIGHT_OF_OTHER_CLAIMS)

    def _answerability(self, question: str, passage: Passage) -> float:
        if not (passage.sentences and question.strip()):
            return 0.0
        return probability(self._weights["question"], signals.question_signals(self.models, question, passage))

    def _read(self, question: str, passage: Passage) -> tuple[str, float]:
        if not (passage.sentences and question.strip()):
            return "", 0.0
        return signals.answer_spans(self.models, question, passage)[0].text, self._answerability(question, passage)

"""The critic's measures under the `lean` profile: from the verifier and from counting words."""

from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.coverage import concept_coverage
from qacgen_assets.judged_triplets.verdict import Submission, Verdict
from qacgen_assets.judged_triplets.wording import is_phrase, sentences_of, share_found
from qacgen_resources.lake.rows.items import ConstitutionalScores, RagasScores
from qacgen_resources.toolkit import Toolkit

_MIN_SHARE_RESTATED = 0.5
_DEPTH_OF_ONE_SENTENCE = 0.7
_DEPTH_OF_A_PHRASE = 0.4


class LeanJudge:
    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit = toolkit
        self.name = f"rules and {toolkit.verifier.name}"

    def score_ragas(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        verifier, question = self._toolkit.verifier, submission.question
        if submission.expression:
            return  # recomputed by the rules; the verifier cannot do arithmetic
        faithfulness = relevancy = verdict.scores.support
        if not is_phrase(submission.answer):
            faithfulness = verifier.entailment([(submission.answer, submission.context)])[0]
            relevancy = None
            if faithfulness >= self._toolkit.settings.profile_settings.gates.faithfulness:
                relevancy = self._relevancy(submission, verdict)
        precision = by_parts.answerability(question, submission.context, self._toolkit)
        ragas = RagasScores(faithfulness=faithfulness, answer_relevancy=relevancy, context_precision=precision)
        verdict.record(ragas=ragas)

    def score_principles(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        """Completeness and clarity need a reader, so they stay null."""
        language = self._toolkit.language
        given = f"{submission.topic}\n{submission.context}"
        verdict.record(
            constitution=ConstitutionalScores(
                factual_accuracy=verdict.scores.support,
                terminology=verdict.scores.book_terms,
                depth=self._depth(submission),
                no_hallucination=share_found(submission.answer, f"{given}\n{submission.question}", language),
            ),
            concept_coverage=None
            if submission.expression
            else concept_coverage(submission.question, given, self._toolkit),
        )

    def _relevancy(self, submission: Submission, verdict: Verdict) -> float | None:
        """Whether the answer, read alone, answers. One that does not name its subject can't be read alone."""
        language = self._toolkit.language
        goes_on_from_question = phrasing(language).find("completes_the_question", submission.answer)
        if goes_on_from_question or share_found(submission.question, submission.answer, language) < _MIN_SHARE_RESTATED:
            return verdict.scores.support
        return by_parts.answerability(submission.question, submission.answer, self._toolkit)

    def _depth(self, submission: Submission) -> float | None:
        """Whether a question that calls for an explanation got one."""
        language = self._toolkit.language
        if submission.expression or type_by_wording(submission.question, language) in ("factoid", "definition"):
            return None
        if len(sentences_of(submission.answer, language)) > 1:
            return 1.0
        return _DEPTH_OF_A_PHRASE if is_phrase(submission.answer) else _DEPTH_OF_ONE_SENTENCE

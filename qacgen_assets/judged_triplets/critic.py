"""The critic: rules, the verifier, then three layers of scores. Cheap checks come first, and a fault stops the rest."""

from collections.abc import Mapping
from typing import Any

from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.constitution import constitution_for
from qacgen_assets.judged_triplets.lean_judge import LeanJudge
from qacgen_assets.judged_triplets.rules import answer_faults, question_faults
from qacgen_assets.judged_triplets.thorough_judge import ThoroughJudge
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT, Submission, Verdict
from qacgen_assets.judged_triplets.wording import case_of, sentences_of, share_of_book_terms
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier.by_critic import UnreadableVerdict


class Critic:
    def __init__(self, toolkit: Toolkit, book_text: str) -> None:
        """`book_text` gives the book's vocabulary and its field."""
        self._toolkit = toolkit
        self._gates = toolkit.settings.profile_settings.gates
        self._vocabulary = frozenset(content_words(book_text, toolkit.language))
        self._constitution = constitution_for(book_text, toolkit.settings)
        self._is_lean = toolkit.settings.profile == "lean"
        self._judge = LeanJudge(toolkit) if self._is_lean else ThoroughJudge(toolkit, self._constitution)
        self.name = self._judge.name

    def review(self, submission: Submission, attempt: int = 0, *, verify: bool = True) -> Verdict:
        """Accepted if it has no reasons; unscored if they hold `UNREADABLE_VERDICT`.

        A caller that has settled support itself turns `verify` off, and the verdict then has no such score.
        """
        verdict = Verdict()
        for layer in (self._rules, *([self._support] if verify else []), self._ragas, self._principles):
            try:
                layer(submission, verdict, attempt)
            except UnreadableVerdict as error:
                verdict.calls.append(error.reply.call)
                verdict.reasons.append(UNREADABLE_VERDICT)
            if verdict.reasons:
                break
        return verdict

    def _rules(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        language, question, answer = self._toolkit.language, submission.question, submission.answer
        verdict.reasons += question_faults(question, answer, language, expression=submission.expression)
        verdict.reasons += answer_faults(
            answer, submission.context, language, question=question, expression=submission.expression
        )
        # A new case brings words of its own, and its answer may repeat them.
        known = self._vocabulary | set(content_words(f"{question}\n{submission.context}", language))
        verdict.record(book_terms=share_of_book_terms(answer, known, language))
        verdict.require("foreign_terms", verdict.scores.book_terms, self._gates.book_terms)

    def _support(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        if submission.expression:
            return
        question, answer, toolkit = submission.question, submission.answer, self._toolkit
        support = by_parts.support(question, answer, submission.context, toolkit)
        if support < self._gates.support and not self._is_lean and case_of(question, toolkit.language):
            # The verifier cannot work a conclusion out, but it can find the rule that the answer rests on.
            claims = [(sentence, submission.context) for sentence in sentences_of(answer, toolkit.language)]
            support = max(support, *toolkit.verifier.entailment(claims))
        verdict.record(support=support)
        verdict.require("unsupported_answer", support, self._gates.support)

    def _ragas(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        self._judge.score_ragas(submission, verdict, attempt)
        for name, score in verdict.scores.ragas:
            verdict.require(f"low_{name}", score, getattr(self._gates, name))

    def _principles(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        self._judge.score_principles(submission, verdict, attempt)
        if verdict.reasons:
            return
        scores, settings = verdict.scores, self._toolkit.settings.agents.critic
        layers = {
            "ragas": _weighted_mean(dict(scores.ragas), settings.ragas_weights),
            "constitution": _weighted_mean(dict(scores.constitution), self._constitution.weights),
            "academic": _weighted_mean(dict(scores), {"concept_coverage": 1, "book_terms": 1}),
        }
        verdict.record(composite=_weighted_mean(layers, settings.layer_weights))
        verdict.require("answerer_disagrees", scores.agreement, self._gates.agreement)
        verdict.reasons += self._constitution.breaches(scores.constitution)
        verdict.require("low_constitution", layers["constitution"], self._gates.constitution)
        verdict.require("concepts_not_covered", scores.concept_coverage, self._gates.concept_coverage)
        verdict.require("low_composite", verdict.scores.composite, self._gates.composite)


def _weighted_mean(scores: Mapping[str, Any], weights: Mapping[Any, float]) -> float | None:
    """Over the scores that were computed: the weights of the others are shared out among them."""
    known = {name: weight for name, weight in weights.items() if scores[name] is not None}
    total = sum(known.values())
    return sum(scores[name] * weight for name, weight in known.items()) / total if total else None

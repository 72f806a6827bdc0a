"""The critic's measures under the `thorough` profile: from ragas and from the critic's model."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from qacgen_assets.judged_triplets.calculator import worked_out
from qacgen_assets.judged_triplets.constitution import Constitution
from qacgen_assets.judged_triplets.ragas_layer import ragas_scores, relevancy_of
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT, Submission, Verdict
from qacgen_assets.judged_triplets.wording import case_of
from qacgen_resources.embedder import knows_language
from qacgen_resources.lake.rows.items import CognitiveLevel, ConstitutionalScores
from qacgen_resources.toolkit import Toolkit

Rating = Annotated[int, Field(ge=0, le=10)]
_MAX_CONTEXTS = 3  # ragas spends a call on each


class Review(BaseModel):
    factual_accuracy: Rating
    completeness: Rating
    terminology: Rating
    depth: Rating
    clarity: Rating
    no_hallucination: Rating
    concept_coverage: Rating
    agreement: Rating
    question_type: Literal["factoid", "definition", "comparison", "application", "reasoning", "calculation", "analysis"]
    cognitive_level: CognitiveLevel
    fault: str


class ThoroughJudge:
    def __init__(self, toolkit: Toolkit, constitution: Constitution) -> None:
        self._toolkit = toolkit
        self._constitution = constitution
        self.name = (
            f"rules, {toolkit.verifier.name}, and ragas and a review by {toolkit.settings.endpoint('critic').model}"
        )

    def score_ragas(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        contexts = list(submission.quotes[: _MAX_CONTEXTS - 1])
        if rest := submission.quotes[_MAX_CONTEXTS - 1 :]:
            contexts.append("\n\n".join(rest))
        case = case_of(submission.question, self._toolkit.language)
        if submission.expression:
            # The result is nowhere in the book; the rules have recomputed it from the question's data.
            working = worked_out(submission.expression, submission.answer, self._toolkit.language)
            case = f"{submission.question}\n{working}"
        minimum = self._toolkit.settings.profile_settings.gates.faithfulness
        result = ragas_scores(
            submission.question, submission.answer, contexts, self._toolkit, attempt, minimum, case=case
        )
        relevancy = self._relevancy(result.scores.answer_relevancy)
        verdict.record(ragas=result.scores.model_copy(update={"answer_relevancy": relevancy}))
        verdict.calls += result.calls
        if result.unreadable:
            verdict.reasons.append(UNREADABLE_VERDICT)

    def _relevancy(self, cosine: float | None) -> float | None:
        embedder = self._toolkit.embedder.name
        is_known = knows_language(embedder, self._toolkit.language)
        return relevancy_of(cosine, embedder) if is_known and cosine is not None else None

    def score_principles(self, submission: Submission, verdict: Verdict, attempt: int) -> None:
        inputs = {
            "principles": self._constitution.principles,
            "quotes": submission.context,
            "question": submission.question,
            "answer": submission.answer,
            "reference": submission.reference,
        }
        reply = self._toolkit.gateway.chat(
            self._toolkit.prompts.request(
                "critic/review", "critic", inputs, max_tokens=300, schema=Review, attempt=attempt
            )
        )
        verdict.calls.append(reply.call)
        review = reply.parsed
        if not isinstance(review, Review):
            verdict.reasons.append(UNREADABLE_VERDICT)
            return
        principles = {name: getattr(review, name) / 10 for name in self._constitution.principles}
        verdict.record(
            constitution=ConstitutionalScores(**principles),
            concept_coverage=review.concept_coverage / 10,
            agreement=review.agreement / 10,
        )
        verdict.remark = review.fault.strip()
        verdict.question_type, verdict.cognitive_level = review.question_type, review.cognitive_level

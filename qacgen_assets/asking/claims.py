"""Checks an answer one claim at a time, and finds for each the quotes that bear it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.judged_triplets.wording import is_phrase, sentences_of
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.language.numbers import numbers_missing
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier import ACCEPTANCE_POINT, Verifier
from qacgen_resources.verifier.by_critic import CriticVerifier


@dataclass(frozen=True)
class Supported:
    claim: str
    quotes: tuple[Evidence, ...]
    support: float


def supported_claims(draft: Draft, toolkit: Toolkit) -> list[Supported]:
    """Empty unless every claim holds. A quote that bears out none of them is not cited."""
    claims, found = sentences_of(draft.answer, toolkit.language), []
    for claim in claims:
        # A few words assert nothing without their question.
        question = draft.question if len(claims) == 1 and is_phrase(claim) else None
        if not (supported := supported_claim(claim, draft.evidence, toolkit, question)):
            return []
        found.append(supported)
    return found


def supported_claim(
    claim: str, quotes: Sequence[Evidence], toolkit: Toolkit, question: str | None = None
) -> Supported | None:
    """By the best single quote, or else by all of them together."""
    for choices in ([(quote,) for quote in quotes], [tuple(quotes)] * (len(quotes) > 1)):
        scored = [Supported(claim, choice, _support(claim, choice, toolkit, question)) for choice in choices]
        if (best := max(scored, key=lambda each: each.support, default=None)) and best.support >= ACCEPTANCE_POINT:
            return best
    return None


def _support(claim: str, quotes: Sequence[Evidence], toolkit: Toolkit, question: str | None) -> float:
    text = "\n\n".join(evidence.quote for evidence in quotes)
    if numbers_missing(claim, f"{text}\n{question or ''}", toolkit.language):
        return 0.0
    judge: Callable[[Verifier], list[float]] = (
        (lambda by: by.support([(question, claim, text)])) if question else (lambda by: by.entailment([(claim, text)]))
    )
    (score,) = judge(toolkit.verifier)
    if isinstance(toolkit.verifier, CriticVerifier):
        return score if score > ACCEPTANCE_POINT else 0.0  # its "partly" lies on the point
    # The embedded verifier doubts free paraphrase, so where it is unsure the critic's model decides, as for items.
    if (
        toolkit.settings.profile == "thorough"
        and toolkit.settings.profile_settings.gates.support <= score < ACCEPTANCE_POINT
    ):
        (verdict,) = judge(CriticVerifier(toolkit.gateway, toolkit.prompts))
        return verdict if verdict > ACCEPTANCE_POINT else score
    return score

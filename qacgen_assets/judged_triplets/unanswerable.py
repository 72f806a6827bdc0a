"""Checks that a question which is meant to have no answer is on topic, and has none anywhere in the book."""

from collections.abc import Sequence

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import evidence_passages
from qacgen_assets.judged_triplets.answerer import Answerer, Trail
from qacgen_assets.judged_triplets.verdict import Verdict
from qacgen_assets.judged_triplets.wording import share_found
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier.by_critic import UnreadableVerdict

_MIN_SHARE_ON_TOPIC = 0.33
_CHANGED_PASSAGES_READ = 4


def judge_unanswerable(draft: Draft, topic: str, answerer: Answerer, trail: Trail, toolkit: Toolkit) -> Verdict:
    verdict = Verdict()
    asked = phrasing(toolkit.language).without("asks_for_history", draft.question)
    if share_found(asked, f"{topic}\n{draft.quotes}", toolkit.language) < _MIN_SHARE_ON_TOPIC:
        verdict.reasons.append("off_topic")
        return verdict
    limit = toolkit.settings.profile_settings.gates.max_unanswerable_relevance
    # The cheapest look comes first, and each later one is made only if all before it found nothing.
    looks = (
        lambda: toolkit.verifier.answerability([(draft.question, draft.quotes)]),
        lambda: [excerpt.relevance for excerpt in answerer.search(draft.question, trail)],
        lambda: [excerpt.relevance for excerpt in answerer.search(draft.question, trail, wider=True)],
    )
    if any(relevance > limit for look in looks for relevance in look()):
        verdict.reasons.append("answered_by_the_book")
    return verdict


def still_unanswerable(items: Sequence[JudgedItem], changed: Sequence[Chunk], toolkit: Toolkit) -> list[bool | None]:
    """For each item, whether the changed passages nearest to its question also fail to answer it.

    None if the verdict can't be read.
    """
    texts = [passage.text for passage in evidence_passages(changed)]
    if not (items and texts):
        return [True] * len(items)
    limit = toolkit.settings.profile_settings.gates.max_unanswerable_relevance
    similarities = toolkit.embedder.embed([item.question for item in items]) @ toolkit.embedder.embed(texts).T
    verdicts: list[bool | None] = []
    for item, row in zip(items, similarities, strict=True):
        nearest = (-row).argsort(kind="stable")[:_CHANGED_PASSAGES_READ]
        rows = [(item.question, texts[at]) for at in nearest]
        try:
            verdicts.append(max(toolkit.verifier.answerability(rows)) <= limit)
        except UnreadableVerdict:
            verdicts.append(None)  # the reply is cached, so every later run would stop here too
    return verdicts

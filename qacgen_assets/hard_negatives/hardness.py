"""Measures how hard an item is for a retriever, and for a model with no book."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_assets.judged_triplets.calculator import matches_result
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.language.words import content_words
from qacgen_resources.verifier import ACCEPTANCE_POINT

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Hit

_OWN_MODEL_TOKENS = 40
_HOSTED_TOKENS = 150


def word_overlap(subject: Subject) -> float | None:
    item = subject.item
    asked = set(content_words(item.question, item.language))
    return round(len(asked & set(content_words(subject.quotes, item.language))) / len(asked), 3) if asked else None


def evidence_rank(item: JudgedItem, hits: Sequence["Hit"]) -> int | None:
    """Of the first passage of the evidence that the search finds."""
    evidence = {evidence.chunk_id for evidence in item.evidence}
    return next((rank for rank, hit in enumerate(hits, 1) if hit.chunk.id in evidence), None)


def answers_closed_book(subject: Subject) -> bool | None:
    """Null if the model's reply, or the verdict on it, can't be read."""
    item, toolkit = subject.item, subject.toolkit
    tokens = _OWN_MODEL_TOKENS if toolkit.settings.endpoint("answerer").is_own_model else _HOSTED_TOKENS
    request = toolkit.prompts.request(
        "negatives/closed_book", "answerer", {"question": item.question}, max_tokens=tokens, temperature=0.0
    )
    reply = toolkit.gateway.chat(request)
    subject.calls.append(reply.call)
    if reply.failure not in (None, "cut") or not reply.text:
        return None
    if item.expression:
        return matches_result(item.expression, reply.text, item.language)
    # A reply that repeats the question's words is well supported, and says nothing.
    asked = set(content_words(item.question, item.language))
    told, said = (set(content_words(text, item.language)) - asked for text in (item.answer, reply.text))
    if told and not said:
        return False
    score = judged(toolkit.verifier.support, (item.question, reply.text, " ".join(subject.passages)))
    return None if score is None else score >= ACCEPTANCE_POINT

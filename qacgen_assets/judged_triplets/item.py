"""Makes the row of a settled item, labelled by what its question really asks."""

from collections.abc import Sequence
from datetime import UTC, datetime

from qacgen_assets.candidate_questions.labels import expected_difficulty, fitting_level, type_by_wording
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets.bloom import bloom_level
from qacgen_assets.judged_triplets.examination import Outcome
from qacgen_assets.judged_triplets.identity import item_id
from qacgen_assets.judged_triplets.verdict import status_of
from qacgen_assets.judged_triplets.wording import is_phrase
from qacgen_resources.lake.rows.items import Attempt, JudgedItem, QuestionType
from qacgen_resources.toolkit import Toolkit


def judged_item(
    slot: Slot, outcome: Outcome, attempts: Sequence[Attempt], scored_by: str, toolkit: Toolkit
) -> JudgedItem:
    item, verdict, book = outcome.item, outcome.verdict, slot.passage.book
    status = status_of(verdict.reasons)
    question_type = _question_type(slot, outcome, toolkit.language)
    level = fitting_level(question_type, verdict.cognitive_level or bloom_level(item.question, toolkit.language))
    # A capable model may ask about only one of the slot's places.
    places = len(slot.runs) if toolkit.settings.profile == "lean" else min(len(slot.runs), len(item.evidence))
    # Several slots can fail on the same evidence with the same words, or with none.
    place = () if status == "accepted" else (slot.passage.chapter_key, slot.id)
    return JudgedItem(
        id=item_id(book, item.evidence, "open", item.question, *place),
        book=book,
        chapter_key=slot.passage.chapter_key,
        slot=slot.id,
        language=toolkit.language,
        status=status,
        reasons=tuple(verdict.reasons),
        question=item.question,
        answer=item.answer,
        expression=item.expression,
        answerable=question_type != "unanswerable",
        question_type=question_type,
        difficulty=expected_difficulty(question_type, level, places),
        cognitive_level=level,
        evidence=item.evidence,
        scores=verdict.scores,
        attempts=tuple(attempts),
        model=toolkit.settings.endpoint("generator").model,
        profile=toolkit.settings.profile,
        scored_by=scored_by,
        generated_at=datetime.now(UTC).isoformat(timespec="seconds"),
        generation_time_seconds=round(sum(call.seconds for attempt in attempts for call in attempt.calls), 2),
    )


def _question_type(slot: Slot, outcome: Outcome, language: str) -> QuestionType:
    if slot.question_type == "unanswerable":
        return "unanswerable"
    if outcome.item.expression:
        return "calculation"
    if outcome.joins_passages:
        return "multi_hop"
    # Only a recomputed item is a calculation, whatever the critic's model calls it.
    if outcome.verdict.question_type and outcome.verdict.question_type != "calculation":
        return outcome.verdict.question_type
    by_wording = type_by_wording(outcome.item.question, language)
    # Whatever its wording, a question that a few words answer asks for a fact.
    return "factoid" if slot.question_type == "factoid" and is_phrase(outcome.item.answer) else by_wording

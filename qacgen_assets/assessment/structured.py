"""Structured items: four questions on one section that climb in level, each judged by itself, and then a scenario."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qacgen_assets.assessment.identity import exam_item_id
from qacgen_assets.assessment.parts import as_questions, set_aside, weakest, with_parts
from qacgen_assets.assessment.scenario import scenario_attempts
from qacgen_assets.assessment.steering import steered
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.judged_triplets.judging import judge_chapter
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT
from qacgen_resources.lake.rows.items import CognitiveLevel, JudgedItem, JudgedPart, QuestionType
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

PART_WITHOUT_ITEM = "other_parts_missing"
_TRIES_PER_PART = 5
_LADDERS_PER_ITEM = 3
_WHOLE_CHAPTER = ""


@dataclass(frozen=True)
class _Rung:
    levels: tuple[CognitiveLevel, ...]
    types: tuple[QuestionType, ...]
    """Those that usually come out at these levels."""


_LADDER = (
    _Rung(("remember",), ("definition", "factoid")),
    _Rung(("understand",), ("reasoning", "comparison")),
    _Rung(("apply",), ("application", "calculation")),
    _Rung(("analyze", "evaluate", "create"), ("analysis", "multi_hop")),
)
# The scarcest first, so that little is spent on a section that lacks it.
_WRITING_ORDER = (2, 3, 1, 0)


def structured_items(
    chunks: Sequence[Chunk], wanted: int, kept: Sequence[JudgedItem], toolkit: Toolkit, elsewhere: Sequence[str]
) -> Iterator[JudgedItem]:
    """New rows: up to `wanted` accepted structured items, and every draft that failed on the way."""
    if wanted <= 0:
        return
    items, supply = list(kept), _supply(chunks, toolkit)
    section_of = {chunk.id: chunk.parent_id or _WHOLE_CHAPTER for chunk in chunks}
    tried = Counter(section_of.get(item.evidence[0].chunk_id, "") for item in kept if item.parts)
    for _ in range(wanted * _LADDERS_PER_ITEM):
        left = [scope for scope in supply if supply[scope] > tried[scope]]
        if not (wanted and left):
            return
        # A whole chapter hangs together less well than a section, so it comes when the sections have had their turn.
        scope = min(left, key=lambda scope: (tried[scope], scope == _WHOLE_CHAPTER, -supply[scope]))
        tried[scope] += 1
        within = [
            c if scope in (_WHOLE_CHAPTER, c.parent_id) else c.model_copy(update={"is_evidence": False}) for c in chunks
        ]
        for item in _climb(within, items, toolkit, elsewhere):
            items.append(item)
            wanted -= item.status == "accepted"
            yield item


def _supply(chunks: Sequence[Chunk], toolkit: Toolkit) -> dict[str, int]:
    """For each section, and for the chapter: how many slots its scarcest rung has."""
    every_type = {name: 1 for rung in _LADDER for name in rung.types}
    slots = Plan(chunks, 1, toolkit.language, steered(toolkit, type_shares=every_type).settings).slots.values()
    counts = Counter(
        (scope, rung)
        for slot in slots
        for rung in _LADDER
        if slot.question_type in rung.types and slot.level in rung.levels
        for scope in {slot.section, _WHOLE_CHAPTER}
    )
    return {scope: min(counts[scope, rung] for rung in _LADDER) for scope in sorted({scope for scope, _ in counts})}


def _climb(
    chunks: Sequence[Chunk], items: Sequence[JudgedItem], toolkit: Toolkit, elsewhere: Sequence[str]
) -> list[JudgedItem]:
    """One try at an item. The parts of a whole one are in it, and are not rows of their own."""
    parts: dict[_Rung, JudgedItem] = {}
    failed: list[JudgedItem] = []
    for rung in (_LADDER[place] for place in _WRITING_ORDER):
        tries = len(failed) + _TRIES_PER_PART
        while rung not in parts and len(failed) < tries:
            new = _one_question(chunks, as_questions([*items, *failed, *parts.values()]), rung, toolkit, elsewhere)
            for item in new:
                # A question is labelled by what it asks, so it may turn out to fit another rung.
                fits = next(each for each in _LADDER if item.cognitive_level in each.levels)
                if item.status == "accepted" and fits not in parts:
                    parts[fits] = item
                else:
                    failed.append(set_aside(item, PART_WITHOUT_ITEM) if item.status == "accepted" else item)
            if not new:
                break
        if rung not in parts:
            return failed + [set_aside(item, PART_WITHOUT_ITEM) for item in parts.values()]
    return [*failed, _joined([parts[rung] for rung in _LADDER], chunks, toolkit)]


def _one_question(
    chunks: Sequence[Chunk], known: Sequence[JudgedItem], rung: _Rung, toolkit: Toolkit, elsewhere: Sequence[str]
) -> list[JudgedItem]:
    """Drafts for the rung, of which the last may be accepted."""
    accepted = [item for item in known if item.status == "accepted"]
    count = len(accepted) + 1
    # The agents' bound on tries counts every row that they are shown.
    slots_per_item = -(-(len(known) + 1) // count)
    aimed = steered(toolkit, type_shares=dict.fromkeys(rung.types, 1), max_type_share=1, slots_per_item=slots_per_item)
    return judge_chapter(chunks, [], count, known, aimed, elsewhere=elsewhere)[len(known) :]


def _joined(questions: Sequence[JudgedItem], chunks: Sequence[Chunk], toolkit: Toolkit) -> JudgedItem:
    parts = [
        JudgedPart(**{name: value for name, value in question if name in JudgedPart.model_fields}, marks=marks)
        for question, marks in zip(questions, toolkit.settings.agents.assessment.marks, strict=True)
    ]
    scores = weakest([question.scores for question in questions])
    item = with_parts(questions[-1], parts).model_copy(
        update={"format": "structured", "expression": None, "difficulty": "advanced", "scores": scores}
    )
    written = scenario_attempts(item, chunks, toolkit)
    attempts = [*(attempt for question in questions for attempt in question.attempts), *written]
    reasons = written[-1].reasons
    return item.model_copy(
        update={
            "id": exam_item_id(item, "structured"),
            "stimulus": written[-1].answer,
            "status": "unscored" if UNREADABLE_VERDICT in reasons else "rejected" if reasons else "accepted",
            "reasons": reasons,
            "attempts": tuple(attempt.model_copy(update={"number": at}) for at, attempt in enumerate(attempts, 1)),
            "generation_time_seconds": round(sum(call.seconds for each in attempts for call in each.calls), 2),
        }
    )

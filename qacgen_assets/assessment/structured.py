"""Structured items: four questions on one topic that climb in level, each judged by itself, and then a scenario."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from qacgen_assets.assessment.clashes import checked_beside
from qacgen_assets.assessment.ladder import RUNG_OF, RUNGS, slots_by_rung
from qacgen_assets.assessment.parts import as_questions, set_aside, weakest, with_parts
from qacgen_assets.assessment.scenario import CASE, scenario_attempts
from qacgen_assets.candidate_questions.duplicates import question_memory
from qacgen_assets.candidate_questions.generator import Generator
from qacgen_assets.candidate_questions.sentences import overlap
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets.examination import Examiner
from qacgen_assets.judged_triplets.identity import item_id
from qacgen_assets.judged_triplets.item import judged_item
from qacgen_assets.judged_triplets.reflexion import RepairLoop
from qacgen_assets.judged_triplets.verdict import status_of
from qacgen_resources.lake.rows.items import JudgedItem, JudgedPart
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

PART_WITHOUT_ITEM = "other_parts_missing"
# The case gives the topic. Then the scarcest, so that little is spent on a ladder that can't be finished.
_WRITING_ORDER = (CASE, 3, 1, 0)
_SAME_SECTION_WORTH, _SHARED_WORD_WORTH, _MOST_SHARED_WORDS = 0.5, 0.1, 4
_MERIT_WORTH_IF_THOROUGH = 0.25


def structured_items(
    chunks: Sequence[Chunk], wanted: int, kept: Sequence[JudgedItem], toolkit: Toolkit, elsewhere: Sequence[str]
) -> Iterator[JudgedItem]:
    """New rows: up to `wanted` accepted structured items, and every draft that failed on the way."""
    if wanted <= 0 or not chunks:
        return
    writer = _Writer(chunks, kept, toolkit, elsewhere)
    for _ in range(2 * wanted):
        rows = writer.climb() if wanted else []
        wanted -= sum(row.status == "accepted" for row in rows)
        yield from rows


class _Writer:
    def __init__(
        self, chunks: Sequence[Chunk], kept: Sequence[JudgedItem], toolkit: Toolkit, elsewhere: Sequence[str]
    ) -> None:
        self._chunks = chunks
        self._toolkit = toolkit
        self._slots = slots_by_rung(chunks, toolkit.language, toolkit.settings, toolkit.steering)
        self._known = as_questions(kept)
        self._memory = question_memory(toolkit, elsewhere, self._known)
        self._examiner = Examiner(chunks, self._memory, toolkit)
        self._loop = RepairLoop(self._examiner, toolkit)

    def climb(self) -> list[JudgedItem]:
        """One try at an item. The parts of a whole one are in it, and are not rows of their own."""
        parts: dict[int, JudgedItem] = {}
        failed: list[JudgedItem] = []
        topic: Slot | None = None
        for rung in _WRITING_ORDER if all(self._unused(rung) for rung in RUNGS) else ():
            for _ in range(self._toolkit.settings.agents.generator.slots_per_item):
                if rung in parts or not (slots := self._unused(rung)):
                    break
                slot = max(slots, key=partial(self._fit, topic)) if topic else slots[0]
                question = self._as_a_part(self._question(slot, list(parts.values())), parts)
                if question.status == "accepted":
                    parts[RUNG_OF[question.cognitive_level]] = question
                    topic = topic or slot
                else:
                    failed.append(question)
            if rung not in parts:
                return failed + [set_aside(question, PART_WITHOUT_ITEM) for question in parts.values()]
        return [*failed, _joined([parts[rung] for rung in RUNGS], self._chunks, self._toolkit)] if parts else []

    def _as_a_part(self, question: JudgedItem, parts: Mapping[int, JudgedItem]) -> JudgedItem:
        if question.status != "accepted":
            return question
        # A question is labelled by what it asks, so it may turn out to fit another rung.
        if RUNG_OF[question.cognitive_level] in parts:
            return set_aside(question, PART_WITHOUT_ITEM)
        return checked_beside(question, list(parts.values()), self._toolkit)

    def _unused(self, rung: int) -> list[Slot]:
        tried = {item.slot for item in self._known}
        used = [
            quote for item in self._known if item.status == "accepted" and item.answerable for quote in item.evidence
        ]
        return [
            slot
            for slot in self._slots[rung]
            if slot.id not in tried and not any(overlap(own, quote) for own in slot.evidence for quote in used)
        ]

    def _fit(self, topic: Slot, slot: Slot) -> float:
        own, theirs = (set(content_words(each.evidence[0].quote, self._toolkit.language)) for each in (slot, topic))
        shared = min(len(own & theirs), _MOST_SHARED_WORDS)
        # A capable model needs no cue in the wording, which is most of what merit measures.
        merit = slot.merit * (1 if self._toolkit.settings.profile == "lean" else _MERIT_WORTH_IF_THOROUGH)
        return merit + _SAME_SECTION_WORTH * (slot.section == topic.section) + _SHARED_WORD_WORTH * shared

    def _question(self, slot: Slot, other_parts: Sequence[JudgedItem]) -> JudgedItem:
        generator = Generator(self._chunks, self._toolkit, self._known, other_parts=other_parts)
        outcome, attempts = self._loop.settle(generator.draft(slot), slot, generator)
        item = judged_item(slot, outcome, attempts, self._examiner.critic.name, self._toolkit)
        if item.status == "accepted":
            self._memory.add(item.question, answer=item.answer)
        self._known.append(item)
        return item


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
            "id": item_id(item.book, item.evidence, "structured", item.question),
            "stimulus": written[-1].answer,
            "status": status_of(reasons),
            "reasons": reasons,
            "attempts": tuple(attempt.model_copy(update={"number": at}) for at, attempt in enumerate(attempts, 1)),
            "generation_time_seconds": round(sum(call.seconds for each in attempts for call in each.calls), 2),
        }
    )

"""Judges a chapter's candidates, and draws spare slots until it has its count or its tries run out."""

from collections.abc import Callable, Sequence
from functools import partial

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.duplicates import QuestionMemory, question_memory
from qacgen_assets.candidate_questions.generator import Generator
from qacgen_assets.candidate_questions.labels import types_of
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.steering import admits
from qacgen_assets.choices import with_values
from qacgen_assets.judged_triplets.examination import Examiner
from qacgen_assets.judged_triplets.item import judged_item
from qacgen_assets.judged_triplets.reflexion import RepairLoop
from qacgen_assets.judged_triplets.verdict import NOT_AS_REQUESTED
from qacgen_resources.lake.rows.items import Candidate, JudgedItem
from qacgen_resources.lake.rows.steering import Steering
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.turns import in_line


def judge_chapter(
    chunks: Sequence[Chunk],
    candidates: Sequence[Candidate],
    count: int,
    kept: Sequence[JudgedItem],
    toolkit: Toolkit,
    *,
    elsewhere: Callable[[], Sequence[str]] = tuple,
    on_item: Callable[[JudgedItem], None] | None = None,
) -> list[JudgedItem]:
    """The kept items and the new ones, accepted or not; at most `count` are accepted.

    `elsewhere` gives the questions of the book's other chapters, which must not be asked again. It is called anew
    after each wave, so that what other chapters asked first is replaced along with the wave's rejects.
    """
    items = list(kept)
    tries = count * toolkit.settings.agents.generator.slots_per_item
    if not chunks or _accepted(items) >= count or len(items) >= tries:
        return items
    plan = Plan(chunks, count, toolkit.language, toolkit.settings, toolkit.steering)
    judged_slots = {item.slot for item in kept}
    waiting = [each for each in candidates if each.slot in plan.slots and each.slot not in judged_slots]
    memory = question_memory(toolkit, elsewhere(), kept)
    examiner = Examiner(chunks, memory, toolkit)
    loop = RepairLoop(examiner, toolkit)

    def settle(generator: Generator, job: tuple[Slot, Draft | None]) -> JudgedItem:
        slot, draft = job
        outcome, attempts = loop.settle(draft or generator.draft(slot), slot, generator)
        return judged_item(slot, outcome, attempts, examiner.critic.name, toolkit)

    # The memory and the plan move on only between waves, so the items don't depend on which reply came first.
    while (size := min(count - _accepted(items), tries - len(items), toolkit.gateway.concurrency("generator"))) > 0:
        wave: list[tuple[Slot, Draft | None]] = [(plan.slots[each.slot], _draft(each)) for each in waiting[:size]]
        waiting = waiting[size:]
        wave = wave or [(slot, None) for slot in plan.next_slots(size, items)]
        if not wave:
            break
        generator = Generator(chunks, toolkit, items, has_spare_slots=plan.has_evidence_to_spare)
        with in_line(setbacks=sum(len(item.attempts) - (item.status == "accepted") for item in items)):
            settled = concurrently(partial(settle, generator), wave, size)
        memory.add_asked(elsewhere())
        for item in settled:
            items.append(_remembered(_as_requested(item, toolkit.steering), memory))
            if on_item:
                on_item(items[-1])
    return items


def with_tries_per_item(toolkit: Toolkit, tries: int) -> Toolkit:
    """With at least so many."""
    if tries <= toolkit.settings.agents.generator.slots_per_item:
        return toolkit
    return toolkit.steered(settings=with_values(toolkit.settings, {"agents.generator.slots_per_item": tries}))


def _accepted(items: Sequence[JudgedItem]) -> int:
    return sum(item.status == "accepted" for item in items)


def _draft(candidate: Candidate) -> Draft:
    return Draft(candidate.question, candidate.answer, candidate.evidence, candidate.calls, candidate.expression)


def _as_requested(item: JudgedItem, steering: Steering) -> JudgedItem:
    """An item is labelled by what was written, which need not be what its slot asked for."""
    if item.status != "accepted" or admits(steering, types_of(item), item.cognitive_level, item.difficulty):
        return item
    return _rejected(item, NOT_AS_REQUESTED)


def _rejected(item: JudgedItem, reason: str) -> JudgedItem:
    return item.model_copy(update={"id": f"{item.book}-{item.slot[:12]}", "status": "rejected", "reasons": (reason,)})


def _remembered(item: JudgedItem, memory: QuestionMemory) -> JudgedItem:
    """Only now is the answer known, and the rest of the wave; the later of two items that are alike is rejected."""
    if item.status != "accepted":
        return item
    answer = item.answer if item.answerable else ""
    if memory.repeated(item.question, answer):
        return _rejected(item, "duplicate")
    memory.add(item.question, answer=answer)
    return item

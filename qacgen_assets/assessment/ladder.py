"""The four levels that a structured item climbs, and the evidence that a chapter has for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.steering import UNSTEERED
from qacgen_assets.choices import with_values
from qacgen_assets.hard_negatives.statements import BECAUSE, stands_alone, without_tail
from qacgen_resources.lake.rows.items import CognitiveLevel
from qacgen_resources.lake.rows.steering import Steering
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.settings import Settings

RUNGS = range(4)
RUNG_OF: dict[CognitiveLevel, int] = {
    "remember": 0,
    "understand": 1,
    "apply": 2,
    "analyze": 3,
    "evaluate": 3,
    "create": 3,
}
_LEAST_CASE_WORDS = 4


def slots_by_rung(
    chunks: Sequence[Chunk], language: str, settings: Settings, steering: Steering = UNSTEERED
) -> list[list[Slot]]:
    """Best first. The shares of open items don't bar a type here, since a ladder can't do without a rung."""
    shares = {name: int(name != "unanswerable") for name in settings.agents.generator.type_shares}
    place = Steering(passages=steering.passages, topic=steering.topic)
    plan = Plan(chunks, 1, language, with_values(settings, {"agents.generator.type_shares": shares}), place)
    slots = sorted(plan.slots.values(), key=lambda slot: (-plan.on_topic(slot), -slot.merit))
    if settings.profile == "lean":
        slots += _cases_from_reasons(slots, language)
    else:
        # The critic's model takes a question that only joins two statements for understanding, not for analysis.
        slots = [slot for slot in slots if not (slot.level == "analyze" and slot.question_type != "analysis")]
    return [[slot for slot in slots if RUNG_OF[slot.level] == rung] for rung in RUNGS]


def _cases_from_reasons(slots: Sequence[Slot], language: str) -> list[Slot]:
    return [case for slot in slots if slot.question_type == "reasoning" for case in _as_case(slot, language)]


def _as_case(slot: Slot, language: str) -> Iterator[Slot]:
    """Many chapters state no rule with "if". But where X is so because of Y, one can suppose Y and ask what follows."""
    link = BECAUSE.match(slot.point.lstrip(", "))
    cause = without_tail(link.string[link.end() :]) if link else ""
    if slot.focus and len(cause.split()) >= _LEAST_CASE_WORDS and stands_alone("reason", cause, language):
        yield replace(slot, question_type="application", level="apply", prompt="", focus=cause, point=slot.focus)

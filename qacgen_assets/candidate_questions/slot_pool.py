"""All the slots that a chapter's plan may choose from."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache

from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.candidate_questions.labels import LEVELS_OF_TYPE, expected_difficulty
from qacgen_assets.candidate_questions.open_slots import KINDS, Kinds, open_slots
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import split_sentences
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.steering import admits
from qacgen_resources.lake.rows.steering import Pair, Steering
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.settings import Settings

_TYPES_WITHOUT_CUES = ("factoid", "analysis", "unanswerable")  # what lean can ask of any sentence
_TYPES_WITH_EVIDENCE_OF_THEIR_OWN = ("calculation", "multi_hop")

# Drafting, judging and each format plan the same chapter, and many chapters run at once.
_cued_slots = lru_cache(maxsize=64)(find_slots)
_open_slots = lru_cache(maxsize=64)(open_slots)
# So that the first chapter can send its requests while the others are planned.
_one_at_a_time = threading.Lock()


def slot_pool(chunks: Sequence[Chunk], language: str, settings: Settings, steering: Steering) -> dict[str, Slot]:
    """By id."""
    with _one_at_a_time:
        slots = _all_slots(tuple(chunks), language, settings, steering)
    pool: dict[str, Slot] = {}
    for slot in slots:
        if settings.agents.generator.type_shares.get(slot.question_type) and _is_asked_for(slot, steering):
            pool.setdefault(slot.id, slot)
    return pool


def _all_slots(chapter: tuple[Chunk, ...], language: str, settings: Settings, steering: Steering) -> list[Slot]:
    slots = [*_cued_slots(chapter, language), *_pair_slots(steering.pairs, settings, language)]
    slots = [slot for slot in slots if slot.merit >= settings.agents.generator.min_merit]
    if settings.profile == "thorough":
        slots += _open_slots(chapter, language, _kinds_for(steering))
    elif not phrasing(language).knows("gives_reason"):
        slots += [slot for slot in _open_slots(chapter, language) if slot.question_type in _TYPES_WITHOUT_CUES]
    return slots


def _is_asked_for(slot: Slot, steering: Steering) -> bool:
    is_in_place = not steering.passages or any(run[0].chunk.id in steering.passages for run in slot.runs)
    return is_in_place and admits(steering, slot.types, slot.level, slot.difficulty)


def _kinds_for(steering: Steering) -> Kinds:
    """Each sentence is offered for a few kinds of question only, so those must be kinds that are wanted."""
    if not (steering.types or steering.levels or steering.difficulties):
        return KINDS
    return tuple(
        (name, level)
        for name, levels in LEVELS_OF_TYPE.items()
        for level in levels
        if name not in _TYPES_WITH_EVIDENCE_OF_THEIR_OWN
        and admits(steering, {name}, level, expected_difficulty(name, level, 1))
    )


def _pair_slots(pairs: Sequence[Pair], settings: Settings, language: str) -> Iterator[Slot]:
    """A small model can fill a frame with two terms, but it can't reason from one passage to another."""
    for pair in pairs:
        runs = tuple(
            tuple(each for each in split_sentences(passage, language) if quote.start <= each.start < quote.end)
            for passage, quote in zip(pair.passages, pair.evidence, strict=True)
        )
        if pair.kind == "siblings":
            yield Slot("multi_hop", "analyze", runs, pair.merit, pair.terms, prompt="two_terms", is_long=True)
        elif settings.profile == "thorough":
            yield Slot("multi_hop", "analyze", runs, pair.merit, is_long=True)

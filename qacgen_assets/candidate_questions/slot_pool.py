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

# So that the first chapter can send its requests while the others are planned.
_one_at_a_time = threading.Lock()


def slot_pool(chunks: Sequence[Chunk], language: str, settings: Settings, steering: Steering) -> dict[str, Slot]:
    """By id."""
    generator = settings.agents.generator
    if settings.profile == "thorough":
        cued, uncued = _chapter_slots(tuple(chunks), language, _kinds_for(steering))
    else:
        cued, uncued = _chapter_slots(
            tuple(chunks), language, None if phrasing(language).knows("gives_reason") else KINDS
        )
        uncued = [slot for slot in uncued if slot.question_type in _TYPES_WITHOUT_CUES]
    if settings.profile == "thorough" or not settings.endpoint("generator").is_own_model:
        cued = [slot for slot in cued if not slot.hidden_term]  # only a grammar turns a definition round
    cued = [*cued, *_pair_slots(steering.pairs, settings, language)]
    pool: dict[str, Slot] = {}
    for slot in [*(slot for slot in cued if slot.merit >= generator.min_merit), *uncued]:
        if generator.type_shares.get(slot.question_type) and _is_asked_for(slot, steering):
            pool.setdefault(slot.id, slot)
    return pool


@lru_cache(maxsize=64)
def _chapter_slots(chapter: tuple[Chunk, ...], language: str, kinds: Kinds | None) -> tuple[list[Slot], list[Slot]]:
    """With a cue in the wording, and without. Remembered, since drafting, judging and each format plan the chapter."""
    with _one_at_a_time:
        return find_slots(chapter, language), [] if kinds is None else open_slots(chapter, language, kinds)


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

"""The plan: which slot comes next, so that items spread over sections, types, levels and difficulties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.candidate_questions.labels import expected_difficulty
from qacgen_assets.candidate_questions.open_slots import open_slots
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import evidence_passages, overlap, split_sentences
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, Evidence, JudgedItem, QuestionType
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.settings import Settings

Label = TypeVar("Label")

_TRIES_FOR_A_BARE_SECTION = 4
_FAIR_MERIT = 0.45
_TYPES_WITHOUT_CUES = ("factoid", "analysis", "unanswerable")  # what lean can ask of any sentence
_MAX_PULL = 0.15  # however wanted a label is, it does not make poor evidence good
_PULL_OF_DEPTH = 0.3
_SENTENCES_PER_ITEM = 2.5


def capacity(chunks: Sequence[Chunk], language: str) -> int:
    """About how many items the chapter can carry."""
    passages = evidence_passages(chunks)
    usable = sum(sentence.is_general for passage in passages for sentence in split_sentences(passage, language))
    return max(round(usable / _SENTENCES_PER_ITEM), min(usable, 1))


class Plan:
    """A pure function of the chapter and the verdicts so far, so a resumed run asks for the same replies."""

    def __init__(self, chunks: Sequence[Chunk], count: int, language: str, settings: Settings) -> None:
        self._count = count
        self._settings = settings.agents.generator
        self._section_of = {chunk.id: chunk.parent_id or "" for chunk in chunks}
        slots = [slot for slot in find_slots(chunks, language) if slot.merit >= self._settings.min_merit]
        if settings.profile == "thorough":
            slots += open_slots(chunks, language)
        elif not phrasing(language).knows("gives_reason"):
            slots += [slot for slot in open_slots(chunks, language) if slot.question_type in _TYPES_WITHOUT_CUES]
        self.slots: dict[str, Slot] = {}
        for slot in slots:
            if self._settings.type_shares.get(slot.question_type):
                self.slots.setdefault(slot.id, slot)

    def next_slots(self, wanted: int, judged: Sequence[JudgedItem]) -> list[Slot]:
        """Fewer than `wanted` when the chapter's evidence runs out."""
        tally = _Tally()
        for item in judged:
            section = self._section_of.get(item.evidence[0].chunk_id, "") if item.evidence else ""
            if item.status == "accepted":
                tally.take(section, item.question_type, item.cognitive_level, item.difficulty, item.evidence)
                tally.long_answers += len(sentence_spans(item.answer, item.language)) > 1
            else:
                tally.fail(section, self.slots.get(item.slot))
        tried = {item.slot for item in judged}
        left = [slot for slot in self.slots.values() if slot.id not in tried]
        chosen: list[Slot] = []
        while len(chosen) < wanted and (left := [slot for slot in left if self._is_open(slot, tally)]):
            best = max(left, key=lambda slot: self._priority(slot, tally))
            left = [slot for slot in left if slot is not best]
            chosen.append(best)
            tally.take(best.section, best.question_type, best.level, _difficulty(best), best.evidence)
            tally.long_answers += best.is_long
        return chosen

    def _is_open(self, slot: Slot, tally: "_Tally") -> bool:
        """Unanswerable questions are easy to come by, so they never take over the share of other types."""
        shares = self._settings.type_shares
        if slot.question_type == "unanswerable":
            quota = round(self._count * shares["unanswerable"] / sum(shares.values()))
            if tally.types["unanswerable"] >= quota:
                return False
        return not tally.has_asked_of(slot)

    def _priority(self, slot: Slot, tally: "_Tally") -> tuple[bool, bool, bool, float]:
        settings = self._settings
        is_within_share = tally.types[slot.question_type] + 1 <= max(settings.max_type_share * self._count, 1)
        opens_section = (
            not tally.sections[slot.section]
            and tally.failed_sections[slot.section] < _TRIES_FOR_A_BARE_SECTION
            and slot.question_type != "unanswerable"
        )
        crowding = (
            0.8 * _crowding(slot.question_type, tally.types, settings.type_shares)
            + 0.15 * _crowding(slot.level, tally.levels, settings.level_shares)
            + 0.1 * _crowding(_difficulty(slot), tally.difficulties, settings.difficulty_shares)
            + 0.2 * tally.sections[slot.section] / max(tally.sections.total(), 1)
            + 0.04 * len(tally.evidence.get(slot.passage.id, ()))
        )
        setbacks = 0.25 * tally.failures_on(slot) + 0.1 * tally.failure_odds(slot.question_type)
        lacks_depth = tally.long_answers < settings.long_answer_share * (tally.types.total() + 1)
        pull = _PULL_OF_DEPTH * (lacks_depth and slot.is_long)
        is_fair = slot.merit + pull / 2 >= _FAIR_MERIT
        return is_within_share, opens_section, is_fair, slot.merit + pull - crowding - setbacks


class _Tally:
    """What has been accepted or is under way, and what has failed."""

    def __init__(self) -> None:
        self.sections: Counter[str] = Counter()
        self.types: Counter[QuestionType] = Counter()
        self.levels: Counter[CognitiveLevel] = Counter()
        self.difficulties: Counter[Difficulty] = Counter()
        self.evidence: dict[str, list[tuple[QuestionType, Evidence]]] = {}
        self.long_answers = 0
        self.failed_sections: Counter[str] = Counter()
        self._failed_types: Counter[QuestionType] = Counter()
        self._failed_evidence: dict[str, list[Evidence]] = {}

    def take(
        self,
        section: str,
        question_type: QuestionType,
        level: CognitiveLevel,
        difficulty: Difficulty,
        evidence: Sequence[Evidence],
    ) -> None:
        self.sections[section] += question_type != "unanswerable"
        self.types[question_type] += 1
        self.levels[level] += 1
        self.difficulties[difficulty] += 1
        for quote in evidence:
            self.evidence.setdefault(quote.chunk_id, []).append((question_type, quote))

    def fail(self, section: str, slot: Slot | None) -> None:
        self.failed_sections[section] += 1
        if slot:
            self._failed_types[slot.question_type] += 1
            self._failed_evidence.setdefault(slot.passage.id, []).append(slot.evidence[0])

    def has_asked_of(self, slot: Slot) -> bool:
        """Whether its sentences already answer a question; a second one would mostly be the first in other words."""
        is_unanswerable = slot.question_type == "unanswerable"
        return all(
            any(
                overlap(own, quote) and (question_type == "unanswerable") == is_unanswerable
                for question_type, quote in self.evidence.get(own.chunk_id, ())
            )
            for own in slot.evidence
        )

    def failures_on(self, slot: Slot) -> int:
        return sum(overlap(slot.evidence[0], quote) for quote in self._failed_evidence.get(slot.passage.id, ()))

    def failure_odds(self, question_type: QuestionType) -> float:
        return self._failed_types[question_type] / (self.types[question_type] + 1)


def _difficulty(slot: Slot) -> Difficulty:
    return expected_difficulty(slot.question_type, slot.level, len(slot.runs))


def _crowding(label: Label, counts: Counter[Label], shares: Mapping[Label, float]) -> float:
    """How far one more would put the label over its share, scaled so that a rare label fills up sooner."""
    share = max(shares.get(label, 0) / (sum(shares.values()) or 1), 0.01)
    return max(((counts[label] + 0.5) / (counts.total() + 4) - share) / share**0.5, -_MAX_PULL)

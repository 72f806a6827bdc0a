"""The plan: which slot comes next, so that items spread over sections, types, levels and difficulties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from typing import TypeVar

from qacgen_assets.candidate_questions.sentences import evidence_passages, overlap, split_sentences
from qacgen_assets.candidate_questions.slot_pool import slot_pool
from qacgen_assets.candidate_questions.slots import DOUBT, Slot
from qacgen_assets.candidate_questions.steering import UNSTEERED, claim, seats_by_lot
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, Evidence, JudgedItem, QuestionType
from qacgen_resources.lake.rows.steering import Steering
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words
from qacgen_resources.settings import Settings

Label = TypeVar("Label")

_TRIES_FOR_A_BARE_SECTION = 4
_TRIES_FOR_AN_UNANSWERABLE = 3
_AMPLE_PLACES_PER_ITEM = 3
_LEAST_CLAIM_TO_A_SEAT = 1 / 3  # with less, one unanswerable item would be too much of a small chapter
_FAIR_MERIT = 0.45
_MAX_PULL = 0.15  # however wanted a label is, it does not make poor evidence good
_PULL_OF_DEPTH = 0.3
_PULL_OF_A_PAIR = 0.3
_SENTENCES_PER_ITEM = 2.5


def capacity(chunks: Sequence[Chunk], language: str) -> int:
    """About how many items the chapter can carry."""
    passages = evidence_passages(chunks)
    usable = sum(sentence.is_general for passage in passages for sentence in split_sentences(passage, language))
    return max(round(usable / _SENTENCES_PER_ITEM), min(usable, 1))


class Plan:
    """A pure function of the chapter and the verdicts so far, so a resumed run asks for the same replies."""

    def __init__(
        self, chunks: Sequence[Chunk], count: int, language: str, settings: Settings, steering: Steering = UNSTEERED
    ) -> None:
        self._count = count
        self._language = language
        self._settings = settings.agents.generator
        self._is_lean = settings.profile == "lean"
        self._steering = steering
        self._section_of = {chunk.id: chunk.parent_id or "" for chunk in chunks}
        self._lot = chunks[0].chapter_key if chunks else ""
        self._topic = set(content_words(steering.topic, language))
        self._unanswerable_quota = self._seats_of_the_unanswerable()
        self.slots = slot_pool(chunks, language, settings, steering)
        self._terms_of = {
            slot.id: {tuple(content_words(term, language)) or (term,) for term in slot.explained_terms}
            for slot in self.slots.values()
            if slot.explained_terms
        }
        self._type_seats = self._seats_in_the_users_mix()
        self._sections = {slot.section for slot in self.slots.values()}
        self._sections_with_fair_evidence = {slot.section for slot in self.slots.values() if not self._is_poor(slot)}

    @cached_property
    def has_evidence_to_spare(self) -> bool:
        """Whether each slot that fails can be replaced by a good one. Under weights or a mix, not just any will do."""
        if self._steering.section_weights or self._type_seats:
            return False
        places = {slot.evidence[0] for slot in self.slots.values() if slot.merit >= _FAIR_MERIT}
        return min(len(places) / max(self._count, 1), self._settings.slots_per_item) >= _AMPLE_PLACES_PER_ITEM

    def on_topic(self, slot: Slot) -> float:
        """The share of the topic's words in its evidence, or half of their share in its headings."""
        if not self._topic:
            return 0.0
        said = {word for run in slot.runs for sentence in run for word in sentence.words}
        headed = set(content_words(slot.topic, self._language))
        return max(len(self._topic & said), len(self._topic & headed) / 2) / len(self._topic)

    def next_slots(self, wanted: int, judged: Sequence[JudgedItem]) -> list[Slot]:
        """Fewer than `wanted` when the chapter's evidence runs out."""
        tally = _Tally()
        for item in judged:
            section = self._section_of.get(item.evidence[0].chunk_id, "") if item.evidence else ""
            if item.status == "accepted":
                tally.take(section, item.question_type, item.cognitive_level, item.difficulty, item.evidence)
                tally.long_answers += len(sentence_spans(item.answer, item.language)) > 1
                tally.terms |= self._terms_of.get(item.slot, set())
            else:
                tally.fail(section, self.slots.get(item.slot))
        tried = {item.slot for item in judged}
        left = [slot for slot in self.slots.values() if slot.id not in tried]
        on_topic = {slot.id: self.on_topic(slot) for slot in left}
        chosen: list[Slot] = []
        while len(chosen) < wanted and (left := [slot for slot in left if self._is_open(slot, tally)]):
            best = self._best(self._owed(left, tally) or left, on_topic, tally)
            left = [slot for slot in left if slot is not best]
            chosen.append(best)
            tally.take(best.section, best.question_type, best.level, best.difficulty, best.evidence)
            tally.long_answers += best.is_long
            tally.terms |= self._terms_of.get(best.id, set())
        return chosen

    def _best(self, slots: Sequence[Slot], on_topic: Mapping[str, float], tally: "_Tally") -> Slot:
        crowding = cache(partial(self._crowding_of_labels, tally))  # thousands of slots share a few sets of labels

        def rank(slot: Slot) -> tuple[object, ...]:
            crowded = crowding(slot.question_type, slot.level, slot.difficulty, slot.section)
            return on_topic[slot.id], self._grade(slot), self._priority(slot, tally, crowded)

        return max(slots, key=rank)

    def _grade(self, slot: Slot) -> int:
        return self._steering.terms.get(slot.terms[0], 0) if slot.question_type == "definition" and slot.terms else 0

    def _seats_in_the_users_mix(self) -> Counter[QuestionType]:
        """Among the types that the chapter can carry. A log can't show which queries had no answer."""
        asked = self._steering.style.type_shares if self._steering.style else {}
        carried = {slot.question_type for slot in self.slots.values()}
        shares = {name: share for name, share in asked.items() if name in carried - {"unanswerable"}}
        if not any(shares.values()):
            return Counter()
        unanswerable = self._unanswerable_quota * ("unanswerable" in carried)
        return seats_by_lot(shares, self._count - unanswerable, self._lot) + Counter({"unanswerable": unanswerable})

    def _seats_of_the_unanswerable(self) -> int:
        shares = self._settings.type_shares
        if self._steering.types == {"unanswerable"}:
            return self._count
        if self._count * shares.get("unanswerable", 0) < _LEAST_CLAIM_TO_A_SEAT * sum(shares.values()):
            return 0
        return seats_by_lot(shares, self._count, self._lot)["unanswerable"]

    def _owed(self, slots: Sequence[Slot], tally: "_Tally") -> list[Slot]:
        """The last seats go to the unanswerable items still due, unless they could give each bare section an item."""
        seats, quota = self._count - tally.types.total(), self._unanswerable_quota
        is_due = seats <= quota - tally.types["unanswerable"] and not self._steering.passages
        if not is_due or tally.failed_types["unanswerable"] >= _TRIES_FOR_AN_UNANSWERABLE * quota:
            return []
        bare = {slot.section for slot in slots if self._covers_a_section(slot, tally)}
        return [] if 0 < len(bare) <= seats else [slot for slot in slots if slot.question_type == "unanswerable"]

    def _is_open(self, slot: Slot, tally: "_Tally") -> bool:
        """Unanswerable questions are easy to come by, so they never take over the share of other types."""
        if slot.question_type == "unanswerable" and tally.types["unanswerable"] >= self._unanswerable_quota:
            return False
        # The text, the summary and the glossary each define a term, and one question on it gives the next away.
        is_explained = slot.id in self._terms_of and self._terms_of[slot.id] <= tally.terms
        return not (is_explained or tally.has_asked_of(slot))

    def _is_within_share(self, slot: Slot, tally: "_Tally") -> bool:
        if self._type_seats:
            return tally.types[slot.question_type] < self._type_seats[slot.question_type] and not self._is_poor(slot)
        has_room = tally.types[slot.question_type] + 1 <= max(self._settings.max_type_share * self._count, 1)
        return has_room and (not self._is_poor(slot) or self._is_all_that_a_section_has(slot, tally))

    def _is_all_that_a_section_has(self, slot: Slot, tally: "_Tally") -> bool:
        """Of a poor slot. Under weights, its section's claim decides."""
        has_better = slot.section in self._sections_with_fair_evidence and not tally.failed_sections[slot.section]
        return bool(self._steering.section_weights) or (not has_better and self._covers_a_section(slot, tally))

    def _is_poor(self, slot: Slot) -> bool:
        """Neither a mix nor a weight is worth an invalid question, which a small model often writes from such."""
        return self._is_lean and slot.merit < _FAIR_MERIT

    def _claim_of_section(self, slot: Slot, tally: "_Tally") -> float:
        """By its weight, if sections have weights; else each bare section has one claim."""
        if weights := self._steering.section_weights:
            taken, failed = tally.sections[slot.section], tally.failed_sections[slot.section]
            weight = weights.get(slot.section, 0) * DOUBT ** self._is_poor(slot)
            return claim(weight, taken + failed // _TRIES_FOR_A_BARE_SECTION)
        return float(self._covers_a_section(slot, tally) and not self._steering.passages)

    def _covers_a_section(self, slot: Slot, tally: "_Tally") -> bool:
        """Poor evidence is not worth it for a chapter's opening words, or where some section must go without anyway."""
        can_go_without = len(slot.passage.heading_path) <= 1 or self._count < len(self._sections)
        is_worth_it = slot.question_type != "unanswerable" and not (can_go_without and self._is_poor(slot))
        return is_worth_it and tally.is_bare(slot.section)

    def _crowding_of_labels(
        self, tally: "_Tally", question_type: QuestionType, level: CognitiveLevel, difficulty: Difficulty, section: str
    ) -> float:
        settings = self._settings
        return (
            0.8 * _crowding(question_type, tally.types, settings.type_shares)
            + 0.15 * _crowding(level, tally.levels, settings.level_shares)
            + 0.1 * _crowding(difficulty, tally.difficulties, settings.difficulty_shares)
            + 0.2 * tally.sections[section] / max(tally.sections.total(), 1)
        )

    def _priority(self, slot: Slot, tally: "_Tally", crowding: float) -> tuple[bool, float, bool, float]:
        crowding += 0.04 * len(tally.evidence.get(slot.passage.id, ()))
        setbacks = 0.25 * tally.failures_on(slot) + 0.1 * tally.failure_odds(slot.question_type)
        lacks_depth = tally.long_answers < self._settings.long_answer_share * (tally.types.total() + 1)
        pull = _PULL_OF_DEPTH * (lacks_depth and slot.is_long)
        is_fair = slot.merit + pull / 2 >= _FAIR_MERIT
        pull += _PULL_OF_A_PAIR * (slot.joins_chapters and not tally.types["multi_hop"])
        worth = slot.merit + pull - crowding - setbacks
        return self._is_within_share(slot, tally), self._claim_of_section(slot, tally), is_fair, worth


class _Tally:
    """What has been accepted or is under way, and what has failed."""

    def __init__(self) -> None:
        self.sections: Counter[str] = Counter()
        self.types: Counter[QuestionType] = Counter()
        self.levels: Counter[CognitiveLevel] = Counter()
        self.difficulties: Counter[Difficulty] = Counter()
        self.evidence: dict[str, list[tuple[QuestionType, Evidence]]] = {}
        self.terms: set[tuple[str, ...]] = set()
        self.long_answers = 0
        self.failed_sections: Counter[str] = Counter()
        self.failed_types: Counter[QuestionType] = Counter()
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
            self.failed_types[slot.question_type] += 1
            self._failed_evidence.setdefault(slot.passage.id, []).append(slot.evidence[0])

    def is_bare(self, section: str) -> bool:
        """It has no item, and is still worth a try."""
        return not self.sections[section] and self.failed_sections[section] < _TRIES_FOR_A_BARE_SECTION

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
        return self.failed_types[question_type] / (self.types[question_type] + 1)


def _crowding(label: Label, counts: Counter[Label], shares: Mapping[Label, float]) -> float:
    """How far one more would put the label over its share, scaled so that a rare label fills up sooner."""
    share = max(shares.get(label, 0) / (sum(shares.values()) or 1), 0.01)
    return max(((counts[label] + 0.5) / (counts.total() + 4) - share) / share**0.5, -_MAX_PULL)

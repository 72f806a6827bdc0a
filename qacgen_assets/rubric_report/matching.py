"""Writes an item to match a bank's question, with the generator, answerer and critic that write datasets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

from qacgen_assets.assessment.multiple_choice import as_multiple_choice
from qacgen_assets.assessment.parts import TOO_FEW_OPTIONS
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.duplicates import question_memory
from qacgen_assets.candidate_questions.generator import Generator
from qacgen_assets.candidate_questions.labels import expected_difficulty, fitting_level, type_by_wording
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.judged_triplets.bloom import bloom_level
from qacgen_assets.judged_triplets.examination import Examiner
from qacgen_assets.judged_triplets.item import judged_item
from qacgen_assets.judged_triplets.reflexion import RepairLoop
from qacgen_assets.rubric_report.alignment import Aligned
from qacgen_assets.rubric_report.bank import BankQuestion
from qacgen_assets.rubric_report.bank_options import shuffled
from qacgen_assets.rubric_report.rows import LABELS, StudyItem
from qacgen_resources.lake.rows.items import JudgedItem, QuestionType
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

_TRIES = 4
_NEAREST_PASSAGES = 4
_NEEDS_SPECIAL_EVIDENCE = ("calculation", "multi_hop", "unanswerable")


@dataclass(frozen=True)
class Commission:
    """A bank's question, and the evidence from which its match is to be tried, best first."""

    baseline: StudyItem
    slots: list[Slot]
    nearest: list[str]
    """The passages nearest to the question. The first alone often lacks the answer, which a good judge would mark."""

    def items(self, match: StudyItem | str) -> list[StudyItem]:
        """The bank's question and its match, if it got one, with one text to be judged on."""
        pair = [self.baseline, *([] if isinstance(match, str) else [match])]
        paragraphs = (each for text in (*self.nearest, pair[-1].passage) for each in text.split("\n\n"))
        shared = "\n\n".join(dict.fromkeys(paragraphs))
        return [item.model_copy(update={"pair_passages": shared}) for item in pair]


class Matcher:
    def __init__(self, book: Book, toolkit: Toolkit) -> None:
        self._book = book
        self._toolkit = toolkit
        self._miner = Miner(book.all_chunks(), toolkit)
        self._is_thorough = toolkit.settings.profile == "thorough"
        self._taken: set[str] = set()
        self._slots_of = cache(lambda key: Plan(book.chunks(key), 1, toolkit.language, toolkit.settings).slots.values())

    def commission(self, question: BankQuestion, passages: Sequence[Aligned]) -> Commission:
        """From the best passage's section. No two commissions share a slot, so they can be written side by side."""
        best, language = passages[0].chunk, self._toolkit.language
        baseline = _as_studied(question, passages[0], language)
        near = {each.chunk.id: each.score for each in passages if each.chunk.parent_id == best.parent_id}
        asked = set(content_words(f"{baseline.question} {baseline.answer}", language))
        suits = self._types_for(baseline)

        def fit(slot: Slot) -> float:
            shared = len(asked & set(content_words(slot.evidence[0].quote, language))) / max(len(asked), 1)
            difficulty = expected_difficulty(slot.question_type, slot.level, len(slot.runs))
            labels = zip((slot.question_type, slot.level, difficulty), _labels(baseline), strict=True)
            promise = slot.merit + suits[slot.question_type] / max(suits.values())
            return near[slot.passage.id] + 0.2 * (shared + promise) + 0.1 * sum(a == b for a, b in labels)

        fitted = (self._fitted(slot, baseline) for slot in self._slots_of(best.chapter_key) if slot.passage.id in near)
        free = {slot.id: slot for slot in fitted if suits.get(slot.question_type) and slot.id not in self._taken}
        slots = sorted(free.values(), key=fit, reverse=True)[:_TRIES]
        self._taken.update(slot.id for slot in slots)
        return Commission(baseline, slots, [each.chunk.text for each in passages[:_NEAREST_PASSAGES]])

    def write(self, commission: Commission) -> StudyItem | str:
        """The match, or else the reason for which its last try failed."""
        baseline, reason = commission.baseline, "no_usable_evidence"
        for slot in commission.slots:
            item = self._judged(slot, baseline)
            if item.status != "accepted":
                reason = item.reasons[0]
            elif not baseline.options:
                return self._as_match(item, (), baseline)
            elif (choice := as_multiple_choice(item, self._miner, [])) and (
                wrong := self._miner.row(choice, None, may_ask_model=True).wrong_answers
            ):
                return self._as_match(choice, [choice.answer, *(each.text for each in wrong)], baseline)
            else:
                reason = TOO_FEW_OPTIONS
        return reason

    def _types_for(self, baseline: StudyItem) -> Mapping[QuestionType, float]:
        """How well each type of question suits the format."""
        settings = self._toolkit.settings
        every = dict.fromkeys(get_args(QuestionType), 1.0)
        suited = settings.agents.assessment.option_types[settings.profile] if baseline.options else every
        return {**suited, "unanswerable": 0}

    def _fitted(self, slot: Slot, baseline: StudyItem) -> Slot:
        """A capable model can ask most kinds of question of any sentence; a small one only what its wording invites."""
        if not self._is_thorough or {slot.question_type, baseline.question_type} & {*_NEEDS_SPECIAL_EVIDENCE}:
            return slot
        return replace(slot, question_type=baseline.question_type, level=baseline.cognitive_level)

    def _judged(self, slot: Slot, baseline: StudyItem) -> JudgedItem:
        """The generator never sees the bank's question."""
        chunks, toolkit = self._book.chunks(slot.passage.chapter_key), self._toolkit
        generator = Generator(chunks, toolkit, (), aim=_unsaid(slot, baseline))
        draft, examiner = generator.draft(slot), Examiner(chunks, question_memory(toolkit, ()), toolkit)
        return judged_item(slot, *RepairLoop(examiner, toolkit).settle(draft, slot, generator), "", toolkit)

    def _as_match(self, item: JudgedItem, options: Sequence[str], baseline: StudyItem) -> StudyItem:
        written = item.model_dump(include={"id", "question", "answer"})
        return baseline.model_copy(
            update={
                **written,
                "origin": "generated",
                "options": shuffled(item.question, options),
                "chunk_id": item.evidence[0].chunk_id,
                "passage": "\n\n".join(self._miner.subject(item).passages),
                "labels_met": tuple(name for name in LABELS if getattr(item, name) == getattr(baseline, name)),
            }
        )


def _unsaid(slot: Slot, baseline: StudyItem) -> dict[str, str] | None:
    """What the bank asks for, unless the slot says as much."""
    if baseline.difficulty == slot.difficulty and baseline.skill.casefold() == slot.question_type:
        return None
    return {"skill": baseline.skill, "difficulty": baseline.difficulty}


def _labels(item: StudyItem) -> list[str]:
    return [getattr(item, name) for name in LABELS]


def _as_studied(question: BankQuestion, aligned: Aligned, language: str) -> StudyItem:
    """A label that the bank does not give is read from the wording, as a generated item's is."""
    named: list[QuestionType] = [name for name in get_args(QuestionType) if name == question.skill.casefold()]
    question_type = named[0] if named else type_by_wording(question.question, language)
    level = question.level or fitting_level(question_type, bloom_level(question.question, language))
    has_a_name = any(character.isalpha() for character in question.domain)
    return StudyItem(
        pair=question.number,
        origin="baseline",
        id=question.id,
        question=question.question,
        answer=question.answer,
        options=question.options,
        domain=question.domain if has_a_name else ", ".join(aligned.chunk.heading_path[:2]),
        skill=question.skill or question_type,
        question_type=question_type,
        difficulty=question.difficulty or expected_difficulty(question_type, level, 1),
        cognitive_level=level,
        chunk_id=aligned.chunk.id,
        passage=aligned.chunk.text,
        alignment=round(aligned.score, 4),
    )

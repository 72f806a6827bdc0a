"""Fills a quiz's orders: from the book's stock first, and then by the agents that write its dataset."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import get_args

from qacgen_assets.asking.allowance import Allowance
from qacgen_assets.asking.cues import cue
from qacgen_assets.assessment.chapter import MixedChapter
from qacgen_assets.assessment.parts import as_questions, set_aside
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.labels import types_of
from qacgen_assets.candidate_questions.sentences import overlap
from qacgen_assets.candidate_questions.steering import admits
from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.judged_triplets.judging import with_tries_per_item
from qacgen_assets.judged_triplets.verdict import NOT_AS_REQUESTED
from qacgen_assets.judged_triplets.wording import share_found
from qacgen_assets.quizzes.commission import Order
from qacgen_assets.quizzes.references import Place
from qacgen_assets.quizzes.rows import Want
from qacgen_assets.quizzes.stock import Stock
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.items import Format, JudgedItem, QuestionType
from qacgen_resources.lake.rows.steering import Steering
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

_ROUNDS = 3
_MOST_CHAPTERS = 3
_MANY_TOPICS = ("glossary", "summary")
_ANSWERABLE = frozenset(get_args(QuestionType)) - {"unanswerable"}


@dataclass
class Filling:
    """What came of one order."""

    want: Want
    items: list[JudgedItem] = field(default_factory=list)
    failed: list[JudgedItem] = field(default_factory=list)
    stand_ins: int = 0
    """Of its items, those that lack a label that was asked for."""
    met_limit: bool = False


class QuizWriter:
    def __init__(
        self, book: Book, toolkit: Toolkit, allowance: Allowance, on_item: Callable[[], None], *, fresh: bool
    ) -> None:
        self._book = book
        self._toolkit = toolkit
        self._allowance = allowance
        self._on_item = on_item
        self._fresh = fresh
        self._chosen: list[JudgedItem] = []
        self._check_endpoints = cache(toolkit.gateway.check_reachable)
        self.stock = Stock(book)

    def fill(self, orders: Sequence[Order], *, closest: bool) -> list[Filling]:
        """With `closest`, places that are left go to items of the format and topic, whatever their other labels."""
        fillings = [Filling(order.want) for order in orders]
        # The choosiest first, while the evidence is still free.
        pairs = sorted(zip(orders, fillings, strict=True), key=lambda pair: _choosiness(pair[0].want), reverse=True)
        for order, filling in pairs:
            self._fill(order, order.want, filling)
        for order, filling in pairs if closest else ():
            for want in _next_best(order.want):
                self._fill(order, want, filling)
            filling.stand_ins = sum(not _has_labels(item, order.want) for item in filling.items)
        return fillings

    def _fill(self, order: Order, want: Want, filling: Filling) -> None:
        if not want.is_possible:
            return
        spare = [(place, want.count) for place, _ in order.shares] if len(order.shares) > 1 else []
        for place, share in (*order.shares, *spare[: 2 * _MOST_CHAPTERS]):
            goal = min(len(filling.items) + share, want.count)
            if len(filling.items) >= goal:
                continue
            chapters = list(dict.fromkeys(passage.chapter_key for passage in place.passages))
            for item in () if self._fresh else (item for key in chapters for item in self.stock.sound_items(key)):
                if len(filling.items) < goal and not self._fault(item, want, place):
                    self._choose(item, filling)
            for key in chapters[:_MOST_CHAPTERS]:
                self._write(key, want, place, goal, filling)

    def _write(self, chapter_key: str, want: Want, place: Place, goal: int, filling: Filling) -> None:
        passages = self._passages(want, place)
        steering = _steering(want).model_copy(update={"passages": frozenset(passages), "topic": place.words})
        kept = self._to_give_options(chapter_key, want, place)
        for _ in range(_ROUNDS):
            filling.met_limit = self._allowance.is_spent(self._toolkit.gateway.usage)
            if len(filling.items) >= goal or filling.met_limit:
                return
            self._check_endpoints()
            asked = [each.question for each in as_questions(self._chosen)]
            asked += self.stock.questions(chapter_key, only_discarded=not self._fresh)
            quota = Counter[Format]({want.format: goal - len(filling.items)})
            tried = [row for row in filling.failed if row.chapter_key == chapter_key]
            tried += [set_aside(item, "duplicate") for item in self._chosen if item.chapter_key == chapter_key]
            toolkit = _with_more_tries(self._toolkit.steered(steering), len(as_questions(tried)), quota)
            miner = Miner(self._book.all_chunks(), toolkit)
            chapter = MixedChapter(self._book.chunks(chapter_key), quota, miner, asked.copy, lambda: None)
            known = {row.id: row for row in tried}
            rows = [row for row in chapter.fill([*tried, *kept], [], ()) if known.get(row.id) != row]
            kept, is_worth_more = [], False
            for row in rows:
                filling.failed = [each for each in filling.failed if each.id != row.id]
                if row.status != "accepted":
                    filling.failed.append(row)
                elif fault := self._fault(row, want, place):
                    filling.failed.append(set_aside(row, fault))
                    is_worth_more = True
                elif len(filling.items) < goal:
                    self._choose(row, filling)
            if not is_worth_more:
                return

    def _passages(self, want: Want, place: Place) -> set[str]:
        """Four parts need more evidence than one topic has, so they may draw on its section."""
        if want.format != "structured":
            return {passage.id for passage in place.passages}
        sections = {passage.parent_id for passage in place.passages}
        return {chunk.id for chunk in self._book.all_chunks() if is_searchable(chunk) and chunk.parent_id in sections}

    def _to_give_options(self, chapter_key: str, want: Want, place: Place) -> list[JudgedItem]:
        """An open item that was paid for is the cheapest start for a multiple-choice one."""
        if self._fresh or want.format != "mcq":
            return []
        as_open = want.model_copy(update={"format": "open"})
        unedited = (item for item in self.stock.sound_items(chapter_key) if item.id not in self.stock.edited)
        return [item for item in unedited if not self._fault(item, as_open, place)]

    def _fault(self, item: JudgedItem, want: Want, place: Place) -> str | None:
        if item.format != want.format or not item.answerable or not _has_labels(item, want):
            return NOT_AS_REQUESTED
        if not _is_on_topic(item, place):
            return "off_topic"
        # Two items on one sentence give each other away.
        used = (quote for each in self._chosen for quote in each.evidence)
        is_known = item.id in (self.stock.ids if self._fresh else self.stock.discarded)
        return "duplicate" if is_known or any(overlap(own, quote) for quote in used for own in item.evidence) else None

    def _choose(self, item: JudgedItem, filling: Filling) -> None:
        filling.items.append(item)
        self._chosen.append(item)
        self._on_item()


def _with_more_tries(toolkit: Toolkit, spent: int, quota: Counter[Format]) -> Toolkit:
    """The rows that only tell the plan what has been tried must not use up the tries of the items still wanted."""
    if quota["structured"]:
        return toolkit
    tries = toolkit.settings.agents.generator.slots_per_item + math.ceil(spent / quota.total())
    return with_tries_per_item(toolkit, tries)


def _next_best(want: Want) -> Iterator[Want]:
    if want.difficulty in ("beginner", "advanced"):
        yield want.model_copy(update={"difficulty": "intermediate"})
    if want.labels:
        yield want.model_copy(update=dict.fromkeys(want.labels))


def _choosiness(want: Want) -> tuple[bool, int, bool]:
    return want.format == "structured", len(want.labels), want.format == "mcq"


def _steering(want: Want) -> Steering:
    def only(label: str | None) -> Iterable[str]:
        return [label] if label else []

    if want.format == "structured":
        return Steering()
    labels = {"levels": only(want.cognitive_level), "difficulties": only(want.difficulty)}
    return Steering.model_validate({"types": only(want.question_type) or _ANSWERABLE, **labels})


def _has_labels(item: JudgedItem, want: Want) -> bool:
    return want.is_possible and admits(_steering(want), types_of(item), item.cognitive_level, item.difficulty)


def _is_on_topic(item: JudgedItem, place: Place) -> bool:
    """It must name the topic, or stand under its heading. A quote's word counts only in the topic's own section."""
    passages = {passage.id: passage for passage in place.passages}
    own = [(quote, passages[quote.chunk_id]) for quote in item.evidence if quote.chunk_id in passages]
    if not (own and place.words):
        return bool(own)
    # A glossary or summary has the topic among many.
    prose = [(quote, passage) for quote, passage in own if passage.kind not in _MANY_TOPICS]
    said = [item.question, item.answer, *(title for _, each in prose for title in _titles(each, place, item.language))]
    said += [quote.quote for quote, passage in prose if passage.parent_id == place.passages[0].parent_id]
    if share_found(place.words, "\n".join(said), item.language) > 0.5:
        return True
    is_in_other_words = all(share_found(place.words, each.text, item.language) < 1 for each in place.passages)
    return is_in_other_words and bool(prose)


def _titles(passage: Chunk, place: Place, language: str) -> Sequence[str]:
    """Not all that stands under "Rain, Snow and Hail" is on hail."""
    *above, own = passage.heading_path or ("",)
    members = [content_words(member, language) for member in cue("joins_topics").split(own.lower()) if member]
    is_a_list = len({len(words) for words in members if words}) == 1 and sum(map(bool, members)) > 1
    return above if above and is_a_list and content_words(place.words, language) in members else passage.heading_path

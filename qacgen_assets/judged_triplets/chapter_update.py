"""Brings a chapter's items up to date: keeps what stands, and has the rest written and judged."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from qacgen_assets.assessment.chapter import MixedChapter, was_set_aside
from qacgen_assets.assessment.parts import accepted_by_format, as_questions
from qacgen_assets.automation.planner import REST_OF_BOOK, SCENARIO_SETTINGS, changes
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.book_steering import chapter_toolkit
from qacgen_assets.candidate_questions.duplicates import repeats
from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.judged_triplets.carry_forward import Carried, carried_items, evidence_finder, unsearched_chunks
from qacgen_assets.judged_triplets.empty_replies import stop_if_spoilt
from qacgen_assets.judged_triplets.judging import judge_chapter, with_tries_per_item
from qacgen_assets.judged_triplets.unanswerable import still_unanswerable
from qacgen_assets.reviews.decisions import approved_items, discarded_questions, overruled_ids
from qacgen_assets.stages import Stage
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.books import StoredFile
from qacgen_resources.lake.rows.items import Candidate, Format, JudgedItem
from qacgen_resources.toolkit import Toolkit

_REMEMBERED_TABLES = 2048
# By the table's hash. Each chapter looks at all the others, so reading their tables anew would be quadratic.
_questions: dict[str, list[str]] = {}


class ChapterUpdate:
    def __init__(self, book: Book, chapter_key: str, toolkit: Toolkit, on_accepted: Callable[[], None]) -> None:
        self._book = book
        self._key = chapter_key
        self._toolkit = toolkit
        self._on_accepted = on_accepted
        self._count = book.counts.get(chapter_key, 0)
        self.carried_ids: set[str] = set()

    @contextmanager
    def items(self) -> Iterator[list[JudgedItem]]:
        """The chapter's items. No other chapter commits its own while the block runs.

        Chapters that run at once can't see each other's questions, so each looks again before it commits.
        """
        carried = carried_items(self._book, self._key, evidence_finder(self._book))
        items, needs_judging = self._standing_items(carried)
        tries_per_item = self._tries_needed(items, carried.earlier_shortfall)
        self.carried_ids = {item.id for item in items}
        while True:
            known = self._questions_elsewhere() if needs_judging else []
            items = self._judge(items, carried.quotas, tries_per_item) if needs_judging else items
            if needs_judging and accepted_by_format(items).total() < self._count:
                new = [item for item in items if item.id not in self.carried_ids]
                chapter = self._book.read_outline.chapter(self._key)
                stop_if_spoilt(new, chapter.label if chapter else self._key, self._toolkit.gateway)
            with self._book.lake.lock(f"questions/{self._book.id.partition}"):
                repeated = self._repeating(items, known)
                if not repeated:
                    yield self._with_first_dates(items)
                    return
            items = [item for item in items if item.id not in repeated]

    def _standing_items(self, carried: Carried) -> tuple[list[JudgedItem], bool]:
        """What is carried forward, and whether there is any reason to try for more."""
        book = self._book
        answered: set[str] = set()
        for searched in dict.fromkeys(carried.searched.values()):
            open_ones = [item for item in carried.items if carried.searched.get(item.id) == searched]
            if open_ones and (changed := unsearched_chunks(book, searched)):
                verdicts = still_unanswerable(open_ones, changed, self._toolkit)
                answered |= {item.id for item, holds in zip(open_ones, verdicts, strict=True) if not holds}
        changed_inputs = set(changes(book, Stage.JUDGED, self._key))
        items = [item for item in carried.items if item.id not in answered]
        if SCENARIO_SETTINGS in changed_inputs and SCENARIO_SETTINGS in getattr(
            book.receipt(Stage.JUDGED, self._key), "inputs", ()
        ):
            # Their parts come back from the reply cache.
            approved = approved_items(book.reviews)
            items = [item for item in items if not item.parts or item.id in approved]
        is_same_task = changed_inputs <= {REST_OF_BOOK}
        is_unaffected = is_same_task and bool(items) and not answered and not carried.lost_any
        return items, not is_unaffected and bool(carried.quotas - accepted_by_format(items))

    def _tries_needed(self, kept: Sequence[JudgedItem], earlier_shortfall: int) -> int:
        """For each item. A place that has come free gets all its tries, however many rejects the chapter has."""
        freed = self._count - accepted_by_format(kept).total() - earlier_shortfall
        tries = len(kept) + freed * self._toolkit.settings.agents.generator.slots_per_item
        return math.ceil(tries / self._count) if freed > 0 else 0

    def _judge(self, kept: Sequence[JudgedItem], quotas: Counter[Format], tries_per_item: int) -> list[JudgedItem]:
        def on_item(item: JudgedItem) -> None:
            if item.status == "accepted":
                self._on_accepted()

        tried = {item.slot for item in as_questions(kept)}
        discarded = discarded_questions(self._book.reviews, but={item.id for item in kept})

        def elsewhere() -> list[str]:
            return [*self._questions_elsewhere(), *discarded]

        drafts = self._book.rows(Stage.CANDIDATES, Candidate, self._key)
        # A draft may quote another chapter, which may have changed since.
        candidates = evidence_finder(self._book).placed(each for each in drafts if each.slot not in tried)
        chunks, toolkit = self._book.chunks(self._key), chapter_toolkit(self._book, self._key, self._toolkit)
        toolkit = with_tries_per_item(toolkit, tries_per_item)
        if self._book.request.formats != ("open",) or any(map(was_set_aside, kept)):
            miner, overruled = Miner(self._book.all_chunks(), toolkit), overruled_ids(self._book.reviews)
            chapter = MixedChapter(chunks, quotas, miner, elsewhere, self._on_accepted, overruled)
            return chapter.fill(kept, candidates, approved_items(self._book.reviews))
        return judge_chapter(chunks, candidates, self._count, kept, toolkit, elsewhere=elsewhere, on_item=on_item)

    def _questions_elsewhere(self) -> list[str]:
        book = self._book.reopened()
        receipts = {key: book.receipt(Stage.JUDGED, key) for key in book.counts if key != self._key}
        settings = self._book.settings_version(Stage.JUDGED)
        tables = {key: each.files[TABLE] for key, each in receipts.items() if each and each.settings == settings}
        return [question for key, table in tables.items() for question in _accepted_questions(book, key, table)]

    def _repeating(self, items: Sequence[JudgedItem], known: Sequence[str]) -> set[str]:
        """The ids of new items that repeat a question which another chapter has committed meanwhile."""
        new = [item for item in as_questions(items) if item.status == "accepted" and item.id not in self.carried_ids]
        unseen = sorted(set(self._questions_elsewhere()) - set(known)) if new else []
        verdicts = repeats([item.question for item in new], unseen, self._toolkit) if unseen else [False] * len(new)
        return {item.id for item, is_repeat in zip(new, verdicts, strict=True) if is_repeat}

    def _with_first_dates(self, items: Sequence[JudgedItem]) -> list[JudgedItem]:
        """An item judged again to the same end keeps its date, or each rerun would publish a version."""
        earlier = {item.id: item for item in self._book.sound_rows(Stage.JUDGED, JudgedItem, self._key) or ()}
        dates = {"generated_at", "generation_time_seconds"}
        return [
            item.model_copy(update=first.model_dump(include=dates))
            if (first := earlier.get(item.id)) and (first.model, first.answer) == (item.model, item.answer)
            else item
            for item in items
        ]


def _accepted_questions(book: Book, chapter_key: str, table: StoredFile) -> list[str]:
    if (questions := _questions.get(table.sha256)) is None:
        if (items := book.sound_rows(Stage.JUDGED, JudgedItem, chapter_key)) is None:
            return []
        if len(_questions) >= _REMEMBERED_TABLES:
            _questions.clear()
        questions = [item.question for item in as_questions(items) if item.status == "accepted"]
        _questions[table.sha256] = questions
    return questions

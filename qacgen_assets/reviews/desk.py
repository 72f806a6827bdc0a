"""A book's items as a reviewer sees them, and the four things that can be done with one. It loads no model."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from qacgen_assets.automation.planner import inputs_of, stale_reasons
from qacgen_assets.book import Book
from qacgen_assets.exported_dataset.assembly import Assembler
from qacgen_assets.quizzes.shelf import quiz_tables
from qacgen_assets.reviews.briefs import Brief, brief_of, least_certain_first, undecided_briefs, undecided_flags
from qacgen_assets.reviews.decisions import standing_decision, unpublished_count
from qacgen_assets.reviews.standing import Standings, verified_as, with_verdict
from qacgen_assets.reviews.wording import check_whole, edited, text_of
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.keyed_table import KeyedTable
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import Hardness, ItemNegatives
from qacgen_resources.lake.rows.reviews import Action, ItemText, Review, ReviewedItem, Standing
from qacgen_resources.lake.versions import JUDGED, NEGATIVES

RETIRED = "retired"


@dataclass(frozen=True)
class Entry:
    judged: JudgedItem
    """With a person's wording, if it was edited. Its status stays the critic's."""
    text: ItemText
    flags: tuple[str, ...]
    """Why it needs a closer look."""
    revision: int = 0
    """The number of its last entry in the log, which the next decision must name."""
    reviewed: ReviewedItem | None = None

    @property
    def id(self) -> str:
        return self.judged.id

    @property
    def standing(self) -> Standing | None:
        return self.reviewed.standing if self.reviewed else None

    @property
    def brief(self) -> Brief:
        return brief_of(self.judged, self.text, self.standing, self.flags)

    @property
    def certainty(self) -> float | None:
        return self.brief.certainty


class Conflict(InputError):
    """Someone else decided on the item first. Nothing was written."""

    def __init__(self, current: Entry) -> None:
        super().__init__(f"{current.id} was changed by someone else meanwhile. Look at it again, then decide.")
        self.current = current


class Desk:
    """The book's tables are read once; the log is followed, so decisions made elsewhere show at once."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._basis = _basis(book)
        self._lock = threading.RLock()
        # The dataset's rows come last, so they count for an item that a quiz has too.
        negatives, judged = _tables(book, Stage.NEGATIVES, [None]), _tables(book, Stage.JUDGED, book.counts)
        self._negatives = KeyedTable(ItemNegatives, [*quiz_tables(book, NEGATIVES), *negatives], "item_id")
        self._judged = KeyedTable(JudgedItem, [*quiz_tables(book, JUDGED), *judged], "id")
        self._of_the_dataset = KeyedTable(JudgedItem, judged, "id")
        self._verified = {
            verified_as(row): row for row in book.sound_rows(Stage.REVIEWS, ReviewedItem) or () if row.needs_verifying
        }
        self._histories: dict[str, list[Review]] = defaultdict(list)
        self._followed = self._last_number = 0
        self._logged: dict[str, Entry] = {}
        """The items that the log names. The others are decoded when they are asked for."""
        briefs, chapters = undecided_briefs(self._judged, self._negatives), set(book.chapter_keys)
        self._briefs = {brief.id: brief for brief in briefs if brief.chapter_key in chapters}
        self._follow_log()
        self._briefs = {brief.id: brief for brief in sorted(self._briefs.values(), key=least_certain_first)}

    def __contains__(self, item_id: str) -> bool:
        return item_id in self._briefs

    def is_current(self) -> bool:
        """False once a run has changed the book's items. Open another desk then."""
        return _basis(self.book.reopened()) == self._basis

    @property
    def revision(self) -> int:
        """The number of the log's last entry."""
        with self._lock:
            self._follow_log()
            return self._last_number

    def unpublished(self) -> int:
        """The log's entries that the latest version does not reflect; for a book without items, the unchecked ones."""
        export = self.book.receipt(Stage.EXPORT if self.book.gets_items else Stage.REVIEWS)
        with self._lock:
            self._follow_log()
            return unpublished_count(self._followed, export)

    def briefs(self) -> list[Brief]:
        """In an order that no decision changes: what came back, the critic's accepted items, then its rejects."""
        with self._lock:
            self._follow_log()
            return list(self._briefs.values())

    def entry(self, item_id: str) -> Entry:
        with self._lock:
            self._follow_log()
            if item_id not in self._briefs:
                raise InputError(f"{item_id}: {self.book.id} has no such item now.")
            return self._logged.get(item_id) or self._undecided(self._judged[item_id])

    def item(self, entry: Entry) -> DatasetItem:
        """As it would be exported now."""
        with self._lock:
            return self._assembler.item(entry.judged, self._negatives_for(entry), entry.reviewed)

    def as_written(self, item_id: str) -> JudgedItem | None:
        """Without a person's edits. None for one that only a decision keeps."""
        with self._lock:
            return self._judged.get(item_id)

    def negatives(self, item_id: str) -> ItemNegatives | None:
        with self._lock:
            entry = self._logged.get(item_id)
            return self._negatives_for(entry) if entry else self._negatives.get(item_id)

    def history(self, item_id: str) -> list[Review]:
        with self._lock:
            self._follow_log()
            return list(self._histories.get(item_id, ()))

    def accept(self, item_id: str, revision: int, reviewer: str | None = None) -> Entry:
        return self._record("accept", item_id, revision, reviewer, {})

    def edit(self, item_id: str, revision: int, changes: Mapping[str, Any], reviewer: str | None = None) -> Entry:
        """`changes` are fields of ItemText. An edit that changes nothing is an acceptance."""
        return self._record("edit", item_id, revision, reviewer, changes)

    def discard(self, item_id: str, revision: int, reviewer: str | None = None) -> Entry:
        return self._record("discard", item_id, revision, reviewer, {})

    def undo(self, item_id: str, revision: int, reviewer: str | None = None) -> Entry:
        return self._record("undo", item_id, revision, reviewer, {})

    def _record(
        self, action: Action, item_id: str, revision: int, reviewer: str | None, changes: Mapping[str, Any]
    ) -> Entry:
        log = self.book.review_log
        with log.locked(), self._lock:
            entry = self.entry(item_id)
            if revision != entry.revision:
                raise Conflict(entry)
            history = self._histories[item_id]
            last = standing_decision(history)
            if action == "undo" and last is None:
                raise InputError(f"{item_id} has no decision to undo.")
            item = self._standings.placed(last.item) if last else entry.judged
            text = edited(item, entry.text, changes) if action == "edit" else entry.text
            if action in ("accept", "edit"):
                check_whole(item, text)
                if not self._standings.is_in_book(item.evidence):
                    raise InputError(f"{item_id}: the book no longer has its evidence, so it can only be discarded.")
            log.append(
                Review(
                    number=self._last_number + 1,
                    item_id=item_id,
                    action=self._keeping_action(entry, text) if action in ("accept", "edit") else action,
                    reviewer=reviewer,
                    reviewed_at=datetime.now(UTC).isoformat(timespec="seconds"),
                    item=item,
                    text=text,
                    is_edited=text != entry.text or bool(last and last.is_edited),
                    has_new_evidence=bool(
                        last and (last.has_new_evidence or not self._standings.evidence_stands(last))
                    ),
                    book_text=self.book.body_version,
                )
            )
            return self.entry(item_id)

    def _keeping_action(self, entry: Entry, text: ItemText) -> Action:
        """An edit stays one until the critic has seen it, or accepting it would hide the faults found later."""
        row = entry.reviewed
        is_unchecked = row and row.standing == "edited" and verified_as(row) not in self._verified
        return "edit" if text != entry.text or is_unchecked else "accept"

    @cached_property
    def _standings(self) -> Standings:
        return Standings(self.book, self._of_the_dataset)

    @cached_property
    def _assembler(self) -> Assembler:
        return Assembler(self.book)

    @cached_property
    def _mined_again(self) -> dict[str, JudgedItem]:
        """The dataset's edited items, in the wording that the last run mined for. A quiz's are never mined again."""
        rows = () if stale_reasons(self.book, Stage.NEGATIVES) else self._verified.values()
        return {row.item.id: row.item for row in rows if not row.item.quiz}

    def _negatives_for(self, entry: Entry) -> ItemNegatives | None:
        """What was wrong for another wording may be right for this one, so only the options outlast an edit."""
        row = self._negatives.get(entry.id)
        if not (row and entry.reviewed and entry.reviewed.is_edited):
            return row
        mined_for = self._mined_again.get(entry.id) or self._judged.get(entry.id)
        if mined_for and (mined_for.question, mined_for.answer) == (entry.judged.question, entry.judged.answer):
            return row
        mined = dict.fromkeys(("wrong_answers", "negative_passages", "pooled_positives"), ())
        return row.model_copy(update={**mined, "hardness": Hardness()})

    def _follow_log(self) -> None:
        new = self.book.review_log.entries(self._followed)
        self._followed += len(new)
        for review in new:
            self._last_number = review.number
            self._histories[review.item_id].append(review)
        for item_id in dict.fromkeys(review.item_id for review in new):
            if entry := self._after_reviews(item_id):
                self._logged[item_id] = replace(entry, revision=self._histories[item_id][-1].number)
                self._briefs[item_id] = entry.brief

    def _after_reviews(self, item_id: str) -> Entry | None:
        review = standing_decision(self._histories[item_id])
        if review is None:
            if item_id in self._judged:
                return self._undecided(self._judged[item_id])
            # Only its decision had kept it from being retired.
            shown = self._logged.get(item_id)
            return shown and Entry(shown.judged, shown.text, (RETIRED,))
        if (row := self._standings.of(review)) is None:
            return None
        if row.needs_verifying and (verified := self._verified.get(verified_as(row))):
            row = with_verdict(row, verified)
        return Entry(row.item, row.text, row.faults, reviewed=row)

    def _undecided(self, item: JudgedItem) -> Entry:
        text = text_of(item, self._negatives.get(item.id))
        return Entry(item, text, undecided_flags(item.format, item.reasons, text.options))


def _basis(book: Book) -> tuple[object, ...]:
    return inputs_of(book, Stage.EXPORT, None), book.receipt(Stage.EXPORT), book.receipt(Stage.QUIZ)


def _tables(book: Book, stage: Stage, chapter_keys: Iterable[str | None]) -> list[bytes]:
    return [book.lake.load(receipt.files[TABLE]) for key in chapter_keys if (receipt := book.receipt(stage, key))]

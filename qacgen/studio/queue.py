"""A book's review queue, kept so that a page of it costs the same however many items the book has."""

import threading
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from qacgen_assets.book import Book
from qacgen_assets.lineage.holdings import version_table
from qacgen_assets.quizzes.shelf import quizzes_of
from qacgen_assets.reviews.briefs import Brief
from qacgen_assets.reviews.desk import Desk, Entry
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.versions import JUDGED

PAGE_SIZE = 25
TABS: dict[str, tuple[str, Callable[[Brief], bool]]] = {
    "todo": ("To review", lambda brief: brief.in_queue),
    "flagged": ("Flagged", lambda brief: brief.in_queue and is_flagged(brief)),
    "rejected": ("Rejected", lambda brief: brief.standing is None and brief.status == "rejected"),
    "kept": ("Accepted", lambda brief: brief.standing in ("accepted", "edited")),
    "discarded": ("Discarded", lambda brief: brief.standing == "discarded"),
    "all": ("All", lambda brief: True),
}
# A filter's name in the address, and the field of an item that it looks at.
LABELS = {"chapter": "chapter_key", "format": "format", "type": "question_type", "level": "cognitive_level"}
QUIZ = "quiz"


def is_flagged(brief: Brief) -> bool:
    return brief.standing is not None or (bool(brief.flags) and brief.status != "rejected")


@dataclass(frozen=True)
class View:
    tab: str = "todo"
    search: str = ""
    labels: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Window:
    """An item, and the page of the view on which it stands or would stand."""

    current: Entry | None
    briefs: list[Brief]
    start: int
    total: int
    counts: dict[str, int]
    """Of each tab, without search and filters."""
    previous: str | None
    next: str | None
    previous_page: str | None
    next_page: str | None


class Queue:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._lock = threading.Lock()
        self._followed = len(desk.book.review_log.entries())
        self._briefs = desk.briefs()
        self._places = {brief.id: place for place, brief in enumerate(self._briefs)}
        self._texts = [_searchable(brief) for brief in self._briefs]
        self._tabs = {
            name: [place for place, brief in enumerate(self._briefs) if holds(brief)]
            for name, (_, holds) in TABS.items()
        }
        self._quizzes = _quiz_items(desk.book)
        self.labels: dict[str, list[str]] = {
            name: sorted({getattr(brief, field) for brief in self._briefs}) for name, field in LABELS.items()
        } | {QUIZ: list(self._quizzes)}
        self._matching = lru_cache(maxsize=16)(self._find)

    def counts(self) -> dict[str, int]:
        with self._lock:
            self._follow_log()
            return {name: len(places) for name, places in self._tabs.items()}

    def has_kept_dataset_items(self) -> bool:
        """An item that was written for a quiz never enters a version."""
        with self._lock:
            self._follow_log()
            return any(not self.desk.entry(self._briefs[place].id).judged.quiz for place in self._tabs["kept"])

    def window(self, view: View, item_id: str | None = None) -> Window:
        """Without an item, or with one that is gone, the view's first."""
        counts = self.counts()
        with self._lock:
            places = self._matching(view)
            place = self._places.get(item_id or "", places[0] if places else None)
            at, after = bisect_left(places, place or 0), bisect_right(places, place or 0)
            start = max(min(at, len(places) - 1), 0) // PAGE_SIZE * PAGE_SIZE

            def id_at(position: int) -> str | None:
                return self._briefs[places[position]].id if 0 <= position < len(places) else None

            return Window(
                current=None if place is None else self.desk.entry(self._briefs[place].id),
                briefs=[self._briefs[each] for each in places[start : start + PAGE_SIZE]],
                start=start,
                total=len(places),
                counts=counts,
                previous=id_at(at - 1),
                next=id_at(after),
                previous_page=id_at(start - PAGE_SIZE),
                next_page=id_at(start + PAGE_SIZE),
            )

    def _find(self, view: View) -> list[int]:
        places = self._tabs[view.tab]
        for word in view.search.casefold().split():
            places = [place for place in places if word in self._texts[place]]
        for name, label in view.labels:
            field, wanted = ("id", self._quizzes.get(label, set())) if name == QUIZ else (LABELS[name], {label})
            places = [place for place in places if getattr(self._briefs[place], field) in wanted]
        return places

    def _follow_log(self) -> None:
        for review in self.desk.book.review_log.entries(self._followed):
            self._followed += 1
            if (place := self._places.get(review.item_id)) is None:
                continue
            brief = self._briefs[place] = self.desk.entry(review.item_id).brief
            self._texts[place] = _searchable(brief)
            for name, places in self._tabs.items():
                del places[bisect_left(places, place) : bisect_right(places, place)]
                if TABS[name][1](brief):
                    insort(places, place)
            self._matching.cache_clear()


def _quiz_items(book: Book) -> dict[str, set[str]]:
    """A quiz may hold items that were written for the dataset or for another quiz."""
    ids = {}
    for quiz in quizzes_of(book.lake, book.id):
        with suppress(Damaged):
            ids[quiz.name] = set(version_table(quiz, JudgedItem, JUDGED, "id"))
    return ids


def _searchable(brief: Brief) -> str:
    return "\n".join([brief.id, *brief.texts]).casefold()

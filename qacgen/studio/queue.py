"""A book's review queue, kept so that a page of it costs the same however many items the book has."""

import threading
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from qacgen_assets.reviews.desk import Desk, Entry

PAGE_SIZE = 25
TABS: dict[str, tuple[str, Callable[[Entry], bool]]] = {
    "todo": ("To review", lambda entry: entry.in_queue),
    "flagged": ("Flagged", lambda entry: entry.in_queue and is_flagged(entry)),
    "rejected": ("Rejected", lambda entry: entry.standing is None and entry.judged.status == "rejected"),
    "kept": ("Accepted", lambda entry: entry.standing in ("accepted", "edited")),
    "discarded": ("Discarded", lambda entry: entry.standing == "discarded"),
    "all": ("All", lambda entry: True),
}
# A filter's name in the address, and the field of an item that it looks at.
LABELS = {"chapter": "chapter_key", "format": "format", "type": "question_type", "level": "cognitive_level"}


def is_flagged(entry: Entry) -> bool:
    return entry.standing is not None or (bool(entry.flags) and entry.judged.status != "rejected")


@dataclass(frozen=True)
class View:
    tab: str = "todo"
    search: str = ""
    labels: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Window:
    """An item, and the page of the view on which it stands or would stand."""

    current: Entry | None
    entries: list[Entry]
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
        self._entries = desk.entries()
        self._places = {entry.id: place for place, entry in enumerate(self._entries)}
        self._texts = [_searchable(entry) for entry in self._entries]
        self._tabs = {
            name: [place for place, entry in enumerate(self._entries) if holds(entry)]
            for name, (_, holds) in TABS.items()
        }
        self.labels = {
            name: {getattr(entry.judged, field) for entry in self._entries} for name, field in LABELS.items()
        }
        self._matching = lru_cache(maxsize=16)(self._find)

    def counts(self) -> dict[str, int]:
        with self._lock:
            self._follow_log()
            return {name: len(places) for name, places in self._tabs.items()}

    def window(self, view: View, item_id: str | None = None) -> Window:
        """Without an item, or with one that is gone, the view's first."""
        counts = self.counts()
        with self._lock:
            places = self._matching(view)
            place = self._places.get(item_id or "", places[0] if places else None)
            at, after = bisect_left(places, place or 0), bisect_right(places, place or 0)
            start = max(min(at, len(places) - 1), 0) // PAGE_SIZE * PAGE_SIZE

            def id_at(position: int) -> str | None:
                return self._entries[places[position]].id if 0 <= position < len(places) else None

            return Window(
                current=None if place is None else self._entries[place],
                entries=[self._entries[each] for each in places[start : start + PAGE_SIZE]],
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
            places = [place for place in places if getattr(self._entries[place].judged, LABELS[name]) == label]
        return places

    def _follow_log(self) -> None:
        for review in self.desk.book.review_log.entries(self._followed):
            self._followed += 1
            if (place := self._places.get(review.item_id)) is None:
                continue
            entry = self._entries[place] = self.desk.entry(review.item_id)
            self._texts[place] = _searchable(entry)
            for name, places in self._tabs.items():
                del places[bisect_left(places, place) : bisect_right(places, place)]
                if TABS[name][1](entry):
                    insort(places, place)
            self._matching.cache_clear()


def _searchable(entry: Entry) -> str:
    text, quotes = entry.text, (quote.quote for quote in entry.judged.evidence)
    return "\n".join([entry.id, text.question, text.answer, text.stimulus or "", *text.options, *quotes]).casefold()

"""Notices books that have appeared, changed or vanished in `raw/`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from upath import UPath

from qacgen_assets.automation.book_selection import is_unasked
from qacgen_assets.automation.course_planner import plan_course
from qacgen_assets.automation.launch import update_lock
from qacgen_assets.automation.planner import plan
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.embeddings.corpus import is_published
from qacgen_assets.stages import Stage
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.storage import is_locked, sha256_of, stamp_of


class Sighting(TypedDict):
    stamp: str | None
    """None for a file that is gone."""
    since: float
    handled: bool


@dataclass(frozen=True)
class Look:
    changed: list[BookId] = field(default_factory=list)
    removed: list[BookId] = field(default_factory=list)
    memory: dict[str, Sighting] = field(default_factory=dict)
    """For the next look."""


def look_at_raw(lake: Lake, memory: Mapping[str, Sighting], now: float) -> Look:
    """Each state of a file is reported once, after it has rested: a bad file or a spent budget starts no loop."""
    lake = lake.with_raw_listed()
    look, files = Look(), lake.raw_files()
    for book_id in lake.books():
        book = Book(lake, book_id)
        stamp = stamp_of(files[book_id]) if book_id in files else book.raw_fault
        earlier = memory.get(book_id.partition)
        seen = (
            earlier.copy() if earlier and earlier["stamp"] == stamp else Sighting(stamp=stamp, since=now, handled=False)
        )
        look.memory[book_id.partition] = seen
        has_rested = now - seen["since"] >= lake.settings.orchestrator.automation.settle_seconds
        # A run that is under way may have put the file there itself, under caps of its own.
        if seen["handled"] or not has_rested or is_locked(lake.settings, update_lock(book_id)):
            continue
        seen["handled"] = True
        if stamp is None and book.receipt(Stage.RAW):
            look.removed.append(book_id)
        elif stamp and (book.raw_fault or _has_changed(book, files[book_id])):
            look.changed.append(book_id)
    return look


def stale_books(lake: Lake) -> list[BookId]:
    """For the schedule. Any one source's launch also makes its course's stale assets."""
    lake = lake.with_raw_listed()
    courses = {name: Course(lake, name) for name in lake.courses()}
    books = [book for book_id, file in lake.raw_files().items() if not is_unasked(book := Book(lake, book_id), file)]
    stale = [book.id for book in books if _is_stale(book, courses[book.id.course])]
    any_source = {book.id.course: book.id for book in books}
    unvisited = any_source.keys() - {book_id.course for book_id in stale}
    return stale + [any_source[name] for name in sorted(unvisited) if plan_course(courses[name])]


def _has_changed(book: Book, file: UPath) -> bool:
    receipt = book.receipt(Stage.RAW)
    if receipt is None:
        return not is_unasked(book, file)
    try:
        return receipt.data_version != sha256_of(file) or book.lake.kind_by_folder(book.id) not in (None, book.kind)
    except (QacgenError, OSError):
        return True  # its own run will report the fault


def _is_stale(book: Book, course: Course) -> bool:
    try:
        return bool(plan(book)) or not is_published(book, course)
    except (QacgenError, OSError):
        return True  # its own run will report the fault, and the other books go on

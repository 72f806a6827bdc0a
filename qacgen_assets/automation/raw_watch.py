"""Notices books that have appeared, changed or vanished in `raw/`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from qacgen_assets.automation.launch import update_lock
from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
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
    look, files = Look(), lake.raw_files()
    for book_id in lake.books():
        stamp = stamp_of(files[book_id]) if book_id in files else None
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
        receipt = Book(lake, book_id).receipt(Stage.RAW)
        if stamp is None and receipt:
            look.removed.append(book_id)
        elif stamp and (receipt is None or receipt.data_version != sha256_of(files[book_id])):
            look.changed.append(book_id)
    return look

"""What a list shows of each source of a course."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from qacgen.studio.state import Studio
from qacgen_assets.book import Book
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.kinds import EVIDENCE_KINDS, Kind, checked_kind
from qacgen_resources.lake.rows.dataset import Manifest


@dataclass
class SourceCard:
    book: Book
    kind: Kind = "book"
    year: int | None = None
    examiner: str | None = None
    manifest: Manifest | None = None
    status: str | None = None
    """Of its last run in this studio."""


def source_cards(studio: Studio, courses: Iterable[str]) -> dict[str, list[SourceCard]]:
    lake = studio.lake.with_raw_listed()
    cards: dict[str, list[SourceCard]] = {course: [] for course in courses}
    for book_id in sorted({*lake.books(), *studio.runs}):
        if book_id.course in cards and not _was_removed(card := _card(studio, Book(lake, book_id))):
            cards[book_id.course].append(card)
    return cards


def _was_removed(card: SourceCard) -> bool:
    """A book stays in the list, since its versions do."""
    book = card.book
    return card.kind not in EVIDENCE_KINDS and not (card.status or book.lake.raw_file(book.id) or book.raw_fault)


def _card(studio: Studio, book: Book) -> SourceCard:
    card = SourceCard(book)
    # A damaged file of one source must not hide the others. Its own pages name the damage.
    with suppress(Damaged, InputError):
        card.kind, card.year, card.examiner = book.kind, book.year, book.examiner
        card.manifest = book.latest_version.manifest if book.latest_version else None
    if run := studio.runs.get(book.id):
        card.status = run.state()["status"]
        if run.task.order.kind and not book.source:
            card.kind = checked_kind(run.task.order.kind)
    return card

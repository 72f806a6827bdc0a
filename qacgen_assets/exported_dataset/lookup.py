"""Finds the published versions that a command means."""

from qacgen_assets.book import Book
from qacgen_assets.reviews.decisions import unpublished_count
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake.book_store import BookStore
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.review_log import ReviewLog
from qacgen_resources.lake.versions import Version, Versions


def book_version(lake: Lake, book_id: BookId, name: str | None = None) -> Version:
    """The latest, unless one is named."""
    versions = Versions(lake, book_id)
    if version := versions.latest() if name is None else versions.named(name):
        return version
    if not (book := Book(lake, book_id)).is_evidence:
        raise InputError(f"{book_id} is a {book.kind}, which has no dataset. Name a book or notes.")
    if not book.gets_items:
        raise InputError(f"{book_id} is only indexed. `qacgen run --book {book_id.book} --questions N` writes items.")
    raise InputError(f"{book_id} has no version yet. `qacgen run --book {book_id.book}` publishes one.")


def unpublished_reviews(version: Version) -> list[str]:
    """A warning if the latest version may still hold what a reviewer has discarded or corrected."""
    book_id = BookId(*version.folder.parts[-3:-1])
    receipt = BookStore(version.lake, book_id).receipt(Stage.EXPORT)
    waiting = unpublished_count(len(ReviewLog(version.lake, book_id).numbers()), receipt)
    remedy = f"`qacgen run --book {book_id.book} --course {book_id.course}` publishes them."
    return [f"{book_id}: review decisions are not in {version.name} yet ({waiting}). {remedy}"] if waiting else []


def course_versions(lake: Lake, course: str) -> tuple[list[Version], list[str]]:
    """Each book's latest version, and a warning for each that is left out though it should have one."""
    versions, warnings, current = [], [], lake.raw_files()
    for book_id in (book_id for book_id in lake.books() if book_id.course == course):
        if (latest := Versions(lake, book_id).latest()) and (book_id in current or Book(lake, book_id).raw_fault):
            versions.append(latest)
        elif latest or Book(lake, book_id).gets_items:
            warnings.append(f"{book_id} is left out: it {'is retired' if latest else 'has no version yet'}.")
    if not versions:
        raise InputError(f"The course `{course}` has no current dataset. `qacgen run --course {course}` makes one.")
    return versions, warnings

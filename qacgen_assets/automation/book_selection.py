"""Reads which books a command means: its files, `--sample`, `--book` and `--course`."""

from collections.abc import Sequence
from pathlib import Path

from upath import UPath

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import kind_called
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId, checked_name, name_from
from qacgen_resources.shipped_files import shipped

SAMPLE = "data_lake/raw/default/sample.pdf"


def books_named(
    lake: Lake, files: Sequence[Path], *, sample: bool, book: str | None, course: str | None
) -> dict[BookId, Path | None]:
    """The books that a command means, each with the file of its new edition, if it has one."""
    files = list(dict.fromkeys([*(file.expanduser() for file in files), *([shipped(SAMPLE)] if sample else [])]))
    course = None if course is None else checked_name(course, "--course")
    if not files and book is not None:
        return {lake.find_book(book, course): None}
    if not files:
        if not any(course in (None, known.course) for known in lake.books()):
            place = f"{lake.raw / course}" if course else f"{lake.raw}"
            raise InputError(f"No books in {place}. Name a file, or try `qacgen run --sample`.")
        in_raw = {book_id: file for book_id, file in lake.raw_files().items() if course in (None, book_id.course)}
        asked = [book_id for book_id, file in in_raw.items() if not is_unasked(Book(lake, book_id), file)]
        return dict.fromkeys(asked or in_raw)
    if book is not None and len(files) > 1:
        raise InputError(f"--book names one book, but {len(files)} files are given. Add them one at a time.")
    named: dict[BookId, Path | None] = {}
    for file in files:
        name = name_from(file.stem) if book is None else checked_name(book, "--book")
        book_id = BookId(course or _course_of(lake, file) or _course_with(lake, book and name), name)
        if book_id in named:
            raise InputError(
                f"{named[book_id]} and {file} would both be the book {name}. Add each with its own --book."
            )
        named[book_id] = file
    return named


def is_unasked(book: Book, file: UPath) -> bool:
    """A checkout's `raw/` holds the sample book, though nobody has put it there."""
    return str(file) == str(shipped(SAMPLE)) and book.receipt(Stage.RAW) is None


def _course_with(lake: Lake, book: str | None) -> str:
    """A new edition goes to the course that has its book."""
    courses = {known.course for known in lake.books() if known.book == book}
    return lake.find_book(book).course if book and courses and DEFAULT_COURSE not in courses else DEFAULT_COURSE


def _course_of(lake: Lake, file: Path) -> str | None:
    """A file that already lies in a course's folder stays in that course."""
    folder = file.absolute().parent.resolve()
    if str(folder.parent.parent) == str(lake.raw) and kind_called(folder.name):
        folder = folder.parent
    return name_from(folder.name) if str(folder.parent) == str(lake.raw) else None

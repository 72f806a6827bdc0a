"""Reads which books a command means: its files, `--sample`, `--book` and `--course`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from upath import UPath

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError, QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import kind_called
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId, checked_name, name_from
from qacgen_resources.lake.storage import sha256_of
from qacgen_resources.shipped_files import shipped

SAMPLE = "data_lake/raw/default/sample.pdf"


def books_named(
    lake: Lake, files: Sequence[Path], *, sample: bool, book: str | None, course: str | None
) -> dict[BookId, Path | None]:
    """The books that a command means, each with the file of its new edition, if it has one."""
    lake = lake.with_raw_listed()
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
        out_of_sight = (each for each in lake.books() if course in (None, each.course) and each not in in_raw)
        asked += [each for each in out_of_sight if Book(lake, each).raw_fault]
        return dict.fromkeys(asked or in_raw)
    if book is not None and len(files) > 1:
        raise InputError(f"--book names one book, but {len(files)} files are given. Add them one at a time.")
    if book is not None and "/" in book:
        its_course, _, name = book.partition("/")
        if course not in (None, checked_name(its_course, "--book")):
            raise InputError(f"--book {book} and --course {course} name different courses. Give one of them.")
        course, book = checked_name(its_course, "--book"), name
    named: dict[BookId, Path | None] = {}
    for file in files:
        name = name_from(file.stem) if book is None else checked_name(book, "--book")
        book_id = BookId(course or _course_of(lake, file) or _course_with(lake, name, file, book is not None), name)
        if book_id in named:
            raise InputError(
                f"{named[book_id]} and {file} would both be the book {name}. Add each with its own --book."
            )
        named[book_id] = file
    return named


def is_unasked(book: Book, file: UPath) -> bool:
    """A checkout's `raw/` holds the sample book, though nobody has put it there."""
    return str(file) == str(shipped(SAMPLE)) and book.receipt(Stage.RAW) is None


def _course_with(lake: Lake, name: str, file: Path, is_edition: bool) -> str:
    """A file goes to the course that already has it, and a new edition to the course that has its book."""
    in_raw = lake.raw_files()
    namesakes = [known for known in lake.books() if known.book == name]
    namesakes = [known for known in namesakes if known in in_raw] or namesakes
    holders = [known for known in namesakes if _holds(Book(lake, known), in_raw.get(known), file)]
    matches = holders or (namesakes if is_edition else [])
    if not matches or BookId(DEFAULT_COURSE, name) in matches:
        return DEFAULT_COURSE
    if len(matches) > 1:
        raise InputError(f"{name}: in several courses. Add --course {' or '.join(each.course for each in matches)}.")
    return matches[0].course


def _holds(book: Book, in_raw: UPath | None, file: Path) -> bool:
    # A file that can't be read is reported by its own quote, which stops no other book.
    with suppress(QacgenError, OSError):
        sha256 = sha256_of(file) if file.is_file() else None
        return sha256 is not None and sha256 in (in_raw and sha256_of(in_raw), book.source and book.source.sha256)
    return False


def _course_of(lake: Lake, file: Path) -> str | None:
    """A file that already lies in a course's folder stays in that course."""
    folder = file.absolute().parent.resolve()
    if str(folder.parent.parent) == str(lake.raw) and kind_called(folder.name):
        folder = folder.parent
    return name_from(folder.name) if str(folder.parent) == str(lake.raw) else None

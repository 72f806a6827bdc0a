"""Where quizzes are kept. Each book's share of one is a folder that is laid out as a dataset version is."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from upath import UPath

from qacgen_assets.quizzes.rows import QuizPart
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.book_store import BookStore
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.dataset import Manifest
from qacgen_resources.lake.versions import DATASET, MANIFEST, Version

PART = "quiz.json"
QUIZ_ID = re.compile(r"q[1-9][0-9]{0,8}")


def quiz_folder(lake: Lake, book_id: BookId, quiz_id: str) -> UPath:
    return lake.root / "quizzes" / book_id.course / book_id.book / quiz_id


def quizzes_of(lake: Lake, book_id: BookId) -> list[Version]:
    """Oldest first."""
    folders = storage.children(lake.root / "quizzes" / book_id.course / book_id.book)
    whole = (folder for folder in folders if QUIZ_ID.fullmatch(folder.name) and (folder / DATASET).exists())
    return sorted((Version(lake, folder) for folder in whole), key=lambda quiz: int(quiz.name[1:]))


def quiz_tables(book: BookStore, name: str) -> list[bytes]:
    """That file of each of the book's quizzes. A damaged quiz must not close the book's queue."""
    tables = []
    for quiz in quizzes_of(book.lake, book.id):
        with suppress(Damaged):
            tables.append(quiz.load(name))
    return tables


def course_quizzes(lake: Lake, course: str) -> dict[str, list[Version]]:
    """Each quiz's shares by its id, oldest first. One that was stopped between two books is left out."""
    shares: dict[str, list[Version]] = {}
    for book_id in (book_id for book_id in lake.books() if book_id.course == course):
        for quiz in quizzes_of(lake, book_id):
            shares.setdefault(quiz.name, []).append(quiz)
    ordered = sorted(shares.items(), key=lambda pair: int(pair[0][1:]))
    return {name: own for name, own in ordered if not own[0].is_sound() or len(own) == len(part_of(own[0]).books)}


def quiz_lock(course: str) -> str:
    """Held from when an id is taken until its quiz is published."""
    return f"quiz/{course}"


def next_quiz_id(lake: Lake, course: str) -> str:
    folders = (folder for book in storage.children(lake.root / "quizzes" / course) for folder in storage.children(book))
    return f"q{max((int(each.name[1:]) for each in folders if QUIZ_ID.fullmatch(each.name)), default=0) + 1}"


@contextmanager
def claimed_id(book: BookStore, given: str | None) -> Iterator[str]:
    """A run that is executed again brings an id that is taken, and gets the next, since a quiz never changes."""
    if given and not QUIZ_ID.fullmatch(given):
        raise InputError(f"quiz_id {given[:40]!r}: not an id such as q3. Leave it out for a new quiz.")
    if given and not storage.children(quiz_folder(book.lake, book.id, given)):
        yield given
        return
    with book.lake.lock(quiz_lock(book.id.course)):
        yield next_quiz_id(book.lake, book.id.course)


def shelve(lake: Lake, manifest: Manifest, files: Mapping[str, bytes]) -> Version:
    """The items go last, since their presence is what tells readers that a quiz is whole."""
    folder = quiz_folder(lake, BookId(manifest.course, manifest.book), manifest.version)
    ordered = {MANIFEST: manifest.model_dump_json(indent=1).encode(), **files}
    storage.publish_folder(folder, dict(sorted(ordered.items(), key=lambda file: file[0] == DATASET)))
    return Version(lake, folder)


def part_of(quiz: Version) -> QuizPart:
    return QuizPart.model_validate_json(quiz.load(PART))

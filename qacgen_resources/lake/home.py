"""A home's lake: its format version, its folders and its books."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager
from copy import copy
from typing import Self

from upath import UPath

from qacgen_resources.errors import InputError, QacgenError
from qacgen_resources.lake import storage
from qacgen_resources.lake.kinds import Kind, kind_called
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId, name_from
from qacgen_resources.lake.rows.books import StoredFile
from qacgen_resources.settings import Settings

FORMAT = 1


class Damaged(QacgenError):
    """A file of the lake is missing, or is not what was written."""


class Lake:
    """Opening one writes nothing."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.root = storage.lake_root(settings)
        self.raw = self.root / "raw"
        self.index = self.root / "index"
        self.replies = self.root / "cache" / "replies"
        self.readings = self.root / "cache" / "readings"
        self.launches = self.root / "launches"
        self._format_file = self.root / "format.json"
        self._listed: dict[BookId, UPath] | None = None
        self._shelved: list[tuple[str, UPath, list[UPath] | None]] | None = None
        self._check_format()

    def create(self) -> None:
        if not self._format_file.exists():
            storage.publish(self._format_file, json.dumps({"format": FORMAT}).encode())

    def lock(self, name: str, *, wait: bool = True) -> AbstractContextManager[None]:
        return storage.named_lock(self.settings, name, wait=wait)

    def store(self, folder: UPath, suffix: str, content: bytes) -> StoredFile:
        """Keeps content under its own hash, so that no reader of an earlier table is disturbed."""
        sha256 = hashlib.sha256(content).hexdigest()
        path = folder / f"{sha256[:20]}{suffix}"
        storage.publish(path, content)
        return StoredFile(path=self.relative(path), sha256=sha256)

    def load(self, file: StoredFile) -> bytes:
        path = self.root / file.path
        try:
            content = path.read_bytes()
        except FileNotFoundError as error:
            raise Damaged(f"{path} is missing. `qacgen run` rebuilds it.") from error
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise Damaged(f"{path} is damaged. `qacgen run` rebuilds it.")
        return content

    def is_sound(self, file: StoredFile) -> bool:
        return storage.sha256_of(self.root / file.path) == file.sha256

    def relative(self, path: UPath) -> str:
        return "/".join(path.parts[len(self.root.parts) :])

    def with_raw_listed(self) -> Self:
        """For one pass over many books that writes nothing: a lake that keeps seeing `raw/` as it is now."""
        lake = copy(self)
        lake._shelved = list(self._shelves(None))
        lake._listed = lake.raw_files()
        return lake

    def raw_files(self) -> dict[BookId, UPath]:
        """Each book's current edition: of several files that give one name, the newest."""
        if self._listed is not None:
            return self._listed
        return {book: _newest(paths) for book, paths in self.raw_editions().items()}

    def raw_file(self, book_id: BookId) -> UPath | None:
        """One book's current edition."""
        if self._listed is not None:
            return self._listed.get(book_id)
        paths = self.raw_editions(book_id).get(book_id)
        return _newest(paths) if paths else None

    def raw_editions(self, only: BookId | None = None) -> dict[BookId, list[UPath]]:
        """All the files in `raw/` that give each book's name. Names are tested first: on S3, `is_file` is a request."""
        from qacgen_resources.readers import SOURCE_SUFFIXES

        found: dict[BookId, list[UPath]] = {}
        for course, _, paths in self._shelves(only.course if only else None):
            for path in paths or ():
                book = BookId(course, name_from(path.stem))
                # Word keeps a "~$" file beside an open document.
                is_source = path.suffix.lower() in SOURCE_SUFFIXES and not path.name.startswith("~$")
                if only in (None, book) and is_source and path.is_file():
                    found.setdefault(book, []).append(path)
        return dict(sorted(found.items()))

    def raw_faults(self, course: str | None = None) -> list[str]:
        """A message for each folder of `raw/` that can't be read. What lies in it is not listed, but is not gone."""
        return [
            f"{folder}: this folder cannot be read, so its books are passed over. Change its permissions."
            for its_course, folder, paths in self._shelves(course)
            if paths is None and course in (None, its_course)
        ]

    def kind_by_folder(self, book_id: BookId) -> Kind | None:
        """The kind of a source that lies in a folder such as `raw/<course>/papers/`."""
        file = self.raw_file(book_id)
        return kind_called(file.parent.name) if file and len(file.parts) == len(self.raw.parts) + 3 else None

    def check_course_folders(self, course: str) -> None:
        """Names drop punctuation, so folders such as `C++` and `C#` would become one course."""
        folders = [each for each in storage.children(self.raw) if name_from(each.name) == course and each.is_dir()]
        if len({re.sub(r"[\s-]+", "-", unicodedata.normalize("NFC", each.name)).strip("-") for each in folders}) > 1:
            names = " and ".join(f"`{each.name}`" for each in folders)
            raise InputError(f"{self.raw}: {names} would both be the course `{course}`. Rename or merge them.")

    def course_folder(self, course: str) -> UPath:
        return self.root / "courses" / course

    def courses(self) -> list[str]:
        return sorted({book.course for book in self.books()})

    def books(self) -> list[BookId]:
        """Those in `raw/`, and those that once were."""
        courses = storage.children(self.root / "books")
        recorded = {BookId(course.name, book.name) for course in courses for book in storage.children(course)}
        return sorted(recorded | set(self.raw_files()))

    def find_book(self, name: str, course: str | None = None) -> BookId:
        """The one book called `name` or `course/name`."""
        name, course = unicodedata.normalize("NFC", name), course and unicodedata.normalize("NFC", course)
        books = [book for book in self.books() if course in (None, book.course)]
        matches = [book for book in books if name in (book.book, book.partition)]
        if len(matches) > 1:
            # A book that was moved to another course leaves its record behind.
            matches = sorted(self.raw_files().keys() & matches) or matches
        if len(matches) > 1:
            raise InputError(f"{name}: in several courses. Name one of {', '.join(b.partition for b in matches)}.")
        if not matches:
            known = f"Its books are: {', '.join(map(str, books))}." if books else "Add one with `qacgen run FILE`."
            raise InputError(f"{name}: no such book in {self.root}. {known}")
        return matches[0]

    def _shelves(self, only: str | None) -> Iterator[tuple[str, UPath, list[UPath] | None]]:
        """Each folder that may hold sources, with its course and its entries, or None for those if it can't be read."""
        if self._shelved is not None:
            yield from self._shelved
            return
        entries = storage.children(self.raw)
        yield DEFAULT_COURSE, self.raw, entries
        for entry in entries:
            if only in (None, course := name_from(entry.name)):
                yield course, entry, (paths := storage.readable_children(entry))
                for path in paths or ():
                    if kind_called(path.name):
                        yield course, path, storage.readable_children(path)

    def _check_format(self) -> None:
        home = self.settings.home
        nearest = next(path for path in (home, *home.parents) if path.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest}: a file, so it cannot hold a home. Name a folder with --home.")
        try:
            found = int(json.loads(self._format_file.read_bytes())["format"])
        except FileNotFoundError:
            return
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{self._format_file}: not a qacgen format file. Restore it, or use another --home."
            ) from error
        if found > FORMAT:
            raise InputError(
                f"{self.root}: this home has format {found}, and this qacgen reads up to {FORMAT}. Upgrade qacgen."
            )


def _newest(paths: list[UPath]) -> UPath:
    return paths[0] if len(paths) == 1 else max(paths, key=lambda path: path.stat().st_mtime)

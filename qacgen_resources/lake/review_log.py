"""A book's review log: one file for each decision, written once and never changed."""

import re
import threading
from contextlib import AbstractContextManager

from pydantic import ValidationError
from upath import UPath

from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.reviews import Review


class ReviewLog:
    def __init__(self, lake: Lake, book_id: BookId) -> None:
        self._lake = lake
        self._book_id = book_id
        # Apart from `books/`, whose files can all be made again.
        self._folder = lake.root / "reviews" / book_id.course / book_id.book
        self._read: list[Review] | None = None
        self._reading = threading.Lock()

    def numbers(self) -> list[int]:
        """Of its entries, which this does not read."""
        names = (path.name for path in storage.children(self._folder))
        return sorted(int(name[:-5]) for name in names if re.fullmatch(r"[0-9]{7}\.json", name))

    def entries(self, start: int = 0) -> list[Review]:
        """Oldest first, without the first `start`. A later call reads only what has been added since."""
        with self._reading:
            if self._read is None:
                self._read = [self._load(number) for number in self.numbers()]
            while self._path(number := self._read[-1].number + 1 if self._read else 1).exists():
                self._read.append(self._load(number))
            return self._read[start:]

    def locked(self) -> AbstractContextManager[None]:
        """To be held from reading the log until appending to it."""
        return self._lake.lock(f"review log/{self._book_id.partition}")

    def append(self, review: Review) -> None:
        storage.publish(self._path(review.number), review.model_dump_json().encode())

    def _load(self, number: int) -> Review:
        try:
            return Review.model_validate_json(self._path(number).read_bytes())
        except ValidationError as error:
            remedy = "Restore it from a copy, or delete it to give up that one decision."
            raise Damaged(f"{self._path(number)} is damaged. {remedy}") from error

    def _path(self, number: int) -> UPath:
        return self._folder / f"{number:07}.json"

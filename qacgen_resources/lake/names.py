"""The names of courses and books, which become folder names and partition keys."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from qacgen_resources.errors import InputError

DEFAULT_COURSE = "default"
_MAX_BYTES = 120


@dataclass(frozen=True, order=True)
class BookId:
    course: str
    book: str

    @property
    def partition(self) -> str:
        return f"{self.course}/{self.book}"

    def chapter_partition(self, chapter_key: str) -> str:
        return f"{self.partition}/{chapter_key}"

    def __str__(self) -> str:
        return self.book if self.course == DEFAULT_COURSE else self.partition


def split_partition(partition: str) -> tuple[BookId, str | None]:
    """The book of a partition key and, for a chapter's, the chapter key."""
    parts = partition.split("/")
    if len(parts) not in (2, 3) or any(part in ("", ".", "..") for part in parts):
        raise InputError(f"{partition!r} is not a partition of qacgen's: expected course/book or course/book/chapter.")
    return BookId(parts[0], parts[1]), parts[2] if len(parts) == 3 else None


@lru_cache(maxsize=1 << 14)  # each look into raw/ asks for every file's name
def name_from(text: str) -> str:
    """Keeps letters and digits of any script, `_`, `-` and single dots; anything else becomes a hyphen."""
    runs = groupby(unicodedata.normalize("NFC", text), lambda c: unicodedata.category(c)[0] in "LMN" or c == "_")
    pieces = (("".join(characters), is_word) for is_word, characters in runs)
    name = "".join(piece if is_word or piece == "." else "-" for piece, is_word in pieces)
    return name.encode()[:_MAX_BYTES].decode(errors="ignore").strip("-.") or "book"


def checked_name(name: str, option: str) -> str:
    usable = name_from(name)
    if usable != unicodedata.normalize("NFC", name):
        raise InputError(f"{option} {name!r}: use letters, digits, `_` and `-`, as in {usable!r}.")
    return usable

"""The file that says which corpus version a course is at."""

from functools import lru_cache

from pydantic import ValidationError
from upath import UPath

from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.courses import Corpus, TableVersion


class CorpusFile:
    def __init__(self, lake: Lake, course: str) -> None:
        self._path = lake.course_folder(course) / "corpus.json"

    def read(self) -> Corpus | None:
        """The latest version, or None if there is none that can be read."""
        return _parsed(self._path, storage.stamp_of(self._path))

    def write(self, corpus: Corpus) -> None:
        storage.publish(self._path, corpus.model_dump_json().encode())


def tables_of(corpus: Corpus | None) -> dict[str, TableVersion] | None:
    """By book id."""
    return None if corpus is None else {book: each.table for book, each in corpus.sources.items() if each.table}


@lru_cache(maxsize=32)
def _parsed(path: UPath, stamp: str | None) -> Corpus | None:
    """Every search asks, so each state of the file is parsed once."""
    try:
        return Corpus.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None

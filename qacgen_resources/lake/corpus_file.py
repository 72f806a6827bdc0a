"""The file that says which corpus version a course is at."""

from pydantic import ValidationError

from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.courses import Corpus, TableVersion


class CorpusFile:
    """Thread-safe. Each read gives the latest version, and parses the file only if it has changed."""

    def __init__(self, lake: Lake, course: str) -> None:
        self._path = lake.course_folder(course) / "corpus.json"
        self._last: tuple[str | None, Corpus | None] = (None, None)

    def read(self) -> Corpus | None:
        """None if there is none that can be read."""
        stamp, (last_stamp, corpus) = storage.stamp_of(self._path), self._last
        if stamp != last_stamp:
            try:
                corpus = Corpus.model_validate_json(self._path.read_bytes())
            except (FileNotFoundError, ValidationError):
                corpus = None
            self._last = stamp, corpus
        return corpus

    def write(self, corpus: Corpus) -> None:
        storage.publish(self._path, corpus.model_dump_json().encode())


def tables_of(corpus: Corpus | None) -> dict[str, TableVersion] | None:
    """By book id."""
    return None if corpus is None else {book: each.table for book, each in corpus.sources.items() if each.table}

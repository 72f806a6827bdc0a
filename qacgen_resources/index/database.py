"""Opening LanceDB tables, and telling a missing table from a damaged one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from qacgen_resources.errors import QacgenError
from qacgen_resources.index.layout import stored_name

WORDS_INDEX = "words_bm25"
_FULL_DISK = "No space left on device"


class DamagedIndex(QacgenError):
    """A book's table cannot be read. `Index.remove_book` still works, and the book can then be put again."""


class Database:
    """One course's tables. LanceDB caches by version number, so an object must not outlive a table's rebuilding."""

    def __init__(self, root: str, course: str, storage_options: dict[str, str] | None) -> None:
        self.uri = f"{root}/{stored_name(course)}"
        self._storage_options = storage_options
        self._connection: Any = None

    @property
    def connection(self) -> Any:
        if self._connection is None:
            import lancedb

            self._connection = lancedb.connect(self.uri, storage_options=self._storage_options)
        return self._connection

    def table_names(self) -> list[str]:
        with self.using(None):
            return [] if self._is_absent() else sorted(self.connection.list_tables())

    def open(self, name: str, version: int | None = None) -> Any | None:
        """The table at this version, or else at its latest, where it stays but for its own writes."""
        if self._is_absent():
            return None
        with self.using(name):
            try:
                return self.connection.open_table(name, version=version)
            except ValueError as error:
                if "was not found" in str(error):
                    return None
                raise

    def drop(self, name: str) -> None:
        if not self._is_absent():
            with self.using(name):
                self.connection.drop_table(name, ignore_missing=True)

    @contextmanager
    def using(self, name: str | None) -> Iterator[None]:
        """LanceDB has no error types of its own for storage."""
        try:
            yield
        except (OSError, RuntimeError, ValueError) as error:
            place = f"{self.uri}/{name}.lance" if name else self.uri
            cause = " ".join(str(error).split())[:160]
            if _FULL_DISK in str(error):
                raise QacgenError(f"{place}: the disk is full. Free some space and run again.") from error
            if name is None or "Permission denied" in str(error) or "Generic S3 error" in str(error):
                raise QacgenError(f"{place}: cannot be reached ({cause}). Check the path and the access.") from error
            raise DamagedIndex(
                f"{place}: the search index is damaged ({cause}).\nDelete that folder; `qacgen run` rebuilds it."
            ) from error

    def _is_absent(self) -> bool:
        """Connecting would create the folder, and a search must leave none behind."""
        return is_local(self.uri) and not Path(self.uri).is_dir()


def is_local(uri: str) -> bool:
    return "://" not in uri


def table_fact(table: Any, key: str) -> str:
    """One of the values that `table_schema` records."""
    return str(table.schema.metadata[key.encode()].decode())


def has_words_index(table: Any) -> bool:
    return any(index.name == WORDS_INDEX for index in table.list_indices())

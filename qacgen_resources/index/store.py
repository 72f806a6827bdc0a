"""Writes the index. Each change is one LanceDB commit under the book's lock, so a killed process leaves a whole table.

A table has a full-text index only while that index is current: every change drops it first. BM25 on a patched index
would count deleted rows, and rankings would depend on the book's history.
"""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qacgen_resources.embedder import Embedder
from qacgen_resources.index.database import WORDS_INDEX, DamagedIndex, Database, has_words_index, is_local, table_fact
from qacgen_resources.index.layout import LONGEST_SEARCH, book_folder, stored_name
from qacgen_resources.lake.rows.courses import TableVersion
from qacgen_resources.lake.rows.text import Chunk

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from qacgen_resources.index.book_table import BookTable

_remote_lock = threading.Lock()


@dataclass(frozen=True)
class ChapterIndexed:
    chunks: int
    searchable: int
    """Passages that are evidence. Only these have vectors."""
    vectors: int
    embedded: int
    """Texts that went to the embedder; the other vectors were reused."""
    model: str
    dimensions: int


class Index:
    def __init__(
        self,
        uri: str,
        storage_options: dict[str, str] | None = None,
        lock: Callable[[str], AbstractContextManager[Any]] | None = None,
    ) -> None:
        """`lock(name)` keeps writers of one book apart. The default does so on one machine, or on S3 in one process."""
        self._uri = str(Path(uri).resolve()) if is_local(str(uri)) else uri.rstrip("/")
        self._storage_options = storage_options
        self._named_lock = lock

    def put_chapter(
        self, course: str, book: str, chapter_key: str, chunks: Sequence[Chunk], embedder: Embedder, language: str
    ) -> ChapterIndexed:
        """Replaces the chapter, embedding only text that is new to the book.

        A book has one embedder and language: with another, the book's other chapters are dropped, to be put again.
        """
        import pyarrow as pa
        from lancedb.expr import col

        from qacgen_resources.index.rows import chapter_rows, table_schema

        rows, texts = chapter_rows(chapter_key, chunks, language)
        vectors = self._stored_vectors(course, book, embedder.name, list(texts))
        new = [text_hash for text_hash in texts if text_hash not in vectors]
        if new:
            vectors.update(zip(new, embedder.embed([texts[text_hash] for text_hash in new]), strict=True))
        dimensions = embedder.dimensions if new or not vectors else len(next(iter(vectors.values())))
        if any(len(vector) != dimensions for vector in vectors.values()):  # another model under the same name
            vectors = dict(zip(new := list(texts), embedder.embed(list(texts.values())), strict=True))

        schema = table_schema(book, embedder.name, dimensions, language)
        data = pa.Table.from_pylist([{**row, "vector": vectors.get(row["text_hash"])} for row in rows], schema)
        database, name, in_chapter = self._database(course), stored_name(book), col("chapter_key") == chapter_key
        with self._lock(course, book), database.using(name):
            table = database.open(name)
            if table is None:
                table = database.connection.create_table(name, schema=schema)
            elif not _is_like(table, embedder.name, dimensions, language):
                # Unlike dropping the table, this keeps the version that readers are on.
                table = database.connection.create_table(name, schema=schema, mode="overwrite")
            if not table.search().where(in_chapter).to_arrow().sort_by("key").equals(data):
                _drop_words_index(table)
                merge = table.merge_insert("key").when_matched_update_all().when_not_matched_insert_all()
                # To LanceDB, a row without a vector has a bad one.
                merge.when_not_matched_by_source_delete(in_chapter).execute(data, on_bad_vectors="null")
        embedded = [row for row in rows if row["text_hash"]]
        searchable = len({row["chunk_id"] for row in embedded})
        return ChapterIndexed(len(chunks), searchable, len(embedded), len(new), embedder.name, dimensions)

    def keep_chapters(self, course: str, book: str, chapter_keys: Sequence[str]) -> None:
        """Removes the book's other chapters, and records the order of these. Call it after putting them."""
        from lancedb.expr import col

        database, name = self._database(course), stored_name(book)
        with self._lock(course, book), database.using(name):
            if (table := database.open(name)) is None:
                return
            stored = set(table.search().select(["chapter_key"]).to_arrow()["chapter_key"].to_pylist())
            if gone := stored.difference(chapter_keys):
                _drop_words_index(table)
                table.delete(col("chapter_key").isin(sorted(gone)))
            order = json.dumps(list(chapter_keys))
            if (table.schema.field("chapter_key").metadata or {}).get(b"order") != order.encode():
                table.update_field_metadata({"path": "chapter_key", "metadata": {"order": order}})

    def empty_book(self, course: str, book: str) -> None:
        """Removes every chapter, but not from the table's earlier versions."""
        database, name = self._database(course), stored_name(book)
        with self._lock(course, book), database.using(name):
            if (table := database.open(name)) is not None:
                _drop_words_index(table)
                table.delete("true")

    def remove_book(self, course: str, book: str) -> None:
        """Works on a damaged table too."""
        with self._lock(course, book):
            self._database(course).drop(stored_name(book))

    def finish_book(self, course: str, book: str, published: int = 0) -> None:
        """Compacts the table and builds its full-text index. If that is current, no file changes.

        Versions before the `published` one are pruned, once no search can be reading them.
        """
        from lancedb.index import FTS

        database, name = self._database(course), stored_name(book)
        with self._lock(course, book), database.using(name):
            table = database.open(name)
            if table is not None and not has_words_index(table):
                ages = {each["version"]: datetime.now() - each["timestamp"] for each in table.list_versions()}
                kept = [age + LONGEST_SEARCH for number, age in ages.items() if number >= published]
                table.optimize(cleanup_older_than=max([unread_age(list(ages.values())), *kept]))
                config = FTS(base_tokenizer="whitespace", stem=False, remove_stop_words=False, max_token_length=120)
                table.create_index("words", config=config, name=WORDS_INDEX)

    def chapter_frame(self, course: str, book: str, chapter_key: str) -> "pd.DataFrame":
        """The chapter's stored vectors: chunk_id, part, vector, model and dimensions."""
        import pandas as pd
        from lancedb.expr import col

        columns = ["chunk_id", "part", "vector"]
        database, name = self._database(course), stored_name(book)
        if (table := database.open(name)) is None:
            return pd.DataFrame(columns=[*columns, "model", "dimensions"])
        with database.using(name):
            rows = table.search().where(col("chapter_key") == chapter_key).select(columns).to_arrow()
            frame = rows.drop_null().sort_by([("chunk_id", "ascending"), ("part", "ascending")]).to_pandas()
            return frame.assign(model=table_fact(table, "model"), dimensions=frame["vector"].map(len).astype(int))

    def books(self, course: str) -> list[str]:
        database = self._database(course)
        tables = [database.open(name) for name in database.table_names()]
        return sorted(table_fact(table, "book") for table in tables if table is not None)

    def read_book(self, course: str, book: str) -> "BookTable | None":
        """The book as it is now. One that was changed and left unfinished is finished first."""
        from qacgen_resources.index.book_table import BookTable

        name = stored_name(book)
        while (table := (database := self._database(course)).open(name)) is not None:
            with database.using(name):
                if has_words_index(table):
                    return BookTable(database, name, table)
            self.finish_book(course, book)
        return None

    def read_version(self, course: str, book: str, version: TableVersion) -> "BookTable":
        """The book as a corpus version has it. It writes nothing."""
        from qacgen_resources.index.book_table import BookTable

        database, name = self._database(course), stored_name(book)
        if (table := database.open(name, version.number)) is not None:
            with database.using(name):
                if (found := BookTable(database, name, table)).version == version:
                    return found
        raise DamagedIndex(f"The search index of `{book}` is missing. `qacgen run --course {course}` rebuilds it.")

    def _stored_vectors(self, course: str, book: str, model: str, hashes: list[str]) -> dict[str, "np.ndarray"]:
        import numpy as np
        from lancedb.expr import col

        database, name = self._database(course), stored_name(book)
        table = database.open(name)
        if table is None or table_fact(table, "model") != model or not hashes:
            return {}
        with database.using(name):
            rows = table.search().where(col("text_hash").isin(hashes)).select(["text_hash", "vector"]).to_arrow()
            stored = zip(rows["text_hash"].to_pylist(), rows["vector"].to_numpy(), strict=True)
            with np.errstate(all="ignore"):  # overwritten bytes may be any number
                return {text_hash: vector for text_hash, vector in stored if abs(np.linalg.norm(vector) - 1) < 1e-3}

    def _database(self, course: str) -> Database:
        return Database(self._uri, course, self._storage_options)

    def _lock(self, course: str, book: str) -> AbstractContextManager[Any]:
        folder = book_folder(course, book)
        if self._named_lock:
            return self._named_lock(f"index-{folder.replace('/', '-')}")
        if not is_local(self._uri):
            return _remote_lock
        from filelock import FileLock

        return FileLock(Path(self._uri, folder).with_suffix(".lock"))


def unread_age(ages: Sequence[timedelta]) -> timedelta:
    """Versions older than this have no reader. One that was the latest until a moment ago may, however old it is."""
    return min((age for age in ages if age > LONGEST_SEARCH), default=timedelta(0)) + LONGEST_SEARCH


def _is_like(table: Any, model: str, dimensions: int, language: str) -> bool:
    size = table.schema.field("vector").type.list_size
    return (table_fact(table, "model"), size, table_fact(table, "language")) == (model, dimensions, language)


def _drop_words_index(table: Any) -> None:
    if has_words_index(table):
        table.drop_index(WORDS_INDEX)

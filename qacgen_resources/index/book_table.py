"""Reads one version of one book's table."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from lancedb.expr import col
from lancedb.query import MatchQuery

from qacgen_resources.index.database import Database, table_fact
from qacgen_resources.index.quotes import BookText
from qacgen_resources.index.rows import search_words
from qacgen_resources.lake.rows.courses import TableVersion
from qacgen_resources.lake.rows.text import Chunk

# Scores are sums of float32, whose last digits depend on the order of the rows.
_SCORE_DIGITS = 4
_MAX_QUERY_WORDS = 512


@dataclass(frozen=True)
class Stored:
    """A chunk with the text and vector of each of its parts. One that is not searchable has none."""

    chunk: Chunk
    parts: tuple[str, ...]
    vectors: np.ndarray


class BookTable:
    def __init__(self, database: Database, name: str, table: Any) -> None:
        self._database, self._name, self._table = database, name, table
        self.version = _version(table)
        self._stored: dict[str, Stored] = {}
        self.book, self.model, self.language = (table_fact(table, key) for key in ("book", "model", "language"))
        self.dimensions: int = table.schema.field("vector").type.list_size

    def is_current(self) -> bool:
        latest = self._database.open(self._name)
        return latest is not None and _version(latest) == self.version

    def lexical(self, query: str, k: int) -> list[tuple[str, float]]:
        """The ids and BM25 scores of the best chunks."""
        words = list(dict.fromkeys(search_words(query, self.language).split()))[:_MAX_QUERY_WORDS]
        if not words:
            return []
        match = MatchQuery(" ".join(words), "words")  # type: ignore[call-arg]  # mypy misses its positional defaults
        return self._best(self._table.search(match), "_score", lambda score: score, k)

    def dense(self, vector: np.ndarray, k: int) -> list[tuple[str, float]]:
        """The ids of the nearest chunks, each with the cosine of its nearest part. The search is exact."""
        search = self._table.search(vector, vector_column_name="vector").distance_type("dot")
        return self._best(search, "_distance", lambda distance: 1 - distance, k)

    def stored(self, chunk_ids: Sequence[str]) -> dict[str, Stored]:
        """Those of the chunks that the book has."""
        if missing := sorted(chunk_id for chunk_id in set(chunk_ids) if chunk_id not in self._stored):
            with self._database.using(self._name):
                columns = ["chunk_id", "part", "start", "end", "vector", "chunk"]
                rows = self._table.search().where(col("chunk_id").isin(missing)).select(columns).to_arrow()
                ordered = rows.sort_by([("chunk_id", "ascending"), ("part", "ascending")]).to_pylist()
                for chunk_id, parts in groupby(ordered, key=lambda row: row["chunk_id"]):
                    self._stored[chunk_id] = self._assemble(list(parts))
        return {chunk_id: self._stored[chunk_id] for chunk_id in chunk_ids if chunk_id in self._stored}

    @cached_property
    def chunks(self) -> tuple[Chunk, ...]:
        """Every chunk, in the book's order."""
        with self._database.using(self._name):
            texts = self._table.search().select(["chunk"]).to_arrow()["chunk"].drop_null().to_pylist()
            chunks = [Chunk.model_validate_json(text) for text in texts]
        keys = json.loads((self._table.schema.field("chapter_key").metadata or {}).get(b"order", "[]"))
        order = {key: place for place, key in enumerate(keys)}
        return tuple(sorted(chunks, key=lambda c: (order.get(c.chapter_key, len(keys)), c.chapter_key, c.position)))

    @cached_property
    def text(self) -> BookText:
        return BookText(self.chunks)

    def _best(self, search: Any, column: str, to_score: Callable[[float], float], k: int) -> list[tuple[str, float]]:
        """Asks for more rows until k chunks are found and no unseen row can tie with the last of them."""
        limit = 2 * k + 8
        while k > 0:
            with self._database.using(self._name):
                rows = search.select(["chunk_id", column]).limit(limit).to_arrow()
                chunk_ids = rows["chunk_id"].to_pylist()
            scores = [round(to_score(value), _SCORE_DIGITS) for value in rows[column].to_pylist()]
            best: dict[str, float] = {}
            for chunk_id, score in sorted(zip(chunk_ids, scores, strict=True), key=lambda row: (-row[1], row[0])):
                best.setdefault(chunk_id, score)
            found = list(best.items())[:k]
            if len(scores) < limit or (len(found) == k and found[-1][1] > min(scores)):
                return found
            limit *= 4
        return []

    def _assemble(self, rows: list[dict[str, Any]]) -> Stored:
        chunk = Chunk.model_validate_json(rows[0]["chunk"])
        parts = [row for row in rows if row["vector"] is not None]
        vectors = np.array([row["vector"] for row in parts], np.float32).reshape(len(parts), self.dimensions)
        return Stored(chunk, tuple(chunk.text[row["start"] : row["end"]] for row in parts), vectors)


def _version(table: Any) -> TableVersion:
    return TableVersion(table_id=table_fact(table, "table_id"), number=table.version)

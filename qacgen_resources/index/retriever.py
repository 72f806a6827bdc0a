"""Searches one course. It finds passages that are evidence: never front or back matter, or exercises."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Self

import numpy as np

from qacgen_resources.embedder import (
    EMBEDDED_EMBEDDERS,
    ENGLISH,
    Embedder,
    cross_encoder,
    embedded_embedder,
    knows_language,
)
from qacgen_resources.embedder.vectors import cosines, unit
from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError
from qacgen_resources.index import fusion, pack
from qacgen_resources.index.hit import Hit
from qacgen_resources.index.parts import under_heading
from qacgen_resources.index.store import Index
from qacgen_resources.lake.rows.courses import TableVersion
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.settings.agents import RetrievalSettings

if TYPE_CHECKING:
    from qacgen_resources.index.book_table import BookTable

__all__ = ["Hit", "Retriever"]

_MAX_QUERY_CHARACTERS = 8000
_Rankings = tuple[fusion.Ranking, fusion.Ranking]
"""The lexical and the dense."""


@dataclass(frozen=True)
class _Book:
    """A book that is being searched, with the query as its embedder sees it."""

    table: "BookTable"
    query: np.ndarray


@dataclass(frozen=True)
class _Found:
    hit: Hit
    model: str
    vector: np.ndarray
    nearest_part: str


class Retriever:
    """Thread-safe. Equal content gives equal results."""

    def __init__(
        self,
        index: Index,
        course: str,
        settings: RetrievalSettings,
        embedder: Embedder,
        published: Callable[[], Mapping[str, TableVersion] | None] = lambda: None,
    ) -> None:
        """Each search asks `published` once for a corpus version's tables. Given none, it reads the latest of each."""
        self._published = published
        self._index = index
        self._course = course
        self._settings = settings
        self._embedder = embedder
        self._tables: dict[str, BookTable] = {}

    def pinned(self) -> Self:
        """A retriever that stays on the corpus version that this one would search now."""
        versions, pinned = self._published(), copy(self)
        pinned._published = lambda: versions
        return pinned

    def keyword_search(self, query: str, k: int, *, book: str | None = None) -> list[Hit]:
        books = self._searched(query := _bounded(query), book)
        return [found.hit for found in _fetch(books, _merged(books, lambda b: b.table.lexical(query, k), k))]

    def vector_search(self, query: str, k: int, *, book: str | None = None) -> list[Hit]:
        books = self._searched(_bounded(query), book)
        return [found.hit for found in _fetch(books, _merged(books, lambda b: b.table.dense(b.query, k), k))]

    def search(
        self, query: str, *, book: str | None = None, hypothesis: str | None = None, k: int | None = None
    ) -> list[Hit]:
        """The evidence pack: at most k hits, best first. A k above `pack_passages` raises the size limit in step.

        A `hypothesis` (HyDE) is searched for together with the query; the reranker reads the query alone.
        """
        k = self._settings.pack_passages if k is None else k
        books = self._searched(query := _bounded(query), book)
        rankings = self._rankings(books, query, _bounded(hypothesis or ""), max(self._settings.candidates, k))
        return _pack(books, query, rankings, k, self._settings)

    def search_each_way(self, query: str, ways: Sequence[RetrievalSettings], *, book: str) -> list[list[Hit]]:
        """The pack under each of these settings, for the price of one lexical and one dense search."""
        books = self._searched(query := _bounded(query), book)
        depths = [max(way.candidates, way.pack_passages) for way in ways]
        lexical, dense = self._rankings(books, query, "", max(depths))
        return [
            _pack(books, query, (lexical[:depth], dense[:depth]), way.pack_passages, way)
            for way, depth in zip(ways, depths, strict=True)
        ]

    def nearest(self, query: str, among: Collection[tuple[str, str]], k: int) -> list[Hit]:
        """The k of these passages, each a book and a chunk id, that are nearest to the query by cosine."""
        pinned, query, hits = self.pinned(), _bounded(query), list[Hit]()
        for name, keys in groupby(sorted(among), key=lambda key: key[0]):
            if books := pinned._searched(query, name):
                stored = books[name].table.stored([chunk_id for _, chunk_id in keys])
                searchable = [((name, chunk_id), 0.0) for chunk_id, entry in stored.items() if entry.parts]
                hits += [replace(found.hit, score=found.hit.similarity) for found in _fetch(books, searchable)]
        return sorted(hits, key=lambda hit: (-hit.score, hit.chunk.book, hit.chunk.id))[:k]

    def rank_texts(self, query: str, texts: Sequence[str]) -> list[float]:
        """Relevance from 0 to 1: the cross-encoder's in English, and otherwise the cosine."""
        if self._reads_english():
            return cross_encoder.relevance(query, texts)
        vectors = self._embedder.embed([query, *texts])
        return [max(float(cosine), 0.0) for cosine in cosines(vectors[1:], vectors[0])]

    def chunk(self, book: str, chunk_id: str) -> Chunk | None:
        table = self.table(book)
        return _chunk(table, _bounded(chunk_id)) if table else None

    def chunks(self, book: str) -> list[Chunk]:
        """All of the book's chunks, searchable or not, in its order."""
        table = self.table(book)
        return list(table.chunks) if table else []

    def books(self) -> list[str]:
        versions = self._published()
        return self._index.books(self._course) if versions is None else sorted(versions)

    def table(self, book: str) -> "BookTable | None":
        table, versions = self._tables.get(book), self._published()
        if versions is None:
            table = table if table and table.is_current() else self._index.read_book(self._course, book)
        elif book not in versions:
            return None
        elif table is None or table.version != versions[book]:
            table = self._index.read_version(self._course, book, versions[book])
        if table:
            self._tables[book] = table
        return table

    def _searched(self, query: str, book: str | None) -> dict[str, _Book]:
        pinned = self.pinned()
        tables = [pinned.table(name) for name in ([book] if book is not None else pinned.books())] if query else []
        return {table.book: _Book(table, self._vector(table, query)) for table in tables if table}

    def _rankings(self, books: dict[str, _Book], query: str, hypothesis: str, depth: int) -> _Rankings:
        def dense_ranking(book: _Book) -> list[tuple[str, float]]:
            vector = unit(book.query + self._vector(book.table, hypothesis)) if hypothesis else book.query
            return book.table.dense(vector, depth)

        lexical = _merged(books, lambda book: book.table.lexical(f"{query}\n{hypothesis}", depth), depth)
        return lexical, _merged(books, dense_ranking, depth)

    def _vector(self, table: "BookTable", text: str) -> np.ndarray:
        """By the embedder that indexed the book, since a course may hold books in several languages."""
        is_other_embedded = table.model != self._embedder.name and table.model in EMBEDDED_EMBEDDERS
        embedder = embedded_embedder(table.model) if is_other_embedded else self._embedder
        if embedder.name == table.model:
            if len(vector := embedder.embed([text])[0]) == table.dimensions:
                return vector
            raise InputError(
                f"The book `{table.book}` was indexed by another embedder: `{table.model}` gave vectors of size "
                f"{table.dimensions}, and now gives {len(vector)}. Restore it, or delete `index/` and run again."
            )
        raise InputError(
            f"The book `{table.book}` was indexed by another embedder (`{table.model}`, size {table.dimensions}). "
            "Name that one in `models.embedder`, or index the book anew with `qacgen run`."
        )

    def _reads_english(self) -> bool:
        if self._embedder.name in EMBEDDED_EMBEDDERS:
            return self._embedder.name == ENGLISH
        return {table.language for book in self.books() if (table := self.table(book))} == {"en"}


def _bounded(text: str) -> str:
    return encodable(text.strip()[:_MAX_QUERY_CHARACTERS])


def _pack(books: dict[str, _Book], query: str, rankings: _Rankings, k: int, settings: RetrievalSettings) -> list[Hit]:
    vectors_tell = any(knows_language(book.table.model, book.table.language) for book in books.values())
    if settings.fusion == "weighted":
        fused = fusion.by_weight(*rankings, settings.alpha)
    else:
        fused = fusion.by_reciprocal_rank(*rankings) if vectors_tell else fusion.lexical_first(*rankings)
    found = _without_repeats(_fetch(books, fused), settings.redundancy if vectors_tell else np.inf)
    hits = [entry.hit for entry in found]
    if settings.rerank and all(searched.table.language == "en" for searched in books.values()):
        hits = _reranked(query, found[: max(settings.rerank_depth, k)])

    def find(book: str, chunk_id: str) -> Chunk | None:
        return _chunk(books[book].table, chunk_id)

    characters = settings.pack_characters * max(k, settings.pack_passages) // settings.pack_passages
    return pack.restore(pack.choose(hits, k, characters), characters, find)


def _chunk(table: "BookTable", chunk_id: str) -> Chunk | None:
    stored = table.stored([chunk_id]).get(chunk_id)
    return stored.chunk if stored else None


def _merged(books: dict[str, _Book], search: Callable[[_Book], list[tuple[str, float]]], k: int) -> fusion.Ranking:
    scores = [((name, chunk_id), score) for name, book in books.items() for chunk_id, score in search(book)]
    return fusion.best_first(scores)[:k]


def _fetch(books: dict[str, _Book], ranking: fusion.Ranking) -> list[_Found]:
    by_book = groupby(sorted(key for key, _ in ranking), key=lambda key: key[0])
    stored = {name: books[name].table.stored([chunk_id for _, chunk_id in keys]) for name, keys in by_book}
    found = []
    for (name, chunk_id), score in ranking:
        entry, book = stored[name][chunk_id], books[name]
        similarities = cosines(entry.vectors, book.query)
        hit = Hit(entry.chunk, score, float(similarities.max()))
        nearest_part = entry.parts[int(similarities.argmax())]
        found.append(_Found(hit, book.table.model, unit(entry.vectors.sum(axis=0)), nearest_part))
    return found


def _without_repeats(found: Sequence[_Found], redundancy: float) -> list[_Found]:
    kept: list[_Found] = []
    for entry in found:
        comparable = np.array([better.vector for better in kept if better.model == entry.model])
        is_near = len(comparable) and cosines(comparable, entry.vector).max() > redundancy
        if not is_near and all(better.hit.chunk.text != entry.hit.chunk.text for better in kept):
            kept.append(entry)
    return kept


def _reranked(query: str, found: Sequence[_Found]) -> list[Hit]:
    scores = cross_encoder.relevance(query, [under_heading(entry.hit.chunk, entry.nearest_part) for entry in found])
    hits = [replace(entry.hit, score=score) for entry, score in zip(found, scores, strict=True)]
    return sorted(hits, key=lambda hit: (-hit.score, hit.chunk.book, hit.chunk.id))

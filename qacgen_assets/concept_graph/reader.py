"""Reads a stored graph. Whatever uses one also works without, so a missing or damaged graph reads as empty."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from qacgen_assets.book import Book
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.course import Course
from qacgen_assets.stages import Stage
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.rows.graph import Edge, Node
from qacgen_resources.lake.tables import from_parquet

NODES, EDGES = "nodes", "edges"

Part = tuple[Sequence[Node], Sequence[Edge]]
_RowT = TypeVar("_RowT", Node, Edge)


def graph_of(course: Course) -> Graph:
    """Empty unless it was made from this corpus version."""
    receipt = course.made(Stage.GRAPH)
    try:
        return _parsed(*(course.lake.load(receipt.files[name]) for name in (NODES, EDGES))) if receipt else Graph()
    except Damaged:
        return Graph()


def text_version(book: Book) -> str:
    """Of all that a book's part of the graph is made from."""
    outline = book.read_outline
    return content_hash(outline.title, outline.language, [table.sha256 for table in book.chunk_tables().values()])


def stored_part(course: Course, book: Book, **edges_with: str) -> Part | None:
    """The book's rows in the last graph, if that had today's text, whatever became of the other sources."""
    if not (tables := _last_tables(course)):
        return None
    nodes = _nodes_of(tables[NODES], book.id.book)
    return (nodes, _edges_of(tables[EDGES], book.id.book, **edges_with)) if _is_current(nodes, book) else None


def stored_parts(course: Course) -> dict[str, Part]:
    """The `stored_part` of each book that has one, from one reading of the tables."""
    if not (tables := _last_tables(course)):
        return {}
    nodes, edges = _by_book(from_parquet(Node, tables[NODES])), _by_book(from_parquet(Edge, tables[EDGES]))
    current = (book.id.book for book in course.books if _is_current(nodes[book.id.book], book))
    return {name: (nodes[name], edges[name]) for name in current}


def _last_tables(course: Course) -> dict[str, bytes] | None:
    receipt = course.receipt(Stage.GRAPH)
    if receipt is None or receipt.settings != course.settings_version(Stage.GRAPH):
        return None
    try:
        return {name: course.lake.load(receipt.files[name]) for name in (NODES, EDGES)}
    except Damaged:
        return None


def _is_current(nodes: Sequence[Node], book: Book) -> bool:
    return bool(nodes) and nodes[0].version == text_version(book)


def _by_book(rows: Sequence[_RowT]) -> defaultdict[str | None, list[_RowT]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.book].append(row)
    return grouped


# Remembered, since each chapter of a run asks for its book's rows.
@lru_cache(maxsize=2)
def _nodes_of(table: bytes, book: str) -> tuple[Node, ...]:
    return tuple(from_parquet(Node, table, book=book))


@lru_cache(maxsize=2)
def _edges_of(table: bytes, book: str, **edges_with: str) -> tuple[Edge, ...]:
    return tuple(from_parquet(Edge, table, book=book, **edges_with))


@lru_cache(maxsize=4)
def _parsed(nodes: bytes, edges: bytes) -> Graph:
    return Graph(from_parquet(Node, nodes), from_parquet(Edge, edges))

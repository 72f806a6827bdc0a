"""Reads a stored graph. Whatever uses one also works without, so a missing or damaged graph reads as empty."""

from collections.abc import Sequence
from functools import lru_cache

from qacgen_assets.book import Book
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.course import Course
from qacgen_assets.stages import Stage
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.rows.graph import Edge, Node
from qacgen_resources.lake.tables import from_parquet

NODES, EDGES = "nodes", "edges"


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


def stored_part(course: Course, book: Book, **edges_with: str) -> tuple[Sequence[Node], Sequence[Edge]] | None:
    """The book's rows in the last graph, if that had today's text, whatever became of the other sources."""
    receipt, name = course.receipt(Stage.GRAPH), book.id.book
    if receipt is None or receipt.settings != course.settings_version(Stage.GRAPH):
        return None
    try:
        nodes = _nodes_of(course.lake.load(receipt.files[NODES]), name)
        if not nodes or nodes[0].version != text_version(book):
            return None
        return nodes, _edges_of(course.lake.load(receipt.files[EDGES]), name, **edges_with)
    except Damaged:
        return None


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

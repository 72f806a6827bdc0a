"""What must hold of a course's graph."""

from collections import Counter
from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true
from qacgen_resources.lake.rows.graph import Edge, Node

CHECKS = (
    Check(
        "edges_are_sound",
        "Each edge joins two nodes of this course, with a confidence from 0 to 1.",
        [is_true("has_both_ends"), between("confidence", 0, 1)],
    ),
    Check(
        "prerequisites_come_first",
        "In each book, a topic's prerequisites are taught before it, so there is no cycle.",
        [is_true("is_in_order")],
    ),
    Check("books_have_topics", "Each book has a topic.", [between("topics", 1)], blocking=False, frame="books"),
)


def frames(nodes: Sequence[Node], edges: Sequence[Edge]) -> Frames:
    ids, places = {node.id for node in nodes}, {(node.book, node.id): place for place, node in enumerate(nodes)}
    rows = [
        {
            "id": f"{edge.start} {edge.kind} {edge.end}",
            "has_both_ends": edge.start in ids and edge.end in ids,
            "confidence": edge.confidence,
            "is_in_order": edge.kind != "prerequisite"
            or places.get((edge.book, edge.start), 0) < places.get((edge.book, edge.end), 0),
        }
        for edge in edges
    ]
    topics = Counter(node.book for node in nodes if node.kind == "topic")
    books = [{"id": node.book, "topics": topics[node.book]} for node in nodes if node.kind == "book"]
    return {ROWS: frame(rows), "books": frame(books)}

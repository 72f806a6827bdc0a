"""Widens a search by the graph: to where the query's topics are taught, and then to their neighbours."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from qacgen_assets.concept_graph.graph import Graph
from qacgen_resources.index.hit import Hit

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Retriever

_MOST_TOPICS = 12
_MOST_NEIGHBOURS = 12  # hundreds of topics rest on "cell"


def linked_hits(
    graph: Graph,
    retriever: "Retriever",
    query: str,
    *,
    seen: Collection[str] = (),
    hops: int = 2,
    k: int = 2,
    book: str | None = None,
) -> list[Hit]:
    """Of the linked passages whose ids are not `seen`, the k nearest to the query. They only add to a pack."""
    topics = [topic.id for topic in graph.topics_in(query)][:_MOST_TOPICS] if hops else []
    if hops > 1:
        topics += [neighbour for topic in topics for neighbour in _neighbours(graph, topic)]
    passages = {
        (edge.book or "", passage)
        for topic in topics
        for edge in graph.edges_at(topic, "teaches")
        for passage in (edge.passages[0], *(quote.chunk_id for quote in edge.evidence))
        if book in (None, edge.book) and passage not in seen
    }
    return retriever.nearest(query, passages, k) if passages else []


def _neighbours(graph: Graph, topic: str) -> list[str]:
    edges = sorted(graph.edges_at(topic, "prerequisite", "sibling"), key=lambda e: (e.end != topic, -e.confidence))
    return [edge.start if edge.end == topic else edge.end for edge in edges[:_MOST_NEIGHBOURS]]

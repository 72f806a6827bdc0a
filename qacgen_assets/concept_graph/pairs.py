"""The pairs of definitions, one in an earlier chapter, that a chapter's questions may join."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.concept_graph.ids import named_by
from qacgen_resources.lake.rows.graph import Edge, Node
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.steering import Pair
from qacgen_resources.lake.rows.text import Chunk

MIN_MERIT = 0.6
_MAX_PASSAGES_OF_A_BRIDGE = 30  # a term that the book uses more often needs no looking up


def chapter_pairs(
    nodes: Sequence[Node],
    edges: Sequence[Edge],
    chapter_key: str,
    chapters_in_use: Iterable[str],
    chunks_of: Callable[[str], Sequence[Chunk]],
) -> tuple[Pair, ...]:
    """From one book's part of the graph. A chapter that gets no questions is left out: it may not be taught."""
    topics, before = {node.id: node for node in nodes}, set(takewhile(chapter_key.__ne__, chapters_in_use))

    def passage(quote: Evidence) -> Chunk:
        return next(chunk for chunk in chunks_of(quote.chapter_key) if chunk.id == quote.chunk_id)

    pairs = []
    for edge in (edge for edge in edges if len(edge.evidence) == 2):
        earlier, own = edge.evidence
        is_in_use = own.chapter_key == chapter_key and earlier.chapter_key in before
        merit = min(earlier.relevance or 0, own.relevance or 0)
        if is_in_use and merit >= MIN_MERIT and (edge.kind == "sibling" or _is_a_bridge(topics[edge.start])):
            pairs.append(
                Pair(
                    kind="siblings" if edge.kind == "sibling" else "builds_on",
                    terms=(topics[edge.end].label, topics[edge.start].label),
                    passages=(passage(own), passage(earlier)),
                    evidence=(own, earlier),
                    merit=merit,
                )
            )
    return tuple(pairs)


def _is_a_bridge(topic: Node) -> bool:
    is_technical = phrasing(named_by(topic.id)[1]).find("is_technical", topic.label)
    return bool(is_technical) and topic.weight <= _MAX_PASSAGES_OF_A_BRIDGE

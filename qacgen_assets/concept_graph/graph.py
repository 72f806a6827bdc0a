"""A course's graph in memory, with the look-ups that retrieval and the studio need."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from qacgen_assets.concept_graph.ids import named_by
from qacgen_assets.concept_graph.names import Names
from qacgen_resources.lake.rows.graph import Edge, EdgeKind, Node


class Graph:
    def __init__(self, nodes: Iterable[Node] = (), edges: Iterable[Edge] = ()) -> None:
        """A topic has a row for each book that teaches it. The first stands for all, with the sum of their weights."""
        self.nodes: dict[str, Node] = {}
        for node in nodes:
            if first := self.nodes.get(node.id):
                merged = {"weight": first.weight + node.weight, "definition": first.definition or node.definition}
                self.nodes[node.id] = first.model_copy(update=merged)
            else:
                self.nodes[node.id] = node
        self.edges = list(edges)

    def edges_at(self, node_id: str, *kinds: EdgeKind) -> list[Edge]:
        """In either direction."""
        return [edge for edge in self._edges_at.get(node_id, ()) if edge.kind in kinds]

    def topics_in(self, text: str) -> list[Node]:
        """The topics that the text names, in its order."""
        found = (ids[name] for names, ids in self._names for name in names.within(text))
        return [self.nodes[topic] for topic in found]

    @cached_property
    def _edges_at(self) -> dict[str, list[Edge]]:
        edges = defaultdict(list)
        for edge in self.edges:
            edges[edge.start].append(edge)
            edges[edge.end].append(edge)
        return edges

    @cached_property
    def _names(self) -> list[tuple[Names, dict[tuple[str, ...], str]]]:
        """For each of the course's languages."""
        ids: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        for node in self.nodes.values():
            if node.kind == "topic":
                name, language = named_by(node.id)
                ids[language][name] = node.id
        return [(Names(topics, language), topics) for language, topics in ids.items()]

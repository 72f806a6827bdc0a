"""Chooses what one picture shows of a concept graph: a book's or a chapter's main topics, or one topic's neighbours."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qacgen_assets.concept_graph.graph import Graph
from qacgen_resources.lake.rows.books import Outline
from qacgen_resources.lake.rows.graph import Edge, EdgeKind, Node

_MOST_TOPICS = 44
_MOST_NEIGHBOURS = 12
_LINKS_PER_TOPIC = 2
_LEAST_CONFIDENCE = 0.5
_LETTERS_TO_FIND = 60
_BETWEEN_TOPICS: tuple[EdgeKind, ...] = ("prerequisite", "sibling")

Groups = list[tuple[str, list[Node]]]


@dataclass(frozen=True)
class GraphView:
    groups: Groups
    """Each has a heading."""
    edges: list[Edge]
    total: int
    """The topics that it was chosen from."""
    centre: Node | None = None


class GraphViews:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.nodes = graph.nodes
        self.topics = sorted((node for node in self.nodes.values() if node.kind == "topic"), key=lambda n: -n.weight)

    def links(self, node: Node, *kinds: EdgeKind) -> list[tuple[Edge, Node]]:
        """Each with the node at its other end, the surest first."""
        edges = sorted(self._graph.edges_at(node.id, *kinds), key=lambda edge: -edge.confidence)
        return [(edge, self.nodes[edge.end if edge.start == node.id else edge.start]) for edge in edges]

    def grounds(self, edge: Edge) -> dict[str, str]:
        """The passage that shows a link and the words to mark in it, as a query. A prerequisite's is its sequel's."""
        if edge.kind == "prerequisite":
            taught = (each for each, _ in self.links(self.nodes[edge.end], "teaches") if each.book == edge.book)
            edge = next(taught, edge)
        if edge.evidence:
            return {"chunk": edge.evidence[-1].chunk_id, "find": edge.evidence[-1].quote[:_LETTERS_TO_FIND]}
        return {"chunk": edge.passages[0], "find": self.nodes[edge.end].label} if edge.passages else {}

    def search(self, text: str) -> list[Node]:
        words = text.casefold().split()
        found = [topic for topic in self.topics if all(word in topic.label.casefold() for word in words)]
        return sorted(found, key=lambda topic: topic.label.casefold().split() != words)

    def of_book(self, book: str, outline: Outline) -> GraphView:
        headings = {each.key: f"{each.number or ''} {each.title}".strip() for each in outline.chapters}
        return self._grouped(headings, [(place.chapter_key, topic) for place, topic in self._taught_in(book)])

    def of_chapter(self, book: str, chapter_key: str) -> GraphView:
        placed = [(place.id, topic) for place, topic in self._taught_in(book) if place.chapter_key == chapter_key]
        places = {key for key, _ in placed}
        return self._grouped({key: node.label for key, node in self.nodes.items() if key in places}, placed)

    def neighbours(self, topic: Node) -> dict[str, list[tuple[Edge, Node]]]:
        found: dict[str, list[tuple[Edge, Node]]] = {"Builds on": [], "Leads to": [], "Compare with": []}
        for edge, other in self.links(topic, *_BETWEEN_TOPICS):
            relation = "Compare with" if edge.kind == "sibling" else "Builds on" if edge.end == topic.id else "Leads to"
            found[relation].append((edge, other))
        return {relation: links for relation, links in found.items() if links}

    def around(self, topic: Node) -> GraphView:
        groups: Groups = []
        edges, drawn = [], set()
        neighbours = self.neighbours(topic)
        for relation, links in neighbours.items():
            surest = {other.id: (edge, other) for edge, other in reversed(links) if other.id not in drawn}
            shown = sorted(surest.values(), key=lambda link: -link[0].confidence)[:_MOST_NEIGHBOURS]
            groups += [(relation, [other for _, other in shown])] if shown else []
            edges += [edge for edge, _ in shown]
            drawn |= {other.id for _, other in shown}
        linked = {other.id for links in neighbours.values() for _, other in links}
        sections = (section for _, section in self.links(topic, "teaches"))
        beside = {other.id: other for section in sections for _, other in self.links(section, "teaches")}
        others = [other for other in beside.values() if other.id not in {topic.id, *linked}]
        groups += [("Taught beside it", others[:_MOST_NEIGHBOURS])] if others else []
        return GraphView(groups, edges, len(linked) + len(others), topic)

    def _taught_in(self, book: str) -> list[tuple[Node, Node]]:
        """Each topic after its section. Several books may teach one topic."""
        places = ({place.book: place for _, place in self.links(topic, "teaches")} for topic in self.topics)
        return [(of[book], topic) for of, topic in zip(places, self.topics, strict=True) if book in of]

    def _grouped(self, headings: Mapping[str, str], placed: Sequence[tuple[str | None, Node]]) -> GraphView:
        """Each group's best-linked topics, taken in turns, so that no group crowds the others out."""
        members: dict[str | None, list[Node]] = defaultdict(list)
        for key, topic in sorted(placed, key=lambda each: -len(self.links(each[1], *_BETWEEN_TOPICS))):
            members[key].append(topic)
        turns = sorted(((turn, key, topic) for key, of in members.items() for turn, topic in enumerate(of)), key=_turn)
        chosen = {topic.id for _, _, topic in turns[:_MOST_TOPICS]}
        groups = [
            (headings.get(key or "", "Elsewhere"), shown)
            for key in dict.fromkeys([*headings, *members])
            if (shown := [topic for topic in members.get(key, ()) if topic.id in chosen])
        ]
        return GraphView(groups, self._surest_among(groups), len(placed))

    def _surest_among(self, groups: Groups) -> list[Edge]:
        shown = {topic.id: topic for _, topics in groups for topic in topics}
        drawn: list[Edge] = []
        for topic in shown.values():
            among = (edge for edge, other in self.links(topic, *_BETWEEN_TOPICS) if other.id in shown)
            drawn += [edge for edge in among if edge.confidence >= _LEAST_CONFIDENCE][:_LINKS_PER_TOPIC]
        return list(dict.fromkeys(drawn))


def _turn(entry: tuple[int, str | None, Node]) -> tuple[int, float]:
    return entry[0], -entry[2].weight

"""The past papers' part of the graph: their questions and families, and what each question examines."""

from collections.abc import Iterator
from statistics import fmean

from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.ids import place_id
from qacgen_assets.exam_topics.rows import ExamTopics, PaperQuestion
from qacgen_resources.lake.rows.graph import Edge, Node

_LABEL_CHARACTERS = 80


def papers_graph(exams: ExamTopics, books: Graph) -> tuple[list[Node], list[Edge]]:
    nodes = [
        Node(id=f"paper:{paper.paper}", kind="paper", label=paper.file, book=paper.paper) for paper in exams.papers
    ]
    nodes += [Node(id=f"family:{family.id}", kind="family", label=family.label) for family in exams.families]
    matches: dict[str | None, list[float]] = {}
    for question in exams.questions:
        if question.match is not None:
            matches.setdefault(question.family_id, []).append(question.match)
    edges = []
    for question in exams.questions:
        own, label = f"question:{question.id}", " ".join(f"{question.number} {question.text}".split())
        nodes.append(Node(id=own, kind="question", label=label[:_LABEL_CHARACTERS], book=question.paper))
        holders = [f"question:{question.parent_id}" if question.parent_id else f"paper:{question.paper}"]
        holders += [f"family:{question.family_id}"] if question.family_id else []
        edges += [
            Edge(
                start=holder,
                kind="contains",
                end=own,
                source="paper",
                confidence=question.confidence,
                book=question.paper,
            )
            for holder in holders
        ]
        if question.place:
            # It may have its section only from its family.
            match = fmean(matches.get(question.family_id, [0])) if question.match is None else question.match
            edges += _examined(question, own, place_id(question.place.book, question.place.section_id), match, books)
    return nodes, edges


def _examined(question: PaperQuestion, own: str, section: str, match: float, books: Graph) -> Iterator[Edge]:
    """The section that it was matched with, and those of the section's topics that it names."""
    present = {edge.end for edge in books.edges_at(section, "teaches", "uses")}
    named = [topic.id for topic in books.topics_in(question.text) if topic.id in present]
    confidence = round(question.confidence * min(max(match, 0), 1), 3)
    for end in (section, *named):
        yield Edge(start=own, kind="examines", end=end, source="paper", confidence=confidence, book=question.paper)

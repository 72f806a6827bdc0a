"""Puts a course's graph together from its books' parts and its past papers."""

from qacgen_assets.book import Book
from qacgen_assets.concept_graph.book_graph import book_graph
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.ids import COURSE_ID
from qacgen_assets.concept_graph.papers import papers_graph
from qacgen_assets.concept_graph.reader import stored_parts, text_version
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.rows import ExamTopics
from qacgen_resources.lake.rows.graph import Edge, Node


def course_graph(course: Course, exams: ExamTopics | None) -> tuple[list[Node], list[Edge]]:
    """Only the books that changed are read again."""
    nodes, edges = [Node(id=COURSE_ID, kind="course", label=course.name)], list[Edge]()
    stored = stored_parts(course)
    for book in course.books:
        own_nodes, own_edges = stored.get(book.id.book) or _part(book)
        nodes += own_nodes
        edges += own_edges
    if exams:
        paper_nodes, paper_edges = papers_graph(exams, Graph(nodes, edges))
        nodes += paper_nodes
        edges += paper_edges
    sources = (node.id for node in nodes if node.kind in ("book", "paper"))
    return nodes, [
        Edge(start=COURSE_ID, kind="contains", end=end, source="outline", confidence=1) for end in sources
    ] + edges


def _part(book: Book) -> tuple[list[Node], list[Edge]]:
    outline, chapters = book.read_outline, {key: book.chunks(key) for key in book.chapter_keys}
    (own, *nodes), edges = book_graph(book.id.book, outline.title, chapters, outline.language)
    return [own.model_copy(update={"version": text_version(book)}), *nodes], edges

import pytest

from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.widening import linked_hits
from qacgen_resources.index.store import Index
from tests.support.indexed_books import WordEmbedder, retriever_on
from tests.support.small_graphs import SmallBook

QUERY = "Where does a plunge pool form?"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    book, index = SmallBook(), Index(str(tmp_path_factory.mktemp("index")))
    for key, chunks in book.chapters.items():
        index.put_chapter("school", "science", key, chunks, WordEmbedder(), "en")
    index.finish_book("school", "science")
    return Graph(book.nodes, book.edges), index


def chapters_reached(course, name="school", **options):
    graph, index = course
    return [hit.chunk.chapter_key for hit in linked_hits(graph, retriever_on(index, course=name), QUERY, **options)]


def test_one_hop_reaches_the_topic_and_two_its_prerequisite(course):
    assert [chapters_reached(course, hops=hops) for hops in (0, 1, 2)] == [[], ["rivers"], ["rivers", "volcanoes"]]


def test_what_the_search_found_is_not_given_again(course):
    seen = {chunk.id for chunk in SmallBook().chapters["rivers"]}
    assert chapters_reached(course, seen=seen) == ["volcanoes"]


def test_it_keeps_to_the_book_and_the_course(course):
    assert chapters_reached(course, book="other") == chapters_reached(course, name="college") == []

import pytest

from qacgen_assets.concept_graph import building
from qacgen_assets.concept_graph.reader import EDGES, NODES
from qacgen_assets.course import Course
from qacgen_assets.stages import Stage
from qacgen_resources.lake.home import Lake

pytestmark = pytest.mark.slow


def test_the_last_graph_is_read_once_for_all_books(published, monkeypatch):
    course = Course(Lake(published.settings), "default")
    fresh_nodes, _ = building._part(book := course.books[0])
    loaded, load = [], Lake.load
    monkeypatch.setattr(Course, "books", [book] * 3)
    monkeypatch.setattr(Lake, "load", lambda lake, file: loaded.append(file) or load(lake, file))
    monkeypatch.delattr(building, "book_graph")
    assert building.course_graph(course, None)[0][1:] == fresh_nodes * 3
    assert [loaded.count(file) for file in course.receipt(Stage.GRAPH).files.values()] == [1, 1]


@pytest.mark.parametrize("table", [NODES, EDGES])
def test_a_damaged_table_gives_the_same_graph_from_the_books(published, table):
    course = Course(Lake(published.settings), "default")
    sound = building.course_graph(course, None)
    (course.lake.root / course.receipt(Stage.GRAPH).files[table].path).write_bytes(b"cut short")
    assert building.course_graph(course, None) == sound

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from qacgen.studio.graph_picture import picture_of
from qacgen.studio.graph_views import GraphViews
from qacgen_assets.concept_graph.graph import Graph
from qacgen_resources.lake.rows.graph import Edge, Node


def topic(name, weight=1):
    return Node(id=name, kind="topic", label=name, book="b", chapter_key="c", weight=weight)


def link(start, kind, end, confidence=0.5):
    return Edge(start=start, kind=kind, end=end, source="definition", confidence=confidence)


def test_what_a_topic_builds_on_is_left_of_it_and_what_it_leads_to_is_right():
    nodes = {name: topic(name) for name in ("air", "wind", "storm", "breeze")}
    edges = [link("air", "prerequisite", "wind"), link("wind", "prerequisite", "storm")]
    picture = picture_of(GraphViews(Graph(nodes.values(), edges)).around(nodes["wind"]))
    assert {label.text: label.side for label in picture.labels if label.node} == {"air": -1, "wind": 0, "storm": 1}


def test_a_search_puts_the_topic_of_that_very_name_first():
    nodes = {node.id: node for node in (topic("cold front", 9), topic("Front", 1), topic("fog", 5))}
    assert [node.label for node in GraphViews(Graph(nodes.values())).search(" FRONT")] == ["Front", "cold front"]


@given(st.integers(1, 120), st.integers(1, 30), st.lists(st.tuples(st.integers(0, 119), st.integers(0, 119))))
def test_however_dense_the_graph_few_links_are_drawn_and_each_label_has_its_own_row(topics, sections, pairs):
    nodes = {f"t{at}": topic(f"t{at}") for at in range(topics)}
    places = {f"s{at}": topic(f"s{at}").model_copy(update={"kind": "section"}) for at in range(sections)}
    edges = [link(f"s{at % sections}", "teaches", f"t{at}") for at in range(topics)]
    pairs = [*pairs, *((0, at) for at in range(topics))]
    edges += [
        link(f"t{a}", ("sibling", "prerequisite")[b % 2], f"t{b}") for a, b in pairs if a != b and max(a, b) < topics
    ]
    views = GraphViews(Graph([*nodes.values(), *places.values()], edges))
    for view in (views.of_chapter("b", "c"), views.around(nodes["t0"])):
        picture = picture_of(view)
        shown = [label.node.id for label in picture.labels if label.node]
        assert len(shown) == len(set(shown)) <= 44 and len(picture.curves) <= 2 * len(shown)
        assert all(0 < label.y < picture.height for label in picture.labels)
        assert all(abs(a.y - b.y) >= 22 for a, b in combinations(picture.labels, 2) if a.side == b.side)

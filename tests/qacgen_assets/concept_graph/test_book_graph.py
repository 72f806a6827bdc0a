import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qacgen_assets.concept_graph.checks import frames
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.names import Names, name_of
from tests.support.small_graphs import GEOLOGY, SmallBook, glossary


@pytest.mark.parametrize(
    ("language", "first", "second", "same"),
    [
        ("en", "Cell bodies", "cell body", True),
        ("en", "mitochondria", "mitochondrion", True),
        ("en", "processes", "process", True),
        ("en", "nuclei", "nucleus", True),
        ("en", "viruses", "virus", True),
        ("en", "niche's", "niche", True),
        ("en", "organ", "organism", False),
        ("es", "expresiones regulares", "expresión regular", True),
        ("es", "variables", "variable", True),
        ("de", "Zellen", "Zelle", True),
    ],
)
def test_a_name_ignores_case_and_number_only(language, first, second, same):
    assert (name_of(first, language) == name_of(second, language)) is same


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "niche/niches cache/caches branch/branches crevasse/crevasses volcano/volcanoes canoe/canoes"),
        ("en", "clause/clauses hypotenuse/hypotenuses calorie/calories movie/movies analysis/analyses"),
        ("en", "gas/gases lens/lenses bias/biases base/bases"),
        ("es", "ion/iones ión/iones clon/clones matriz/matrices raíz/raíces luz/luces índice/índices enlace/enlaces"),
    ],
)
def test_a_plural_has_the_name_of_its_singular(language, pairs):
    assert [pair for pair in pairs.split() if len(set(name_of(pair.replace("/", " "), language))) > 1] == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "trie try Marie Mary clause Claus plane plan lens len she sh specie species"),
        ("es", "haz hace cruz cruce luz luce"),
    ],
)
def test_words_that_differ_in_more_than_number_keep_their_own_names(language, text):
    assert len(set(name_of(text, language))) == len(text.split())


def test_the_longest_name_wins_and_none_crosses_punctuation():
    names = Names([("cell",), ("cell", "wall"), ("cell", "wall", "repair", "kit")], "en")
    assert names.within("Cell walls repair themselves.") == [("cell", "wall")]
    assert names.within("It guards the cell; walls do.") == [("cell",)]


def test_topics_come_from_glossaries_definitions_and_bold_type():
    stressed = {"text": "Dunes creep downwind by saltation, which is truly slow.", "terms": ("saltation", "truly")}
    wind = [
        stressed,
        "Most sand travels by saltation, and truly fine dust by floating.",
        "A hollow that the wind scoops out of dry soil is called a deflation basin.",
    ]
    book = SmallBook(GEOLOGY | {"wind": wind})
    sources = {topic: edge.source for (_, topic), edge in book.links("teaches").items()}
    assert sources == {
        **dict.fromkeys(["magma", "igneous rock", "cooling joint", "sedimentary rock", "plunge pool"], "glossary"),
        "saltation": "emphasis",
        "deflation basin": "definition",
    }
    assert (book.topics["magma"].chapter_key, book.topics["magma"].weight) == ("volcanoes", 2)
    assert book.topics["deflation basin"].definition == wind[2]


def test_a_phrase_that_the_book_repeats_is_a_topic_unless_it_only_points():
    passages = [f"In valley {n} the water table is on the left side, near to where it was." for n in range(6)]
    assert set(SmallBook({"wells": passages}).topics) == {"water table"}


def test_exercises_give_no_topic():
    exercise = {"text": "A hollow that wind scoops out of soil is called a deflation basin.", "is_evidence": False}
    assert SmallBook({"wind": [exercise]}).topics == {}


def test_a_term_in_a_definition_is_a_prerequisite_if_it_was_taught_first():
    links = SmallBook().links("prerequisite")
    assert {pair: (edge.source, edge.confidence) for pair, edge in links.items()} == {
        ("magma", "igneous rock"): ("definition", 0.6),
        ("cooling joint", "plunge pool"): ("definition", 0.8),
    }
    backwards = SmallBook(dict(reversed(GEOLOGY.items())))
    assert ("cooling joint", "plunge pool") not in backwards.links("prerequisite")


def test_the_later_chapter_gets_the_pairs_with_its_own_definition_first():
    book = SmallBook()
    assert book.pairs("volcanoes") == ()
    pairs = {pair.kind: pair for pair in book.pairs("rivers")}
    assert pairs["siblings"].terms == ("sedimentary rock", "igneous rock")
    assert pairs["builds_on"].terms == ("plunge pool", "cooling joint")
    for pair in pairs.values():
        assert [passage.chapter_key for passage in pair.passages] == ["rivers", "volcanoes"]
        assert all(p.text[q.start : q.end] == q.quote for p, q in zip(pair.passages, pair.evidence, strict=True))


def test_a_chapter_that_gets_no_questions_is_in_no_pair():
    assert SmallBook().pairs("rivers", in_use=["rivers"]) == ()


def test_a_chapter_that_defines_both_terms_needs_no_other():
    again = glossary(
        igneous_rock="a solid mass of minerals that forms from a melt", cooling_joint="a crack in a sheet of old lava"
    )
    assert SmallBook(GEOLOGY | {"rivers": [*GEOLOGY["rivers"], again]}).pairs("rivers") == ()


def test_a_shared_noun_alone_makes_no_siblings():
    chapters = {
        "cells": [glossary(cell_cycle="the ordered events from one division until the next")],
        "air": [glossary(carbon_cycle="the movement of an element among oceans, soil and living things")],
    }
    assert SmallBook(chapters).links("sibling") == {}


def test_two_books_share_a_topic():
    first, second = SmallBook(), SmallBook({"lava": GEOLOGY["volcanoes"]}, name="notes")
    graph = Graph(first.nodes + second.nodes, first.edges + second.edges)
    [magma] = graph.topics_in("What are magmas made of?")
    assert (magma.book, magma.weight) == ("science", 4)
    assert {edge.book for edge in graph.edges_at(magma.id, "teaches")} == {"science", "notes"}


TERMS = st.sampled_from(["magma", "lava flow", "flow", "ash", "o'clock", "x'; DROP", "熔岩", "C++", "a:b", "the"])


@settings(max_examples=30, deadline=None)
@given(
    st.lists(st.dictionaries(TERMS, st.lists(TERMS), min_size=1), min_size=1, max_size=3), st.sampled_from(["en", "zh"])
)
def test_any_book_gives_edges_that_pass_the_checks(glossaries, language):
    chapters = {
        f"c{n}": [
            glossary(**{term: f"a thing made of {' and '.join(parts)} in time" for term, parts in entries.items()})
        ]
        for n, entries in enumerate(glossaries)
    }
    book = SmallBook(chapters, language=language)
    rows = frames(book.nodes, book.edges)["rows"]
    assert rows.has_both_ends.all() and rows.is_in_order.all() and rows.confidence.between(0, 1).all()
    graph = Graph(book.nodes, book.edges)
    assert all(
        topic in graph.topics_in(topic.label)
        for topic in book.topics.values()
        if ":" not in topic.label and ";" not in topic.label
    )


def test_the_checks_notice_a_cycle_and_a_loose_end():
    book = SmallBook()
    edge = book.links("prerequisite")["magma", "igneous rock"]
    faulty = [edge.model_copy(update={"start": edge.end, "end": edge.start}), edge.model_copy(update={"end": "other"})]
    rows = frames(book.nodes, faulty)["rows"]
    assert (rows.is_in_order[0], rows.has_both_ends[1]) == (False, False)

import pytest

from qacgen_assets.quizzes.references import Place
from qacgen_assets.quizzes.rows import Want
from qacgen_assets.quizzes.writing import _has_labels, _is_on_topic
from tests.support.answered_items import accepted_item
from tests.support.indexed_books import chapter_chunks

*_, PROSE, GLOSSARY = chapter_chunks(
    ["Diffusion spreads a gas evenly.", {"text": "gland: an organ whose hormones diffuse", "kind": "glossary"}]
)


@pytest.mark.parametrize(
    ("question", "answer", "passage", "expected"),
    [
        ("What spreads a gas evenly?", "Diffusion", PROSE, True),
        ("How evenly does a gas spread?", "Fully", PROSE, True),
        ("Which organ makes hormones?", "A gland", GLOSSARY, False),
    ],
)
def test_a_glossary_entry_that_only_mentions_the_topic_gives_no_item_on_it(question, answer, passage, expected):
    place = Place("science", (PROSE, GLOSSARY), "diffusion")
    assert _is_on_topic(accepted_item(question, answer, passage), place) is expected


@pytest.mark.parametrize(
    ("question", "expected"), [("What distinguishes a gland from a duct?", True), ("Why do glands have ducts?", False)]
)
def test_a_comparison_of_two_passages_is_a_comparison(question, expected):
    item = accepted_item(question, "It secretes.", question_type="multi_hop")
    assert _has_labels(item, Want(count=1, topic="glands", question_type="comparison")) is expected


@pytest.mark.parametrize(
    ("heading", "topic", "expected"),
    [
        ("Osmosis, Diffusion and Pumps", "pumps", False),
        ("Osmosis, Diffusion and Pumps", "osmosis, diffusion and pumps", True),
        ("Pump Structure and Function", "pump structure", True),
    ],
)
def test_a_heading_that_lists_subjects_vouches_for_none_alone(heading, topic, expected):
    passage = PROSE.model_copy(update={"heading_path": ("Cells", heading)})
    other = passage.model_copy(update={"id": "other", "text": heading})
    item = accepted_item("How evenly does a gas spread?", "Fully", passage)
    assert _is_on_topic(item, Place("science", (passage, other), topic)) is expected

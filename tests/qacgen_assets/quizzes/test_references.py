from types import SimpleNamespace

import pytest

from qacgen_assets.quizzes.references import Place, references, split_at_exclusion


@pytest.mark.parametrize(
    ("text", "selections"),
    [
        ("chapters II-IV", ["ii-iv"]),
        ("chapter II to chapter IV", ["ii-iv"]),
        ("chapters I, II and IV", ["i", "ii", "iv"]),
        ("chapter one to chapter four", ["1-4"]),
        ("capítulo 1 al capítulo 4", ["1-4"]),
    ],
)
def test_a_run_of_chapters_is_one_reference(monkeypatch, text, selections):
    monkeypatch.setattr("qacgen_assets.quizzes.references.chapters", lambda _, name: [Place("sky", (), name)])
    (reference,), rest = references(text, [SimpleNamespace(id=SimpleNamespace(book="sky"))])
    assert ([place.words for place in reference.places["sky"]], rest.strip(", ")) == (selections, "")


@pytest.mark.parametrize("text", ["try and except blocks", "try and except in chapter 3", "life without oxygen"])
def test_a_topic_may_hold_a_word_of_exclusion(text):
    assert split_at_exclusion(text) == (text, "")


@pytest.mark.parametrize("topic", ["X-rays", "I/O", "IV fluids", "x and y coordinates"])
def test_a_topic_that_opens_like_a_roman_number_is_left_out_as_a_topic(topic):
    assert split_at_exclusion(f"chapters 1-4 except {topic}") == ("chapters 1-4", topic)

from hypothesis import given
from hypothesis import strategies as st

from qacgen_resources.index.parts import part_spans


def parts_of(text):
    return [text[span.start : span.end] for span in part_spans(text)]


@given(st.text(max_size=30), st.integers(0, 200), st.text(max_size=30))
def test_parts_cover_the_text_exactly(repeated, times, ending):
    text = repeated * times + ending
    parts = parts_of(text)
    assert "".join(parts) == text
    assert all(parts) or not text


def test_long_prose_is_cut_between_sentences_into_parts_of_like_size():
    sentence = "Seven small words make this one line. "
    assert parts_of(sentence * 30) == [sentence * 30]
    assert parts_of(sentence * 36) == [sentence * 18] * 2


def test_text_without_spaces_is_cut_too():
    assert parts_of("光" * 600) == ["光" * 200] * 3

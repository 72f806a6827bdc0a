import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_resources.language import sentence_spans
from qacgen_resources.language.sentences import ends_as_a_statement, is_in_brackets


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Lind met Mrs. Hale in St. Louis. ‖They talked."),
        ("en", "J. R. Tolan and Ada K. Byrne agree. ‖So do we."),
        ("en", "The U.S. Senate met in the U.S. ‖It adjourned."),
        ("en", "Pi is 3.14 or so. ‖It was known by 1706. ‖25 digits will do."),
        ("en", "See Fig. 3 and pp. 4-5, e.g. Table 2. ‖Lee et al. [3] differ. ‖She said no. ‖Then she left."),
        ("en", "Let x be in G. ‖Consequently, G is not empty. □"),
        ("en", "E. coli grows at pH 7. ‖pH matters."),
        ("en", "“Why?” he asked. ‖“Because.” ‖(It was late.) ‖He left."),
        ("en", "It floats.[^1] ‖It melts.[12, 13] ‖It boils."),
        ("en", "Steps: \n‖1. Stir it\n‖2. Heat it\n\n‖A line that is\nwrapped."),
        ("en", "Run this:\n\n‖```\nx = a. B\n\ny = 2\n```\n\n‖It ends."),
        ("en", "The Act of 1764.—‖Duties rose."),
        ("es", "El Sr. Ruiz vive en EE. UU. desde 1990. ‖¿Por qué? ‖¡Véase la pág. 4! ‖Mide 3,5 m."),
        ("de", "Am 3. Oktober kam z. B. Herr Alt. ‖Er blieb."),
        ("fr", "M. Blanc dit : « Non. » ‖Il part."),
        ("bn", "ড. রহমান এলেন। ‖মান ৩.১৪ হয়।‖কেন? ‖জানি না।"),
        ("zh", "水在０度结冰。‖他问：“为什么？”‖圆周率约为3.14。"),
        ("ja", "「雨だ。」‖明日は晴れますか？‖はい。"),
    ],
)
def test_sentences_end_where_a_reader_ends_them(language, marked):
    text = marked.replace("‖", "")
    assert [text[start:end] for start, end in sentence_spans(text, language)] == [
        sentence.strip() for sentence in marked.split("‖")
    ]


@given(st.lists(st.sampled_from([*'aA1.?。। \n"”)-', "Dr", "```\n", "e.g"])).map("".join))
def test_spans_are_in_order_and_leave_out_only_space(text):
    spans = sentence_spans(text, "en")
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end] and text[start:end] == text[start:end].strip() for start, end in spans)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "expected"), [("a) A root (of f(x) and HERE)", True), ("A root (of f(x)) HERE", False)]
)
def test_brackets_nest_and_a_list_mark_closes_none(text, expected):
    assert is_in_brackets(text, text.index("HERE")) == expected


@pytest.mark.parametrize("text", ["It rains.", "Dijo «llueve.»", "(It rains!)", "بارش ہو رہی ہے۔", "下雨了！"])
def test_a_statement_ends_with_its_scripts_stop(text):
    assert ends_as_a_statement(text)


@pytest.mark.parametrize("text", ["Does it rain?", "It rains:", "It rains"])
def test_a_question_or_a_fragment_does_not_end_as_a_statement(text):
    assert not ends_as_a_statement(text)


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("ja", ["塩分は約３．５％である．", "Ｊ．Ｊ．トムソンは電子を発見した．"]),
        ("hi", ["डॉ. रमन ने 1928 ई. में खोज की थी।"]),
    ],
)
def test_full_width_stops_and_hindi_abbreviations(language, sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, language)] == sentences

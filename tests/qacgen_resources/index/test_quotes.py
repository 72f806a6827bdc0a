import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from qacgen_resources.index.quotes import BookText
from qacgen_resources.lake.rows.text import PageStart
from tests.support.indexed_books import chapter_chunks

WORDS = ["cell", "doesn't", '"life"', "well-known", "fifty", "café", "2.5", "x²", "Flow", "wait...", "জীবন", "not"]
STYLED = {"'": "’", '"': "“", "-": "–", "fi": "ﬁ", "é": "e\u0301", "...": "…"}
spaces = st.sampled_from([" ", "  ", "\n", "\r\n", "\t", "\u00a0", " \u00ad "])


def pages_of(quote, *passages):
    return [(place.page, place.page_end) for place in BookText(chapter_chunks(passages)).places(quote)]


def styled(text):
    for simple, fancy in STYLED.items():
        text = text.replace(simple, fancy)
    return text


@st.composite
def quoted_books(draw):
    """Pages of words, and a run of them with its first and last page."""
    pages = draw(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=4))
    placed = [(word, number) for number, page in enumerate(pages, 1) for word in page]
    start = draw(st.integers(0, len(placed) - 1))
    run = placed[start : draw(st.integers(start + 1, len(placed)))]
    return pages, [word for word, _ in run], (run[0][1], run[-1][1])


@given(quoted_books(), spaces, spaces, st.booleans())
def test_a_quote_is_found_on_its_pages_whatever_the_spacing_and_typography(case, in_book, in_quote, book_is_styled):
    pages, quote, expected = case
    book_style, quote_style = (styled, str) if book_is_styled else (str, styled)
    passages = [book_style(in_book.join(page)) for page in pages]
    assert expected in pages_of(quote_style(in_quote.join(["", *quote, ""])), *passages)


@given(quoted_books(), st.data())
def test_a_quote_with_one_character_changed_is_not_found(case, data):
    pages, words, _ = case
    quote, passages = " ".join(words), [" ".join(page) for page in pages]
    at = data.draw(st.integers(0, len(quote) - 1))
    altered = quote[:at] + data.draw(st.sampled_from(["", "z", "7", ",", quote[at].swapcase()])) + quote[at + 1 :]
    assume(altered.strip() not in " ".join(passages))
    assert pages_of(altered, *passages) == []


@pytest.mark.parametrize(
    ("book", "quote"),
    [
        ("It is impossible to know.", "possible to know"),
        ("Plants can’t move.", "Plants can"),
        ("It rose 2.5 percent.", "5 percent"),
        ("It weighs 1,500 grams.", "It weighs 1"),
        ("It is −5 degrees.", "5 degrees"),
        ("The area is x² here.", "The area is x2 here."),
        ("Ask the therapist.", "Ask the the rapist."),
        ("Anything at all.", " \n"),
    ],
)
def test_a_quote_that_changes_a_word_or_number_is_not_found(book, quote):
    assert pages_of(quote, book) == []


def test_a_page_may_turn_inside_a_word():
    turning = {
        "text": "Light drives photosynthesis in leaves.",
        "pages": [PageStart(offset=o, page=p) for o, p in ((0, 4), (18, 5))],
    }
    assert pages_of("Light drives", turning) == [(4, 4)]
    assert pages_of("drives photosynthesis", turning) == [(4, 5)]
    assert pages_of("in leaves.", turning) == [(5, 5)]


def test_line_breaks_mean_nothing_in_chinese():
    assert pages_of("作用在叶绿\n体中", "光合作\n用在", "叶绿体中进行。") == [(1, 2)]


def test_a_quote_does_not_run_from_one_chapter_into_the_next():
    text = BookText(chapter_chunks(["The end"], key="one") + chapter_chunks(["is near"], key="two"))
    assert list(text.places("The end is near")) == []
    assert len(list(text.places("is near"))) == 1

import pytest

from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.book_words import in_the_books_words


@pytest.mark.parametrize(
    ("nearby", "opening"),
    [
        ("Rain collects in an aquifer that feeds wells.", "An aquifer is"),
        ("They drilled an aquifer test well.", "Aquifer is"),
        ("", "Aquifer is"),
    ],
    ids=["counted", "before another noun", "never seen"],
)
def test_a_glossarys_term_takes_the_article_that_the_book_gives_it(nearby, opening):
    asked = Asked('What is meant by "aquifer"?', "en")
    answer = in_the_books_words(asked, ["aquifer: A layer of rock that holds water."], nearby)
    assert answer == f"{opening} a layer of rock that holds water."

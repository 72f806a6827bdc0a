import pytest

from qacgen_assets.judged_triplets.asked import Asked


@pytest.mark.parametrize("meaning", ["a cell with 2 sets of 23 chromosomes", "traits that are similar in two species"])
def test_asking_for_a_term_is_a_fact_whatever_its_meaning_says(meaning):
    assert Asked(f"What is the term for {meaning}?", "en").type == "factoid"


@pytest.mark.parametrize(
    ("quote", "fit"),
    [
        ("A glacier is a river of ice.", 1),
        ("There is a problem with maps of most glaciers.", 0),
        ("Glaciers creep. It is a slow business.", 0),
    ],
)
def test_only_a_sentence_that_names_the_term_defines_it(quote, fit):
    assert Asked("What is a glacier?", "en").fit(quote) == fit

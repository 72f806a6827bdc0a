from collections import Counter

import pytest

from qacgen_assets.exam_topics.emphasis import MOST_QUERIES, _sample, query_style
from qacgen_assets.exam_topics.section_map import telling_words


def test_the_style_counts_repeats_and_reads_queries_as_they_are_typed():
    queries = Counter({"dew point": 2, "fog vs mist": 1, "why is the sky blue": 6, "Who built the first barometer?": 1})
    style = query_style(queries, "en")
    assert style.type_shares == {"comparison": 0.1, "definition": 0.2, "factoid": 0.1, "reasoning": 0.6}
    assert style.words == 5


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("What's a squall line?", "definition"),
        ("can u explain the dew point", "definition"),
        ("diff between fog and mist?", "comparison"),
        ("how come the sky is blue", "reasoning"),
        ("whats the height of the tropopause in km", "factoid"),
    ],
)
def test_shorthand_is_read_as_what_it_stands_for(query, kind):
    assert query_style(Counter([query]), "en").type_shares == {kind: 1}


def test_a_log_in_a_language_whose_wording_is_unknown_sets_the_length_but_no_mix():
    style = query_style(Counter({"পাম্পিং লেমা কেন কাজ করে?": 1}), "bn")
    assert (style.type_shares, style.words) == ({}, 5)


def test_a_question_is_matched_by_its_words_in_any_script_but_not_by_its_figures():
    assert telling_words("৫১টি পায়রা আর খোপ", "bn") == ["খোপ", "পায\u09bcরা"]
    assert telling_words("Why do 12 tides rise?", "en") == ["rise", "tide"]


def test_a_long_log_is_sampled_in_step_with_its_counts():
    sample = _sample(Counter({f"query {number}": 1 for number in range(9000)} | {"popular": 3000}))
    assert sample.total() == MOST_QUERIES
    assert sample["popular"] == pytest.approx(MOST_QUERIES / 4, abs=1)

import pytest

from qacgen_resources.index.fusion import by_reciprocal_rank, by_weight

A, B, C, D = (("book", name) for name in "abcd")
LEXICAL = [(D, 9.0), (B, 5.0), (C, 1.0)]
DENSE = [(A, 0.8), (B, 0.7), (C, 0.4)]


def test_reciprocal_rank_prefers_what_both_searches_found_and_breaks_ties_by_id():
    assert by_reciprocal_rank(LEXICAL, DENSE) == [(B, 61 / 62), (C, 61 / 63), (A, 0.5), (D, 0.5)]


def test_weighted_fusion_blends_stretched_scores():
    keys, scores = zip(*by_weight(LEXICAL, DENSE, 0.8), strict=True)
    assert keys == (A, B, D, C)
    assert scores == pytest.approx((0.8, 0.7, 0.2, 0))


def test_one_empty_ranking_leaves_the_other_in_order():
    assert (
        [key for key, _ in by_weight([], DENSE, 0.5)] == [key for key, _ in by_reciprocal_rank([], DENSE)] == [A, B, C]
    )

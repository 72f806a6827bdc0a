import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from qacgen_assets.rubric_report.equivalence import equivalence, items_needed

# Student's (1908) hours of sleep gained under two drugs, the textbook case of both t tests.
FIRST_DRUG = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND_DRUG = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def test_the_paired_interval_of_students_data_is_the_known_one():
    # 1.58 ± 1.833 (Student's t at 95%, 9 degrees of freedom) × 1.230 / √10
    result = equivalence(SECOND_DRUG, FIRST_DRUG, paired=True)
    assert (result.difference, result.low, result.high) == pytest.approx((1.58, 0.867, 2.293), abs=1e-3)
    assert (result.sd, result.verdict) == (pytest.approx(1.899, abs=1e-3), "higher")


def test_welchs_interval_of_students_data_is_the_known_one():
    # 1.58 ± 1.7353 (17.776 degrees of freedom) × 0.8491
    result = equivalence(SECOND_DRUG, FIRST_DRUG, paired=False)
    assert (result.low, result.high) == pytest.approx((0.107, 3.053), abs=1e-3)
    assert result.verdict == "inconclusive"


@pytest.mark.parametrize(("size", "verdict"), [(136, "inconclusive"), (138, "equivalent")])
def test_sets_that_do_not_differ_are_equivalent_from_the_size_that_the_formula_gives(size, verdict):
    # t × √(2/n) < 0.2 holds from n = 137.
    scores = [2, 4] * (size // 2)
    assert equivalence(scores, scores[::-1], paired=False).verdict == verdict


@pytest.mark.parametrize(
    ("shift", "verdict"),
    [(0, "equivalent"), (0.1, "equivalent"), (0.2, "inconclusive"), (0.4, "higher"), (-0.4, "lower")],
)
def test_a_known_shift_in_standard_deviations_gets_its_verdict(shift, verdict):
    scores = np.array([-1.0, 1.0] * 1000)
    assert equivalence(scores + shift, scores, paired=False).verdict == verdict


@pytest.mark.parametrize(("shift", "rate"), [(0.2, 0.05), (0.0, 0.8)], ids=["error at the margin", "power"])
def test_simulated_studies_are_called_equivalent_at_the_nominal_rate(shift, rate):
    draws = np.random.default_rng(0).normal(size=(600, 2, items_needed()))
    called = np.mean([equivalence(new + shift, old, paired=False).verdict == "equivalent" for new, old in draws])
    assert called == pytest.approx(rate, abs=3 * (rate * (1 - rate) / len(draws)) ** 0.5)


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=2, max_size=30), st.integers(1, 40))
@pytest.mark.filterwarnings("ignore:Precision loss")
def test_p_is_the_larger_of_scipys_two_one_sided_tests_and_agrees_with_the_interval(pairs, times):
    new, old = np.array(pairs * times, dtype=float).T
    for paired, test in ((True, stats.ttest_rel), (False, lambda *a, **k: stats.ttest_ind(*a, equal_var=False, **k))):
        result = equivalence(new, old, paired=paired)
        if result.p is not None:
            margin = 0.2 * result.sd
            sides = test(new + margin, old, alternative="greater"), test(new - margin, old, alternative="less")
            assert result.p == pytest.approx(max(side.pvalue for side in sides))
            assert (result.verdict == "equivalent") == (result.p < 0.05)


@pytest.mark.parametrize(("times", "verdict"), [(1, "inconclusive"), (20, "equivalent")])
def test_pairs_that_never_differ_prove_equivalence_only_if_there_are_enough(times, verdict):
    result = equivalence([2, 3, 4] * times, [2, 3, 4] * times, paired=True)
    assert (result.verdict, result.p) == (verdict, None)


@pytest.mark.parametrize(("new", "old"), [([], []), ([3], [4]), ([5] * 500, [5] * 500), ([4, 4], [2, 2])])
@pytest.mark.parametrize("paired", [True, False])
def test_too_few_scores_or_no_spread_is_untestable_and_has_no_interval(new, old, paired):
    result = equivalence(new, old, paired=paired)
    assert (result.verdict, result.low, result.p) == ("untestable", None, None)

"""Two one-sided tests of whether two sets of scores differ by less than a fifth of a standard deviation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

ALPHA = 0.05
MARGIN_SD = 0.2

Verdict = Literal["equivalent", "higher", "lower", "inconclusive", "untestable"]


@dataclass(frozen=True)
class Equivalence:
    """Differences are generated minus baseline, in points. What could not be computed is None."""

    n_generated: int
    n_baseline: int
    mean_generated: float | None = None
    mean_baseline: float | None = None
    difference: float | None = None
    sd: float | None = None
    """Of single scores, pooled over the two sets."""
    low: float | None = None
    high: float | None = None
    """The ends of the 90% interval of the difference."""
    p: float | None = None
    """The larger of the two one-sided tests' p-values."""
    verdict: Verdict = "untestable"


def equivalence(generated: Sequence[float], baseline: Sequence[float], *, paired: bool) -> Equivalence:
    """Pairs get the paired t test, and whole sets Welch's."""
    new, old = np.asarray(generated, dtype=float), np.asarray(baseline, dtype=float)
    if not (len(new) and len(old)):
        return Equivalence(len(new), len(old))
    difference = float(new.mean() - old.mean())
    known = len(new), len(old), float(new.mean()), float(old.mean()), difference
    # Without spread there is no standard deviation to take a fifth of.
    if min(len(new), len(old)) < 2 or (_is_constant(new) and _is_constant(old)):
        return Equivalence(*known)
    sd = math.sqrt((len(new) * new.var() + len(old) * old.var()) / (len(new) + len(old) - 2))
    margin = MARGIN_SD * sd
    low, high, p = _paired(new, old, margin) if paired else _independent(new, old, margin)
    return Equivalence(*known, sd, low, high, p, _verdict(low, high, margin))


def items_needed(power: float = 0.8) -> int:
    """In each of two whole sets that truly do not differ, to be called equivalent with this probability."""
    from scipy.stats import norm

    return math.ceil(2 * ((norm.ppf(1 - ALPHA) + norm.ppf((1 + power) / 2)) / MARGIN_SD) ** 2)


def _paired(new: np.ndarray, old: np.ndarray, margin: float) -> tuple[float, float, float | None]:
    from statsmodels.stats.weightstats import DescrStatsW, ttost_paired

    differences = new - old
    if _is_constant(differences):
        # The t interval would have no width, and two pairs would prove equivalence. Instead, allow a point's
        # difference in the largest share of pairs that so many draws could have missed.
        unseen = 1 - ALPHA ** (1 / len(differences))
        return float(differences[0] - unseen), float(differences[0] + unseen), None
    low, high = DescrStatsW(differences).tconfint_mean(alpha=2 * ALPHA)
    return float(low), float(high), float(ttost_paired(new, old, -margin, margin)[0])


def _independent(new: np.ndarray, old: np.ndarray, margin: float) -> tuple[float, float, float]:
    from statsmodels.stats.weightstats import CompareMeans

    means = CompareMeans.from_data(new, old)
    low, high = means.tconfint_diff(alpha=2 * ALPHA, usevar="unequal")
    return float(low), float(high), float(means.ttost_ind(-margin, margin, usevar="unequal")[0])


def _is_constant(scores: np.ndarray) -> bool:
    return bool(np.ptp(scores) < 1e-9)


def _verdict(low: float, high: float, margin: float) -> Verdict:
    if -margin < low and high < margin:
        return "equivalent"
    return "higher" if low > margin else "lower" if high < -margin else "inconclusive"

"""Means over items with 95% bootstrap intervals, and paired differences between two systems."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from qacgen_assets.evaluation_report.scoring import DIGITS, ItemScores, means

_RESAMPLES = 1000
_TAIL = 0.025
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    items: int


@dataclass(frozen=True)
class Difference:
    """Of one metric, over the items that both systems have it for."""

    system: float
    other: float
    difference: float
    low: float
    high: float
    better: int
    worse: int
    items: int


def estimates(scores: ItemScores) -> dict[str, Estimate]:
    centres = means(scores)
    columns = {
        metric: np.array([value for own in scores.values() if (value := own.get(metric)) is not None])
        for metric in centres
    }
    bounds = _intervals(columns, floor=0)
    return {metric: Estimate(centres[metric], *bounds[metric], len(columns[metric])) for metric in centres}


def differences(scores: ItemScores, others: ItemScores) -> dict[str, Difference]:
    """Items are resampled in pairs, so that what makes an item hard for both cancels out."""
    rows = [(own, others[item_id]) for item_id, own in scores.items() if item_id in others]
    theirs, pairs = means(others), {}
    for metric in (metric for metric in means(scores) if metric in theirs):
        both = [(own.get(metric), other.get(metric)) for own, other in rows]
        if known := [pair for pair in both if None not in pair]:
            pairs[metric] = np.array(known).T
    # A saved baseline's scores are rounded.
    gaps = {metric: (own.round(DIGITS) - other.round(DIGITS)).round(DIGITS) for metric, (own, other) in pairs.items()}
    bounds = _intervals(gaps, floor=-1)
    found = {}
    for metric, gap in gaps.items():
        (mine, other), (low, high) = map(_rounded, pairs[metric].mean(axis=1)), bounds[metric]
        better, worse = int((gap > 0).sum()), int((gap < 0).sum())
        found[metric] = Difference(mine, other, _rounded(gap.mean()), low, high, better, worse, len(gap))
    return found


def _intervals(columns: Mapping[str, np.ndarray], floor: float) -> dict[str, tuple[float, float]]:
    """Columns of one length share their resamples, which are seeded: equal scores give equal intervals."""
    bounds = {}
    for size in {len(values) for values in columns.values()}:
        names = [name for name, values in columns.items() if len(values) == size]
        table = np.column_stack([columns[name] for name in names])
        lows, highs = np.quantile(_resampled_means(table), [_TAIL, 1 - _TAIL], axis=0)
        # Resampling five hits would claim certainty. So few items can miss this share of ones that score otherwise.
        unseen = 1 - _TAIL ** (1 / size)
        for name, values, low, high in zip(names, table.T, lows, highs, strict=True):
            mean = values.mean()
            bounds[name] = (
                _rounded(min(low, mean - unseen * (mean - floor))),
                _rounded(max(high, mean + unseen * (1 - mean))),
            )
    return bounds


def _resampled_means(table: np.ndarray) -> np.ndarray:
    size, random = len(table), np.random.default_rng(0)
    batch, resampled = max(_CELLS_AT_ONCE // size, 1), []
    for start in range(0, _RESAMPLES, batch):
        draws = random.integers(size, size=(rows := min(batch, _RESAMPLES - start), size))
        draws += size * np.arange(rows)[:, None]
        resampled.append(np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape) @ table / size)
    return np.vstack(resampled)


def _rounded(value: float) -> float:
    return round(float(value), DIGITS) + 0.0

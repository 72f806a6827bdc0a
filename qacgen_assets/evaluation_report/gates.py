"""What decides whether an evaluation passes: thresholds, and the fall from a saved baseline."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from qacgen_assets.evaluation_report.intervals import Difference
from qacgen_assets.evaluation_report.scoring import (
    DIGITS,
    JUDGED_METRICS,
    METRICS,
    PREDICTED,
    ItemScores,
    Scored,
    means,
)
from qacgen_resources.errors import InputError


@dataclass(frozen=True)
class Gate:
    kind: Literal["predictions", "threshold", "regression"]
    metric: str
    value: float | None
    minimum: float
    passed: bool
    message: str


def checked_thresholds(thresholds: Mapping[str, float | None], source: str) -> dict[str, float | None]:
    checked = {}
    for given, minimum in thresholds.items():
        if (metric := given.strip().lower()) not in METRICS:
            raise InputError(f"{source}: there is no metric `{given}`. {_nearest(metric)}")
        if minimum is not None and not (isinstance(minimum, int | float) and 0 <= minimum <= 1):
            raise InputError(f"{source}: {metric} runs from 0 to 1, so {minimum!r} cannot be its threshold.")
        checked[metric] = minimum
    return checked


def prediction_gate(scored: Scored) -> Gate:
    """A system that never replied has not passed, even where no threshold is set."""
    total = len(scored.scores)
    usable = total - len(scored.missing) - len(scored.failed)
    message = f"{usable:,} of {total:,} items have a usable prediction"
    return Gate("predictions", PREDICTED, scored.metrics[PREDICTED], round(1 / total, DIGITS), usable > 0, message)


def threshold_gates(
    scored: Scored, configured: Mapping[str, float | None], asked: Mapping[str, float | None]
) -> list[Gate]:
    """A configured threshold holds where its metric applies. One asked for by name fails without a score."""
    applying = {metric for own in scored.scores.values() for metric in own}
    gates = []
    for metric, minimum in {**{m: v for m, v in configured.items() if m in applying}, **asked}.items():
        if minimum is not None:
            value = scored.metrics.get(metric)
            passed = value is not None and value >= minimum
            if value is None:
                message = f"{metric} must be at least {minimum:g}, and was not computed"
            else:
                message = f"{metric} is {_beside(value, minimum)}, {'at least' if passed else 'below'} {minimum:g}"
            gates.append(Gate("threshold", metric, value, minimum, passed, message))
    return gates


def regression_gates(
    saved: ItemScores, changes: Mapping[str, Difference], max_fall: float, *, is_judged: bool
) -> list[Gate]:
    """`saved` and `changes` are of the items that both have. A metric that the system no longer has fails."""
    gates = []
    for metric, then in means(saved).items():
        if change := changes.get(metric):
            now, then, minimum = change.system, change.other, round(change.other * (1 - max_fall), DIGITS)
            moved = f"{now / then - 1:+.1%}" if then else "no fall"
            message = f"{metric} went from {then:.3f} to {now:.3f} ({moved}; it may fall by {100 * max_fall:g}%)"
            gates.append(Gate("regression", metric, now, minimum, now >= minimum, message))
        elif is_judged or metric not in JUDGED_METRICS:
            message = f"{metric} was {then:.3f}, and was not computed this time"
            gates.append(Gate("regression", metric, None, round(then * (1 - max_fall), DIGITS), False, message))
    return gates


def _beside(value: float, minimum: float) -> str:
    """With enough digits to tell it from the threshold."""
    return f"{value:g}" if math.isclose(value, minimum, abs_tol=1e-3) else f"{value:.3f}"


def _nearest(metric: str) -> str:
    close = get_close_matches(metric, METRICS, n=1, cutoff=0.5)
    family = [name for name in METRICS if close and name.partition("@")[0] == close[0].partition("@")[0]]
    return f"Did you mean {' or '.join(family)}?" if family else f"The metrics are: {', '.join(METRICS)}."

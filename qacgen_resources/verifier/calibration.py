"""Turns signals into scores, with the weights that `benchmarks/labels.py --fit` wrote."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("calibration.json")

Weights = dict[str, dict[str, float]]


def load_weights() -> Weights:
    """For each logistic model: the weight of each signal, and a "bias"."""
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


def probability(weights: Mapping[str, float], signals: Mapping[str, float]) -> float:
    log_odds = sum(weight * (1.0 if name == "bias" else signals[name]) for name, weight in weights.items())
    return from_log_odds(log_odds)


def from_log_odds(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2

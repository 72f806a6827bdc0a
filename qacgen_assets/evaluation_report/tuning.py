"""Finds the weight α of dense against lexical search that serves a dataset best."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.baselines import search_runs, way_of
from qacgen_assets.evaluation_report.predictions import OnProgress, Run
from qacgen_assets.evaluation_report.scoring import DIGITS, score_run
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem

METRIC = "ndcg@10"
# Of equal scores the first wins, so a tie goes to the weight nearest the middle.
_ALPHAS = sorted((step / 10 for step in range(11)), key=lambda alpha: round(abs(alpha - 0.5), 1))


@dataclass(frozen=True)
class Tuning:
    metric: str
    alpha: float
    held_out: float
    """The score when each item gets the α that is best on all the others. The best α's own score flatters it."""
    scores: dict[str, float]
    """By α."""


def tune(book: Book, items: Sequence[DatasetItem], on_progress: OnProgress) -> tuple[Tuning, Run]:
    """With the run of the best weight."""
    answerable = [item for item in items if item.answerable]
    if len(answerable) < 2:
        raise InputError(f"{book.id}: --tune needs at least two answerable items. Add some with `qacgen run`.")
    hybrid = way_of("hybrid", book.settings.agents.retrieval)
    ways = {f"α {alpha}": hybrid.model_copy(update={"fusion": "weighted", "alpha": alpha}) for alpha in _ALPHAS}
    runs = search_runs(book, items, ways, on_progress)
    tokens = book.settings.orchestrator.evaluation.tokens_per_rank
    table = np.array([[own[METRIC] for own in score_run(run, answerable, tokens).scores.values()] for run in runs])
    best, held_out = choose_row(table)
    scores = {str(alpha): round(float(row.mean()), DIGITS) for alpha, row in zip(_ALPHAS, table, strict=True)}
    return Tuning(METRIC, _ALPHAS[best], held_out, dict(sorted(scores.items()))), runs[best]


def choose_row(table: np.ndarray) -> tuple[int, float]:
    """The row with the highest sum, and the mean when each column takes the row that is best without it."""
    totals = table.sum(axis=1)
    without_each = (totals[:, None] - table).round(DIGITS).argmax(axis=0)
    held_out = table[without_each, np.arange(table.shape[1])].mean()
    return int(totals.round(DIGITS).argmax()), round(float(held_out), DIGITS)

"""Scores a run item by item. An item without a usable prediction scores 0 on everything that applies to it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from qacgen_assets.evaluation_report.answer_scores import ABSTENTION, ANSWER_METRICS, ANSWERABLE_METRICS, answer_scores
from qacgen_assets.evaluation_report.evidence import targets_of
from qacgen_assets.evaluation_report.predictions import Prediction, Run
from qacgen_assets.evaluation_report.retrieval_scores import RETRIEVAL_METRICS, retrieval_scores
from qacgen_resources.lake.rows.dataset import DatasetItem

PREDICTED = "predicted"
JUDGED_METRICS = ("correctness", "faithfulness", "answer_relevancy", "context_precision", "context_recall")
METRICS = (*RETRIEVAL_METRICS, *ANSWER_METRICS, *JUDGED_METRICS, PREDICTED)
DIGITS = 6

ItemScores = Mapping[str, Mapping[str, float | None]]
"""By item id and metric. A metric that does not apply to an item is absent; one that the judge left unscored, null."""


@dataclass(frozen=True)
class Scored:
    run: Run
    scores: ItemScores
    notes: tuple[str, ...] = ()

    @cached_property
    def metrics(self) -> dict[str, float]:
        return means(self.scores)

    @cached_property
    def missing(self) -> list[str]:
        return [item_id for item_id in self.scores if item_id not in self.run.predictions]

    @cached_property
    def failed(self) -> dict[str, str]:
        return {item_id: each.error for item_id, each in self.run.predictions.items() if each.error}


def means(scores: ItemScores) -> dict[str, float]:
    """A metric that is unscored for most items has no mean."""
    found = {}
    for metric in METRICS:
        applies = [own[metric] for own in scores.values() if metric in own]
        known = [value for value in applies if value is not None]
        if known and 2 * len(known) >= len(applies):
            found[metric] = round(fmean(known), DIGITS)
    return found


def usable(run: Run, item: DatasetItem) -> Prediction | None:
    prediction = run.predictions.get(item.id)
    return prediction if prediction and not prediction.error else None


def gives_answers(run: Run) -> bool:
    return any(each.answer is not None or each.abstained for each in run.predictions.values())


def gives_contexts(run: Run) -> bool:
    return any(each.contexts is not None for each in run.predictions.values())


def score_run(run: Run, items: Sequence[DatasetItem], tokens_per_rank: int) -> Scored:
    with_answers, cut = gives_answers(run), 0
    scores: dict[str, dict[str, float]] = {}
    for item in items:
        prediction = usable(run, item)
        own = scores[item.id] = {}
        if targets := targets_of(item):
            found, long = retrieval_scores(targets, (prediction and prediction.contexts) or (), tokens_per_rank)
            own |= found
            cut += long
        if with_answers:
            zeros = dict.fromkeys(ANSWERABLE_METRICS if item.answerable else [ABSTENTION], 0.0)
            own |= answer_scores(item, prediction) if prediction else zeros
        own[PREDICTED] = float(prediction is not None)
    return Scored(run, scores, (*run.notes, *_notes(Scored(run, scores), cut, tokens_per_rank)))


def _notes(scored: Scored, cut: int, tokens_per_rank: int) -> list[str]:
    run, total, notes = scored.run, len(scored.scores), []
    if missing := scored.missing:
        notes.append(f"no prediction for {len(missing):,} of {total:,} items, such as {missing[0]}. Each scores 0.")
    if scored.failed:
        cause = Counter(scored.failed.values()).most_common(1)[0][0]
        notes.append(f"failed on {len(scored.failed):,} of {total:,} items. Each scores 0. Most often: {cause}")
    if cut:
        notes.append(
            f"only the first {tokens_per_rank:,} tokens of a passage count, which cut {cut:,} of them short. "
            "Return smaller ones, or raise `evaluation.tokens_per_rank`."
        )
    texts = [text for each in run.predictions.values() for text in each.contexts or () if text]
    if gives_answers(run) and not gives_contexts(run):
        notes.append("gave no contexts, so it found no evidence and its retrieval scores are 0.")
    elif texts and not scored.metrics.get("mrr") and all(len(text) < 100 and " " not in text for text in texts):
        notes.append(f"its contexts look like ids or paths, such as {texts[0]!r}. Give the retrieved texts.")
    return [f"{run.system}: {note}" for note in notes]

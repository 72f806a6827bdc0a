"""From scores to findings: each judge's tests on both tracks, and how far the judges disagree."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

import numpy as np

from qacgen_assets.rubric_report.equivalence import equivalence
from qacgen_assets.rubric_report.rows import Score
from qacgen_assets.rubric_report.rubric import Rubric

TRACKS = {"paired": "Matched pairs", "whole": "Whole sets"}

Document = dict[str, Any]
_ByItem = Mapping[tuple[str, int], Mapping[str, int]]


def measures(rubric: Rubric) -> Iterator[tuple[str, str, str, list[str]]]:
    """The kind, id, title and criteria of each group, and then of each of its criteria."""
    for group in rubric.groups:
        ids = [criterion.id for criterion in group.criteria]
        yield "group", group.id, group.title, ids
        yield from (("criterion", name, name.replace("_", " ").capitalize(), [name]) for name in ids)


def tests_of(judge: str, scores: Sequence[Score], rubric: Rubric) -> list[Document]:
    """For each group and then each of its criteria, on each track. An item's score on a group is its mean there."""
    by_item = _by_item(judge, scores)
    tests = []
    for kind, name, _, criteria in measures(rubric):
        new, old = (_means(by_item, origin, criteria) for origin in ("generated", "baseline"))
        pairs = [pair for pair in new if pair in old]
        results = {
            "paired": equivalence([new[pair] for pair in pairs], [old[pair] for pair in pairs], paired=True),
            "whole": equivalence(list(new.values()), list(old.values()), paired=False),
        }
        tests += [{"kind": kind, "id": name, "track": track, **asdict(result)} for track, result in results.items()]
    return tests


def disagreement(first: str, second: str, scores: Sequence[Score], rubric: Rubric) -> list[Document]:
    """Over the scores that both judges gave: of all criteria, of each group and of each criterion."""
    ours, theirs = _by_item(first, scores), _by_item(second, scores)
    rows = []
    for kind, name, _, criteria in [("all", "all", "All", [each.id for each in rubric.criteria]), *measures(rubric)]:
        both = [
            (given[criterion], theirs[item][criterion])
            for item, given in ours.items()
            for criterion in criteria
            if criterion in given and criterion in theirs.get(item, {})
        ]
        rows.append({"kind": kind, "id": name, "scores": len(both), **_agreement(both)})
    return rows


def _agreement(both: Sequence[tuple[int, int]]) -> Document:
    from statsmodels.stats.inter_rater import cohens_kappa

    if not both:
        return dict.fromkeys(("same", "mean_gap", "kappa"))
    table = np.zeros((5, 5))
    for ours, theirs in both:
        table[ours - 1, theirs - 1] += 1
    # With one score throughout, agreement by chance is certain, and kappa is 0/0.
    is_defined = table.diagonal().max() < len(both)
    return {
        "same": fmean(ours == theirs for ours, theirs in both),
        "mean_gap": fmean(abs(ours - theirs) for ours, theirs in both),
        "kappa": float(cohens_kappa(table, wt="quadratic", return_results=False)) if is_defined else None,
    }


def _by_item(judge: str, scores: Sequence[Score]) -> _ByItem:
    found: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    for score in scores:
        if score.judge == judge:
            found[score.origin, score.pair][score.criterion] = score.score
    return found


def _means(by_item: _ByItem, origin: str, criteria: Sequence[str]) -> dict[int, float]:
    given = {
        pair: [scores[criterion] for criterion in criteria if criterion in scores]
        for (whose, pair), scores in by_item.items()
        if whose == origin
    }
    return {pair: fmean(scores) for pair, scores in given.items() if scores}

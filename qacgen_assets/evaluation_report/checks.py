"""What must hold of the baselines' scores."""

from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, between, frame
from qacgen_assets.evaluation_report.evidence import targets_of
from qacgen_assets.evaluation_report.retrieval_scores import retrieval_scores
from qacgen_assets.evaluation_report.scoring import Scored
from qacgen_resources.lake.rows.dataset import DatasetItem

CHECKS = (
    Check(
        "evidence_scores_full",
        "Returning an item's own passages scores 1.",
        [between("recall", 1, 1)],
        blocking=False,
    ),
    Check(
        "evidence_can_be_found",
        "The best baseline has half of the evidence in its first ten passages.",
        [between("recall", 0.5)],
        blocking=False,
        frame="best",
    ),
)


def frames(items: Sequence[DatasetItem], scored: Sequence[Scored], tokens_per_rank: int) -> Frames:
    rows = []
    for item in items:
        if targets := targets_of(item):
            scores, _ = retrieval_scores(targets, [passage.text for passage in item.context], tokens_per_rank)
            rows.append({"id": item.id, "recall": scores["recall@10"]})
    recalls = [(each.metrics["recall@10"], each.run.system) for each in scored if "recall@10" in each.metrics]
    return {ROWS: frame(rows), "best": frame([{"id": name, "recall": recall} for recall, name in sorted(recalls)[-1:]])}

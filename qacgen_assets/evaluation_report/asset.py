import json

import dagster as dg

from qacgen_assets.checking import check_specs
from qacgen_assets.evaluation_report import stored
from qacgen_assets.evaluation_report.baselines import baseline_runs, configured_baselines
from qacgen_assets.evaluation_report.checks import CHECKS, frames
from qacgen_assets.evaluation_report.evaluating import compared
from qacgen_assets.evaluation_report.html_report import html_report
from qacgen_assets.evaluation_report.scoring import score_run
from qacgen_assets.exported_dataset.lookup import book_version
from qacgen_assets.partitions import BOOKS
from qacgen_assets.preview import markdown_table
from qacgen_assets.stages import Stage
from qacgen_assets.step import Events, HomeResource, open_step
from qacgen_resources.hashing import content_hash

_PREVIEWED = ("recall@1", "recall@5", "ndcg@10", "mrr")


@dg.asset(
    partitions_def=BOOKS,
    deps=[Stage.EXPORT.value],
    group_name="qacgen",
    kinds={"json"},
    check_specs=check_specs(Stage.EVALUATION, CHECKS),
)
def evaluation_report(context: dg.AssetExecutionContext, home: HomeResource) -> Events:
    """One row is a built-in retriever with its scores on the latest version. An HTML report compares them."""
    with open_step(context, home, dg.Config()) as step:
        book = step.book
        step.require(Stage.EXPORT)
        version = book_version(book.lake, book.id)
        items, tokens = version.items(), book.settings.orchestrator.evaluation.tokens_per_rank
        scored = [score_run(run, items, tokens) for run in baseline_runs(book, items, configured_baselines(book))]
        yield from step.check(CHECKS, frames(items, scored, tokens))
        scores = {each.run.system: each.metrics for each in scored}
        files = {"scores": stored.store(version, stored.SCORES, json.dumps(scores, indent=1))}
        if best_first := sorted(scored, key=lambda each: -each.metrics.get("ndcg@10", 0)):
            report = html_report(compared(book, version, items, best_first))
            files["report"] = stored.store(version, stored.REPORT, report)
        yield from step.materialize(
            content_hash(version.name, scores),
            files=files,
            counts={"rows": len(scores), "items": len(items)},
            preview=markdown_table(
                ["Baseline", *_PREVIEWED],
                ([name, *(f"{own[m]:.3f}" if m in own else None for m in _PREVIEWED)] for name, own in scores.items()),
            ),
        )

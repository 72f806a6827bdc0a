"""An evaluation as one HTML file, with no script and nothing to fetch."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from qacgen_assets.evaluation_report.intervals import estimates
from qacgen_assets.evaluation_report.misses import worst_misses
from qacgen_assets.evaluation_report.result import Result, breakdown
from qacgen_assets.evaluation_report.retrieval_scores import DEPTHS
from qacgen_assets.evaluation_report.scoring import gives_answers, gives_contexts

_MEANINGS = {
    **{f"recall@{k}": f"Share of the evidence in the first {k}" for k in DEPTHS},
    **{f"precision@{k}": f"Share of the first {k} that hold evidence" for k in DEPTHS},
    "recall@1": "Share of the evidence in the first passage",
    "precision@1": "The first passage holds evidence",
    "mrr": "One over the rank of the first hit",
    "ndcg@10": "Evidence found, worth less at each later rank",
    "exact_match": "The answer has just the reference’s words",
    "token_f1": "Words shared with the reference",
    "answer_rate": "Answerable questions not declined",
    "abstention": "Unanswerable questions declined",
    "correctness": "The answer agrees with the reference, in any words",
    "faithfulness": "Claims that the contexts support",
    "answer_relevancy": "The answer addresses the question",
    "context_precision": "Useful contexts come first",
    "context_recall": "The contexts support the reference",
    "predicted": "Items with a usable prediction",
}
_PLOTTED = ("recall@5", "ndcg@10", "token_f1", "faithfulness")
_HEADLINE = ("recall@5", "ndcg@10", "mrr", "correctness", "token_f1", "abstention", "faithfulness")
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def html_report(result: Result) -> str:
    run = result.scored.run
    systems = [{"name": run.system, "estimates": result.estimates, "breakdown": result.breakdown}] + [
        {"name": other.name, "estimates": estimates(other.scores), "breakdown": breakdown(result.items, other.scores)}
        for other in result.comparisons
    ]
    only_answers = gives_answers(run) and not gives_contexts(run)
    shown = [metric for metric in result.estimates if not (only_answers and ("@" in metric or metric == "mrr"))]
    misses, miss_count = worst_misses(result)
    page = _environment().get_template("report.html")
    text = page.render(
        result=result,
        title=result.version.manifest.title,
        chapter_titles={chapter.chapter: chapter.title for chapter in result.version.manifest.chapters},
        answerable=sum(item.answerable for item in result.items),
        tokens=result.book.settings.orchestrator.evaluation.tokens_per_rank,
        systems=systems,
        meanings=_MEANINGS,
        shown=shown,
        headline=[metric for metric in _HEADLINE if metric in shown],
        plotted=[metric for metric in _PLOTTED if metric in shown][:3],
        misses=misses,
        miss_count=miss_count,
    )
    return _CONTROL.sub("\ufffd", text)


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)

"""A study's report, as one JSON document and as Markdown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from qacgen_assets.judged_triplets.rejections import in_words
from qacgen_assets.preview import markdown_table, plain
from qacgen_assets.rubric_report.analysis import TRACKS, Document, disagreement, measures, tests_of
from qacgen_assets.rubric_report.equivalence import MARGIN_SD, items_needed
from qacgen_assets.rubric_report.rows import LABELS, Score, StudyItem
from qacgen_assets.rubric_report.rubric import Rubric


def study_report(
    rubric: Rubric, judges: Sequence[str], items: Sequence[StudyItem], scores: Sequence[Score], warnings: Sequence[str]
) -> Document:
    generated = [item for item in items if item.origin == "generated"]
    scored = Counter(judge for judge, _, _ in {(score.judge, score.origin, score.pair) for score in scores})
    if len(generated) < items_needed():
        size = (
            f"With {len(generated)} pairs, expect “inconclusive”, which shows neither a difference nor its absence. "
            f"Whole sets that truly match need about {items_needed()} items each to be called so four times in five."
        )
        warnings = [*warnings, size]
    return {
        "baseline": len(items) - len(generated),
        "pairs": len(generated),
        "labels_matched": {label: sum(label in item.labels_met for item in generated) for label in LABELS},
        "measures": [{"kind": kind, "id": name, "title": title} for kind, name, title, _ in measures(rubric)],
        "judges": [
            {"name": judge, "unscored": len(items) - scored[judge], "tests": tests_of(judge, scores, rubric)}
            for judge in judges
        ],
        "disagreement": disagreement(judges[0], judges[1], scores, rubric),
        "warnings": list(warnings),
    }


def summary_lines(report: Document) -> list[str]:
    """Plain text."""
    left_out = in_words(report["left_out"]) or "none"
    matched = ", ".join(f"{count} in {label.replace('_', ' ')}" for label, count in report["labels_matched"].items())
    lines = [
        f"{report['baseline']} of the bank's {report['bank']['questions']} questions were studied.",
        f"Left out: {left_out}.",
        f"{report['pairs']} got a matching item. As written, they match: {matched}.",
    ]
    if report["unmatched"]:
        lines.append(f"Unmatched, by the last try's fault: {in_words(report['unmatched'])}.")
    for judge in report["judges"]:
        unscored = f" ({judge['unscored']} items unscored)" if judge["unscored"] else ""
        for track, title in TRACKS.items():
            tests = (test for test in judge["tests"] if test["track"] == track and test["kind"] == "criterion")
            verdicts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(t["verdict"] for t in tests).most_common())
            lines.append(f"Judge {judge['name']}{unscored}, {title.lower()}, criteria: {verdicts}.")
    if (overall := report["disagreement"][0])["scores"]:
        lines.append(
            f"The judges gave the same score {overall['same']:.0%} of the time, and were {overall['mean_gap']:.2f} "
            f"points apart on average; weighted kappa {_number(overall['kappa'])}."
        )
    return lines


def as_markdown(report: Document, plot_file: str) -> str:
    titles = {
        measure["id"]: measure["title"].upper() if measure["kind"] == "group" else measure["title"]
        for measure in report["measures"]
    } | {"all": "ALL"}
    parts = [
        f"# Rubric study of {plain(report['book'])} against {plain(report['bank']['file'])}",
        *(f"> **Warning.** {plain(warning)}" for warning in report["warnings"]),
        "\n".join(f"- {plain(line)}" for line in summary_lines(report)),
        f"![The intervals]({plot_file})",
        "Scores run from 1 to 5. A difference is generated minus baseline. The sets are *equivalent* if its 90% "
        f"interval lies within ±{MARGIN_SD} SD, and generated items are *higher* or *lower* if it lies wholly outside. "
        "A criterion is *untestable* if each set got one score throughout, or has fewer than two items.",
    ]
    header = ["", "Items", "Generated", "Baseline", "Difference", "90% interval", "Margin", "p", "Verdict"]
    for judge in report["judges"]:
        for track, title in TRACKS.items():
            rows = ([titles[test["id"]], *_cells(test)] for test in judge["tests"] if test["track"] == track)
            parts += [f"## Judge {plain(judge['name'])}: {title.lower()}", markdown_table(header, rows)]
    gaps = (
        [titles[row["id"]], row["scores"], *(_number(row[name]) for name in ("same", "mean_gap", "kappa"))]
        for row in report["disagreement"]
    )
    parts += ["## Between the judges", markdown_table(["", "Scores", "Same", "Mean gap", "Weighted kappa"], gaps)]
    return "\n\n".join(parts) + "\n"


def _cells(test: Mapping[str, Any]) -> list[str]:
    is_tested = test["sd"] is not None
    return [
        f"{test['n_generated']} / {test['n_baseline']}",
        *(_number(test[name]) for name in ("mean_generated", "mean_baseline", "difference")),
        f"{test['low']:.2f} to {test['high']:.2f}" if is_tested else "–",
        f"±{MARGIN_SD * test['sd']:.2f}" if is_tested else "–",
        _number(test["p"], 3),
        test["verdict"],
    ]


def _number(value: float | None, digits: int = 2) -> str:
    return "–" if value is None else f"{value:.{digits}f}"

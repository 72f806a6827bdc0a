"""An evaluation as lines of text, for `qacgen eval` and the API's `Evaluation`."""

from qacgen.terminal import usage_in_words
from qacgen_assets.evaluation_report.intervals import Difference
from qacgen_assets.evaluation_report.result import Result
from qacgen_assets.evaluation_report.tuning import Tuning


def summary(result: Result) -> list[str]:
    rows = [["", "score", "95% interval", "items", *(f"against {other.name}" for other in result.comparisons)]]
    for metric, each in result.estimates.items():
        changes = (_change(other.differences.get(metric)) for other in result.comparisons)
        rows.append([metric, f"{each.value:.3f}", f"{each.low:.2f} to {each.high:.2f}", f"{each.items:,}", *changes])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f"{result.scored.run.system} on {result.book.id} {result.version.name}", ""]
    lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if any(cell.endswith("*") for row in rows[1:] for cell in row):
        lines.append("* The interval of the paired difference leaves out zero.")
    if result.tuning:
        lines += ["", *_tuning(result.tuning)]
    if result.judge:
        lines += ["", f"Judged by {result.judge}: {usage_in_words(result.usage)}."]
    return [*lines, "", *_verdict(result)]


def _change(change: Difference | None) -> str:
    if change is None:
        return ""
    clear = " *" if change.low > 0 or change.high < 0 else ""
    return f"{change.difference:+.3f} ({change.low:+.2f} to {change.high:+.2f}){clear}"


def _tuning(tuning: Tuning) -> list[str]:
    return [
        f"{'α':<9}" + "".join(f"{alpha:<6}" for alpha in tuning.scores).rstrip(),
        f"{tuning.metric:<9}" + " ".join(f"{score:.3f}" for score in tuning.scores.values()),
        f"α {tuning.alpha} is best on these items. With each item held out, {tuning.metric} is {tuning.held_out:.3f}.",
        f"To use it, put `retrieval: {{fusion: weighted, alpha: {tuning.alpha}}}` in agents.yaml. "
        "The next run then judges the book's items again.",
    ]


def _verdict(result: Result) -> list[str]:
    if failed := [f"  {gate.message}" for gate in result.gates if not gate.passed]:
        return [f"FAILED {len(failed)} of {len(result.gates)} gates:", *failed]
    if len(result.gates) == 1:
        return ["No --threshold or saved baseline applies, so no score can fail."]
    return [f"Passed all {len(result.gates)} gates."]

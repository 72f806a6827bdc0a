"""An audit's findings, for a program and for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from qacgen_assets.audit.judge import Finding

_KINDS = {
    "unsupported": {
        "unsupported_answer",
        "unsupported_number",
        "wrong_calculation",
        "low_faithfulness",
        "no_context",
        "factual_accuracy",
        "no_hallucination",
    },
    "unanswerable": {"unanswerable", "answer_abstains", "low_context_precision"},
    "dependent on their passage": {"refers_to_source", "loose_pronoun", "answer_refers_to_source"},
    "duplicated": {"duplicate"},
}


def as_json(findings: Sequence[Finding]) -> dict[str, Any]:
    items = [
        {"id": finding.id, "support": finding.support, "accepted": finding.accepted, "reasons": list(finding.reasons)}
        | ({"remark": finding.remark} if finding.remark else {})
        for finding in findings
    ]
    return {"items": items}


def report_lines(findings: Sequence[Finding]) -> Iterator[str]:
    """The rejected rows, then the counts."""
    rejected = [finding for finding in findings if not finding.accepted]
    for finding in rejected:
        support = "unscored" if finding.support is None else f"support {finding.support:.2f}"
        yield f"{_one_line(finding.id)}: {', '.join(finding.reasons)} ({support})"
        yield f"    {_one_line(finding.question)}"
        if finding.remark:
            yield f"    Judge: {_one_line(finding.remark, 300)}"
    if rejected:
        yield ""
    yield f"{len(findings) - len(rejected):,} of {len(findings):,} rows accepted."
    kinds = Counter(
        kind
        for finding in rejected
        for kind in [kind for kind, reasons in _KINDS.items() if reasons.intersection(finding.reasons)]
        or ["with other faults"]
    )
    for kind, count in kinds.most_common():
        yield f"{count:>6,} {kind}"


def _one_line(text: str, width: int = 110) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 1]}…"

"""`qacgen audit`: judges anyone's dataset with qacgen's critic."""

from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from qacgen.cli.options import Config, Home, Json, print_json
from qacgen.terminal import say


def audit(
    file: Annotated[Path, Argument(metavar="FILE", help="JSONL, JSON, Parquet or CSV of question, answer, context.")],
    model: Annotated[str | None, Option(metavar="M", help="A model to judge beside the verifier.")] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible server.")] = None,
    profile: Annotated[Literal["lean", "thorough"] | None, Option(help="Thorough has the model judge too.")] = None,
    max_cost: Annotated[float | None, Option(min=0, metavar="USD", help="A hard cap for this audit.")] = None,
    max_calls: Annotated[int | None, Option(min=0, metavar="N", help="A hard cap for this audit.")] = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Find a dataset's rows that are unsupported, unanswerable, dependent on their passage or duplicated."""
    from qacgen.progress_display import ProgressDisplay
    from qacgen_assets.audit import report
    from qacgen_assets.audit.auditing import audit_rows
    from qacgen_assets.audit.rows import read_rows
    from qacgen_assets.choices import with_caps, with_judge
    from qacgen_resources.lake.rows.books import BookRequest
    from qacgen_resources.settings import load_settings

    configured = with_caps(load_settings(home, config), max_cost, max_calls)
    options = {"model": model, "base_url": base_url, "profile": profile}
    settings = with_judge(configured, BookRequest(), options)
    rows, warnings = read_rows(file.expanduser())
    done = count(1)
    with ProgressDisplay() as display:
        for warning in warnings:
            display.note(warning)
        findings = audit_rows(rows, settings, lambda: display.progress("Rows judged", next(done), len(rows)))
    if as_json:
        print_json(report.as_json(findings))
    else:
        say("\n".join(report.report_lines(findings)))

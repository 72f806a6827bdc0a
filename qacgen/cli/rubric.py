"""`qacgen rubric`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from qacgen.cli.options import Config, CourseOfBook, Home, Json, print_json
from qacgen.terminal import say, usage_in_words


def rubric(
    book: Annotated[str, Argument(metavar="BOOK")],
    baseline: Annotated[Path, Option(metavar="FILE", help="Your question bank, as CSV or JSONL.")],
    judge: Annotated[
        list[str] | None,
        Option(metavar="M[@URL]", help="A model, or `verifier`; give it twice. Else the book's critic and `verifier`."),
    ] = None,
    chapters: Annotated[str | None, Option(metavar="2,4-6", help="Only the bank's questions on these.")] = None,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="The most questions, drawn at random.")] = None,
    rubric: Annotated[str, Option(metavar="NAME", help="A file under rubrics/ in the config.")] = "exam_items",
    max_cost: Annotated[float | None, Option(min=0, metavar="USD", help="A hard cap for this study.")] = None,
    max_calls: Annotated[int | None, Option(min=0, metavar="N", help="A hard cap for this study.")] = None,
    course: CourseOfBook = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Write a match for each question of your bank, have two judges score both sets, and test for equivalence."""
    from qacgen.progress_display import ProgressDisplay
    from qacgen_assets.book import Book
    from qacgen_assets.choices import with_caps
    from qacgen_assets.rubric_report.files import MARKDOWN, PLOT, REPORT
    from qacgen_assets.rubric_report.launching import run_study
    from qacgen_assets.rubric_report.report import summary_lines
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    lake = Lake(with_caps(load_settings(home, config), max_cost, max_calls))
    asked: dict[str, Any] = {"judges": judge or [], "rubric": rubric, "chapters": chapters, "limit": limit}
    asked["baseline"] = str(baseline.expanduser().absolute())
    with ProgressDisplay() as display:
        files, usage = run_study(Book(lake, lake.find_book(book, course)), asked, display)
    report = json.loads(lake.load(files[REPORT]))
    paths = {name: str(lake.root / file.path) for name, file in files.items()}
    if as_json:
        print_json({**report, "files": paths, "usage": asdict(usage)})
        return
    say("\n".join([*summary_lines(report), *(f"\nWarning: {warning}" for warning in report["warnings"])]))
    say(f"\nThis study: {usage_in_words(usage)}.\nReport: {paths[MARKDOWN]}\nPlot: {paths[PLOT]}")

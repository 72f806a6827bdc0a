"""`qacgen run`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from qacgen.cli.options import Config, Home, Json
from qacgen.terminal import warn
from qacgen_resources.errors import InputError


def run(
    files: Annotated[list[Path] | None, Argument(metavar="FILE", help="Without any, the home's books.")] = None,
    sample: Annotated[bool, Option("--sample", help="Add the sample book.")] = False,
    book: Annotated[str | None, Option(metavar="ID", help="The same ID with another file is a new edition.")] = None,
    course: Annotated[str | None, Option(metavar="ID", help="Books of one course are searched together.")] = None,
    kind: Annotated[
        str | None,
        Option(metavar="book|notes|syllabus|paper", help="A syllabus or a past paper gets no questions."),
    ] = None,
    year: Annotated[int | None, Option(metavar="YYYY", help="When a paper was sat.")] = None,
    examiner: Annotated[str | None, Option(metavar="NAME", help="Who set a paper.")] = None,
    chapters: Annotated[
        str | None,
        Option(metavar="2,4-6", help="Printed numbers or titles. +7 adds to the chosen ones; `all` takes all."),
    ] = None,
    per_chapter: Annotated[int | None, Option(min=1, metavar="N", help="Items for each chapter.")] = None,
    questions: Annotated[int | None, Option(min=1, metavar="N", help="Items for each book; 100 at first.")] = None,
    model: Annotated[str | None, Option(metavar="M", help="A hosted model, a GGUF file, or `embedded`.")] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible server.")] = None,
    profile: Annotated[Literal["lean", "thorough"] | None, Option(help="Thorough has the model judge too.")] = None,
    parser: Annotated[Literal["native", "marker"] | None, Option(help="How PDFs are read.")] = None,
    formats: Annotated[
        str | None, Option(metavar="open,mcq,structured", help="They share the count equally; `open` at first.")
    ] = None,
    weight_by: Annotated[
        Literal["exams", "size"] | None, Option(help="Spread the items as the course's past papers do, or by size.")
    ] = None,
    like: Annotated[
        Path | None, Option(metavar="FILE", help="A log of real queries, whose topics and phrasing to follow.")
    ] = None,
    index_only: Annotated[bool, Option("--index-only", help="Make it searchable, and write no items.")] = False,
    max_cost: Annotated[float | None, Option(min=0, metavar="USD", help="A hard cap for this run.")] = None,
    max_calls: Annotated[int | None, Option(min=0, metavar="N", help="A hard cap for this run.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the estimate, and write nothing.")] = False,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Add books and bring their datasets up to date.

    A book remembers all of this but the caps, so a later run needs none of it again.
    """
    from qacgen.cli.run_summary import print_estimates, print_outcomes
    from qacgen.progress_display import ProgressDisplay
    from qacgen_assets.automation.batch import Batch
    from qacgen_assets.automation.book_selection import books_named
    from qacgen_assets.automation.order import Order
    from qacgen_assets.choices import with_caps
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    if not (files or sample or book) and (kind, year, examiner) != (None, None, None):
        raise InputError("--kind, --year and --examiner describe a source. Name its file, or its id with --book.")
    lake = Lake(with_caps(load_settings(home, config), max_cost, max_calls))
    for fault in () if files or sample or book else lake.raw_faults():
        warn(fault)
    options = {"model": model, "base_url": base_url, "profile": profile, "parser": parser}
    orders = [
        Order(
            book_id,
            file,
            chapters=chapters,
            per_chapter=per_chapter,
            questions=questions,
            options=options,
            formats=formats,
            kind=kind,
            year=year,
            examiner=examiner,
            weight_by=weight_by,
            like=like,
            index_only=index_only,
        )
        for book_id, file in books_named(lake, files or [], sample=sample, book=book, course=course).items()
    ]
    with ProgressDisplay() as display:
        batch = Batch(lake, orders, display)
        if not dry_run:
            batch.launch(retire_removed=not (files or sample or book), course=course)
    if dry_run:
        print_estimates(batch, as_json)
    elif batch.outcomes or not batch.failures:
        print_outcomes(batch, as_json)
    if batch.failures:
        raise batch.failure()

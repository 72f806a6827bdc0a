"""Checks a study's input, and then has Dagster run it."""

from collections.abc import Mapping
from typing import Any

from qacgen_assets.automation.launch import Launch
from qacgen_assets.automation.planner import require_indexed
from qacgen_assets.automation.progress import Reporter, Tally
from qacgen_assets.book import Book
from qacgen_assets.judged_triplets.estimate import usage_per_item
from qacgen_assets.rubric_report.study import STEPS_PER_QUESTION, design
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import check_endpoints
from qacgen_resources.lake.rows.books import StoredFile
from qacgen_resources.llm.usage import Usage


def run_study(book: Book, asked: Mapping[str, Any], reporter: Reporter) -> tuple[dict[str, StoredFile], Usage]:
    """`asked` are the options of `design`. Gives the study's files, and what this run of it spent."""
    require_indexed(book)
    plan, budget = design(book, book.settings, **asked), book.settings.orchestrator.budget
    models = [seat.settings for seat in plan.seats if seat.settings]
    for settings in (book.settings, *models):
        check_endpoints(settings)
    per_item = usage_per_item(book.settings, book.read_outline.language)
    calls = sum(calls for calls, _, _ in per_item.values()) + 2 * len(models)
    reporter.note(
        f"{book.id}: up to {plan.most_questions} questions of {plan.file}, judged by "
        f"{' and '.join(seat.name for seat in plan.seats)}. Estimate: {round(calls * plan.most_questions):,} calls."
    )
    launch = Launch(book.lake, reporter)
    tally, steps = Tally(book, launch.id, Stage.RUBRIC, None), STEPS_PER_QUESTION * plan.most_questions
    config = {name: value for name, value in {**asked, **budget.model_dump()}.items() if value is not None}
    done = launch.materialize(
        book, Stage.RUBRIC, config, lambda: reporter.progress(f"{book.id}: writing and judging", tally.read(), steps)
    )
    receipt = done.receipt(Stage.RUBRIC)
    assert receipt, "a run that did not fail has left one"
    return receipt.files, launch.usage

"""Checks a quiz request, and then has Dagster make the quiz, in one run for each book that has a share."""

from collections.abc import Mapping
from functools import partial

from qacgen_assets.asking.opening import open_course, settings_with
from qacgen_assets.asking.replies import Declined
from qacgen_assets.automation.launch import Launch
from qacgen_assets.automation.planner import require_indexed
from qacgen_assets.automation.progress import Reporter, Tally, lock_or_wait
from qacgen_assets.book import Book
from qacgen_assets.quizzes.commission import Commission, commission
from qacgen_assets.quizzes.making import allowance_for
from qacgen_assets.quizzes.parsing import quiz_request
from qacgen_assets.quizzes.reviewed import open_quiz
from qacgen_assets.quizzes.rows import Quiz
from qacgen_assets.quizzes.shelf import next_quiz_id, quiz_lock
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import check_endpoints
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.settings.loading import ROLES
from qacgen_resources.toolkit import check_language


def make_quiz(
    lake: Lake,
    course: str,
    text: str,
    reporter: Reporter,
    *,
    options: Mapping[str, str | None] | None = None,
    fresh: bool = False,
    closest: bool = True,
) -> Quiz:
    """`options` are `model`, `base_url` and `profile`, for this quiz alone. A refusal is a reply, and no error."""
    request = quiz_request(text)
    try:
        asked = commission(open_course(lake, course), request)
    except Declined as declined:
        return Quiz.model_validate({"course": course, "request": request.text, **declined.fields})
    writer = {name: value for name, value in (options or {}).items() if value is not None}
    books = [Book(lake, BookId(course, name)) for name in asked.books]
    for book in books:
        require_indexed(book)
        settings = settings_with(book, writer)
        check_language(settings, book.read_outline.language)
        # Stock may fill the quiz, and then a stopped `serve-model` is no obstacle. The writer checks if it must.
        if fresh or not all(settings.endpoint(role).is_own_model for role in ROLES):
            check_endpoints(settings)
        wants = "; ".join(order.want.describe() for order in asked.of(book.id.book))
        reporter.note(f"{book.id}: {wants}. Writing with {settings.endpoint('generator').model}.")
    launch = Launch(lake, reporter)
    budget = allowance_for(asked.orders).capped(lake.settings).orchestrator.budget.model_dump(exclude_none=True)
    with lock_or_wait(lake, quiz_lock(course), reporter, f"{course}: waiting for another quiz."):
        quiz_id = next_quiz_id(lake, course)
        config = {"request": text, "fresh": fresh, "closest": closest, "writer": writer, "quiz_id": quiz_id, **budget}
        for book in books:
            launch.materialize(book, Stage.QUIZ, config, partial(_report, book, asked, launch.id, reporter))
    return open_quiz(lake, course, quiz_id).model_copy(update={"usage": launch.usage})


def _report(book: Book, asked: Commission, launch_id: str, reporter: Reporter) -> None:
    wanted = sum(order.want.count for order in asked.of(book.id.book))
    reporter.progress(f"{book.id}: writing the quiz", Tally(book, launch_id, Stage.QUIZ, None).read(), wanted)

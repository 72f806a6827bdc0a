"""Checks a quiz request, and then has Dagster make the quiz, in one run for each book that has a share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from qacgen_assets.asking.opening import open_course, require_usable, settings_with
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import routed
from qacgen_assets.automation.launch import Launch
from qacgen_assets.automation.planner import INDEXING, READING, plan_phase
from qacgen_assets.automation.progress import Reporter, Tally, lock_or_wait
from qacgen_assets.book import Book
from qacgen_assets.quizzes.commission import Commission, commission
from qacgen_assets.quizzes.exporting import open_quiz
from qacgen_assets.quizzes.making import allowance_for
from qacgen_assets.quizzes.rows import Quiz
from qacgen_assets.quizzes.shelf import QUIZ_ID, next_quiz_id, quiz_folder
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId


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
    request = routed(text)
    try:
        asked = commission(open_course(lake, course), request)
    except Declined as declined:
        return Quiz.model_validate({"course": course, "request": request.text, **declined.fields})
    writer = {name: value for name, value in (options or {}).items() if value is not None}
    books = [Book(lake, BookId(course, name)) for name in asked.books]
    for book in books:
        _check_ready(book, writer)
        wants = "; ".join(order.want.describe() for order in asked.of(book.id.book))
        reporter.note(f"{book.id}: {wants}. Writing with {settings_with(book, writer).endpoint('generator').model}.")
    launch = Launch(lake, reporter)
    budget = allowance_for(asked.orders).capped(lake.settings).orchestrator.budget.model_dump(exclude_none=True)
    with lock_or_wait(lake, _lock_name(course), reporter, f"{course}: waiting for another quiz."):
        quiz_id = next_quiz_id(lake, course)
        config = {"request": text, "fresh": fresh, "closest": closest, "writer": writer, "quiz_id": quiz_id, **budget}
        for book in books:
            launch.materialize(book, Stage.QUIZ, config, partial(_report, book, asked, launch.id, reporter))
    return open_quiz(lake, course, quiz_id).model_copy(update={"usage": launch.usage})


def share_of(book: Book, text: str) -> Commission:
    """For the asset, which may also be launched from the Dagster UI."""
    try:
        asked = commission(open_course(book.lake, book.id.course), routed(text))
    except Declined as declined:
        raise InputError(str(declined)) from declined
    if book.id.book not in asked.books:
        raise InputError(f"{book.id} has no share in that quiz. Materialize it for {', '.join(asked.books)}.")
    return asked


@contextmanager
def claimed_id(book: Book, given: str | None) -> Iterator[str]:
    """A run that is executed again brings an id that is taken, and gets the next, since a quiz never changes."""
    if given and not QUIZ_ID.fullmatch(given):
        raise InputError(f"quiz_id {given[:40]!r}: not an id such as q3. Leave it out for a new quiz.")
    if given and not storage.children(quiz_folder(book.lake, book.id, given)):
        yield given
        return
    with book.lake.lock(_lock_name(book.id.course)):
        yield next_quiz_id(book.lake, book.id.course)


def _check_ready(book: Book, writer: Mapping[str, str]) -> None:
    if plan_phase(book, READING) or plan_phase(book, INDEXING):
        raise InputError(f"{book.id} is not read and indexed as it now stands. Run `qacgen run --book {book.id}`.")
    require_usable(settings_with(book, writer), book)


def _report(book: Book, asked: Commission, launch_id: str, reporter: Reporter) -> None:
    wanted = sum(order.want.count for order in asked.of(book.id.book))
    reporter.progress(f"{book.id}: writing the quiz", Tally(book, launch_id, Stage.QUIZ, None).read(), wanted)


def _lock_name(course: str) -> str:
    return f"quiz/{course}"

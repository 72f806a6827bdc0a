"""Adds sources to a home, and brings them up to date."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from qacgen.api.dataset import Dataset, PathLike, load, settings_at
from qacgen.progress_display import ProgressDisplay
from qacgen_assets.automation.batch import Batch
from qacgen_assets.automation.book_selection import books_named
from qacgen_assets.automation.order import Order
from qacgen_assets.choices import with_caps
from qacgen_resources.errors import BudgetExceeded, InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId


def run(
    file: PathLike | None = None,
    *,
    sample: bool = False,
    book: str | None = None,
    course: str | None = None,
    kind: Literal["book", "notes"] | None = None,
    chapters: str | int | Sequence[str | int] | None = None,
    per_chapter: int | None = None,
    questions: int | None = None,
    model: str | None = None,
    base_url: str | None = None,
    profile: Literal["lean", "thorough"] | None = None,
    parser: Literal["native", "marker"] | None = None,
    formats: str | Sequence[str] | None = None,
    weight_by: Literal["exams", "size"] | None = None,
    like: PathLike | None = None,
    max_cost: float | None = None,
    max_calls: int | None = None,
    home: PathLike | None = None,
    config: PathLike | None = None,
) -> Dataset:
    """Adds one book, or brings one up to date, as `qacgen run` does. Progress goes to stderr.

    Raises InputError for bad input, BudgetExceeded at a cap, and QacgenError if the run fails. Finished work is kept.
    """
    for name, count in (("per_chapter", per_chapter), ("questions", questions)):
        if count is not None and not (isinstance(count, int) and count >= 1):
            raise InputError(f"{name}={count!r}: expected a whole number from 1 up.")
    if kind not in (None, "book", "notes"):
        raise InputError(f"kind={kind!r}: `run` takes a book or notes. Add a paper or a syllabus with `qacgen.add`.")
    lake = Lake(with_caps(settings_at(home, config), max_cost, max_calls))
    book_id, edition = _one_source(lake, file, sample, book, course)
    order = Order(
        book_id,
        edition,
        chapters=_listed(chapters),
        per_chapter=per_chapter,
        questions=questions,
        options={"model": model, "base_url": base_url, "profile": profile, "parser": parser},
        formats=_listed(formats),
        kind=kind,
        weight_by=weight_by,
        like=None if like is None else Path(like).expanduser(),
    )
    _launch(lake, order)
    return load(book_id.partition, home=home, config=config)


def add(
    file: PathLike,
    *,
    book: str | None = None,
    course: str | None = None,
    kind: Literal["book", "notes", "syllabus", "paper"] | None = None,
    year: int | None = None,
    examiner: str | None = None,
    parser: Literal["native", "marker"] | None = None,
    home: PathLike | None = None,
    config: PathLike | None = None,
) -> None:
    """Adds a source to a course and writes no items, as `qacgen run --index-only` does. Errors are those of `run`."""
    lake = Lake(settings_at(home, config))
    book_id, edition = _one_source(lake, file, False, book, course)
    options = {"parser": parser}
    _launch(lake, Order(book_id, edition, options=options, kind=kind, year=year, examiner=examiner, index_only=True))


def _one_source(
    lake: Lake, file: PathLike | None, sample: bool, book: str | None, course: str | None
) -> tuple[BookId, Path | None]:
    named = books_named(lake, [] if file is None else [Path(file)], sample=sample, book=book, course=course)
    if len(named) != 1:
        raise InputError(f"`run` takes one book at a time, not {len(named)}. Name a file, or a book with `book=`.")
    return named.popitem()


def _launch(lake: Lake, order: Order) -> None:
    with ProgressDisplay() as display:
        batch = Batch(lake, [order], display)
        batch.launch()
    if batch.failures:
        failure = batch.failure()
        for error in (InputError, BudgetExceeded):
            if failure.exit_status == error.exit_status:
                raise error(str(failure)) from failure
        raise failure


def _listed(values: str | int | Sequence[str | int] | None) -> str | None:
    if values is None:
        return None
    return str(values) if isinstance(values, str | int) else ",".join(map(str, values))

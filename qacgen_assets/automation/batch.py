"""One command's books. A bad one is reported, and does not stop the others."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from qacgen_assets.automation.failures import RunFailed, as_run_failure
from qacgen_assets.automation.launch import Launch, Outcome, check_endpoints, unused_key_hint
from qacgen_assets.automation.order import Order, Quote, quote
from qacgen_assets.automation.progress import Reporter
from qacgen_resources.errors import InputError, QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import kind_called
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId, checked_name, name_from
from qacgen_resources.llm.usage import Usage
from qacgen_resources.shipped_files import shipped

SAMPLE = "data_lake/raw/default/sample.pdf"


def books_named(
    lake: Lake, files: Sequence[Path], *, sample: bool, book: str | None, course: str | None
) -> dict[BookId, Path | None]:
    """The books that a command means, each with the file of its new edition, if it has one."""
    files = list(dict.fromkeys([*(file.expanduser() for file in files), *([shipped(SAMPLE)] if sample else [])]))
    course = None if course is None else checked_name(course, "--course")
    if not files and book is not None:
        return {lake.find_book(book, course): None}
    if not files:
        if not any(course in (None, known.course) for known in lake.books()):
            place = f"{lake.raw / course}" if course else f"{lake.raw}"
            raise InputError(f"No books in {place}. Name a file, or try `qacgen run --sample`.")
        return {book_id: None for book_id in lake.raw_files() if course in (None, book_id.course)}
    if book is not None and len(files) > 1:
        raise InputError(f"--book names one book, but {len(files)} files are given. Add them one at a time.")
    named: dict[BookId, Path | None] = {}
    for file in files:
        name = name_from(file.stem) if book is None else checked_name(book, "--book")
        book_id = BookId(course or _course_of(lake, file), name)
        if book_id in named:
            raise InputError(
                f"{named[book_id]} and {file} would both be the book {name}. Add each with its own --book."
            )
        named[book_id] = file
    return named


def _course_of(lake: Lake, file: Path) -> str:
    """A file that already lies in a course's folder stays in that course."""
    folder = file.absolute().parent.resolve()
    if str(folder.parent.parent) == str(lake.raw) and kind_called(folder.name):
        folder = folder.parent
    return name_from(folder.name) if str(folder.parent) == str(lake.raw) else DEFAULT_COURSE


class Batch:
    """Making one checks the orders and reports their estimates; only `launch` writes."""

    def __init__(self, lake: Lake, orders: Sequence[Order], reporter: Reporter) -> None:
        self._lake = lake
        self._reporter = reporter
        self._started = time.monotonic()
        self.quotes: list[Quote] = []
        self.outcomes: list[Outcome] = []
        self.failures: dict[BookId, RunFailed] = {}
        self.usage = Usage()
        for order in orders:
            try:
                self.quotes.append(quoted := quote(lake, order))
            except (QacgenError, OSError) as error:
                self.failures[order.book_id] = as_run_failure(error)
                continue
            for note in (*quoted.notes, quoted.describe()):
                reporter.note(note)
        self._is_one_book = len(orders) == 1
        if hint := unused_key_hint(self.quotes):
            reporter.note(hint)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def launch(self, *, retire_removed: bool = False, course: str | None = None) -> None:
        launch = Launch(self._lake, self._reporter)
        gone = set(self._lake.books()) - set(self._lake.raw_files()) if retire_removed else set()
        removed = sorted(book_id for book_id in gone if course in (None, book_id.course))
        for quoted in self._ingested(launch, self._with_reachable_endpoints(), removed):
            self.outcomes.append(outcome := launch.update(quoted))
            self.usage = launch.usage
            if outcome.failure:
                self.failures[quoted.book.id] = outcome.failure
                if outcome.failure.ends_launch:
                    return
        for book_id in () if any(failure.ends_launch for failure in self.failures.values()) else removed:
            launch.retire(book_id)

    def failure(self) -> RunFailed:
        """All failures as one, with the highest exit status."""
        if self._is_one_book:
            return next(iter(self.failures.values()))
        message = "\n".join(f"{book}: {failure}" for book, failure in self.failures.items())
        combined = RunFailed(message, max(failure.exit_status for failure in self.failures.values()))
        combined.__cause__ = ExceptionGroup("books that failed", list(self.failures.values()))
        return combined

    def _ingested(self, launch: Launch, quotes: list[Quote], removed: list[BookId]) -> Iterator[Quote]:
        """Several changes become one corpus version, before any book gets items. `update` sees to a single one."""
        if len(quotes) + len(removed) < 2:
            yield from quotes
            return
        orders, failures = launch.ingest_together(quotes, removed)
        self.failures |= failures
        earlier = {quoted.book.id: quoted for quoted in quotes}
        for order in orders:
            yield replace(earlier[order.book_id], order=order)

    def _with_reachable_endpoints(self) -> list[Quote]:
        verdicts: dict[object, RunFailed | None] = {}
        for quoted in (quoted for quoted in self.quotes if quoted.estimate.items):
            models = quoted.book.settings.agents.models
            if models not in verdicts:
                try:
                    verdicts[models] = None
                    check_endpoints(quoted)
                except QacgenError as error:
                    verdicts[models] = as_run_failure(error)
            if failure := verdicts[models]:
                self.failures[quoted.book.id] = failure
        return [quoted for quoted in self.quotes if quoted.book.id not in self.failures]

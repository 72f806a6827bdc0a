"""One command's books. A bad one is reported, and does not stop the others."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.automation.failures import RunFailed, as_run_failure
from qacgen_assets.automation.launch import Launch, Outcome
from qacgen_assets.automation.order import Order, Quote, quote
from qacgen_assets.automation.progress import Reporter
from qacgen_assets.book import Book
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.llm.usage import Usage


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
        if hint := _unused_key_hint(self.quotes):
            reporter.note(hint)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def launch(self, *, retire_removed: bool = False, course: str | None = None) -> None:
        launch = Launch(self._lake, self._reporter)
        gone = set(self._lake.books()) - set(self._lake.raw_files()) if retire_removed else set()
        removed = sorted(
            each for each in gone if course in (None, each.course) and not Book(self._lake, each).raw_fault
        )
        for quoted in self._ingested(launch, self._with_reachable_endpoints(), removed):
            self.outcomes.append(outcome := launch.update(quoted))
            self.usage = launch.usage
            if outcome.failure:
                self.failures[quoted.book.id] = outcome.failure
                if outcome.failure.ends_launch:
                    return
        if not any(failure.ends_launch for failure in self.failures.values()):
            for book_id in removed:
                launch.retire(book_id)

    def failure(self) -> RunFailed:
        """All failures as one, with the highest exit status."""
        if self._is_one_book:
            return next(iter(self.failures.values()))
        message = "\n".join(f"{book}: {failure}" for book, failure in self.failures.items())
        combined = RunFailed(message, max(failure.exit_status for failure in self.failures.values()))
        combined.__cause__ = ExceptionGroup("books that failed", list(self.failures.values()))
        return combined

    def _ingested(self, launch: Launch, quotes: list[Quote], removed: list[BookId]) -> list[Quote]:
        """Several changes become one corpus version, before any book gets items. `update` sees to a single one."""
        if len(quotes) + len(removed) < 2:
            return quotes
        orders, failures = launch.ingest_together(quotes, removed)
        self.failures |= failures
        earlier = {quoted.book.id: quoted for quoted in quotes}
        return [replace(earlier[order.book_id], order=order) for order in orders]

    def _with_reachable_endpoints(self) -> list[Quote]:
        verdicts: dict[object, RunFailed | None] = {}
        for quoted in (quoted for quoted in self.quotes if quoted.estimate.items):
            models = quoted.book.settings.agents.models
            if models not in verdicts:
                try:
                    verdicts[models] = None
                    quoted.check_endpoints()
                except QacgenError as error:
                    verdicts[models] = as_run_failure(error)
            if failure := verdicts[models]:
                self.failures[quoted.book.id] = failure
        return [quoted for quoted in self.quotes if quoted.book.id not in self.failures]


def _unused_key_hint(quotes: Sequence[Quote]) -> str | None:
    embedded = [each for each in quotes if each.estimate.items and each.book.settings.endpoint("generator").is_embedded]
    if embedded and os.environ.get("OPENAI_API_KEY"):
        return "OPENAI_API_KEY is set but not used. Name a model with --model to use it."
    return None

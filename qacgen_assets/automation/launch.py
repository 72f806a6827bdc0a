"""Brings books up to date. The CLI and the job update_book, and so the sensor and the schedule, all come here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from qacgen_assets.automation.course_planner import COURSE_STAGES, course_stale_reasons
from qacgen_assets.automation.failures import RunFailed, as_run_failure
from qacgen_assets.automation.order import Order, Quote, quote
from qacgen_assets.automation.planner import INDEXING, PUBLISHING, READING, WRITING, Work, plan_phase
from qacgen_assets.automation.progress import Reporter, Tally, lock_or_wait
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.embeddings.corpus import is_published, publish_corpus, ready_entry, record_corpus, sweep_departed
from qacgen_assets.embeddings.seal import forget_index
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import new_launch_id, open_ledger
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.rows.courses import CorpusSource
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings.loading import ROLES

if TYPE_CHECKING:
    import dagster as dg

    from qacgen_assets.automation.runner import Runner


@dataclass(frozen=True)
class Outcome:
    book: Book
    """As the launch left it."""
    generated: tuple[str, ...]
    """The keys of the chapters in which new items were judged."""
    is_new_version: bool
    failure: RunFailed | None

    @property
    def has_dataset(self) -> bool:
        return not self.failure and self.book.gets_items


def update_lock(book_id: BookId) -> str:
    return f"update/{book_id.partition}"


class Launch:
    """Any number of Dagster runs under one budget. With nothing to do, it does not even import Dagster."""

    def __init__(
        self, lake: Lake, reporter: Reporter, launch_id: str | None = None, instance: "dg.DagsterInstance | None" = None
    ) -> None:
        """Its runs go to `instance`, or else to the home's own."""
        self._instance = instance
        self.lake = lake
        self.id = launch_id or new_launch_id()
        self._reporter = reporter
        self._tried: set[tuple[str, int | None, Stage]] = set()

    @property
    def usage(self) -> Usage:
        return open_ledger(self.lake.settings, self.id).total()

    @cached_property
    def _runner(self) -> "Runner":
        from qacgen_assets.automation.runner import Runner

        return Runner(self.lake, self.id, self._instance)

    def ingest_together(
        self, quotes: Sequence[Quote], removed: Sequence[BookId]
    ) -> tuple[list[Order], dict[BookId, RunFailed]]:
        """Reads and indexes these sources, and shows readers all of it at once, with the removals.

        Gives what is left of each order, for `update`. After a failure that ends the launch, nothing is published.
        """
        ready: dict[BookId, CorpusSource] = {}
        orders, failures = list[Order](), dict[BookId, RunFailed]()
        for quoted in quotes:
            try:
                with self._alone_on(quoted.book.id):
                    ready |= self._ingest(quoted if quoted.still_holds() else quote(self.lake, quoted.order))
                orders.append(replace(quoted.order, file=None))
            except (QacgenError, OSError) as error:
                failures[quoted.book.id] = failure = as_run_failure(error)
                if failure.ends_launch:
                    return [], failures
        for course in sorted({book_id.course for book_id in (*ready, *removed)}):
            entries = {book_id.book: entry for book_id, entry in ready.items() if book_id.course == course}
            publish_corpus(self.lake, course, entries, [each.book for each in removed if each.course == course])
        return orders, failures

    def update(self, quoted: Quote) -> Outcome:
        book, verdicts, failure = quoted.book, dict[str, Receipt | None](), None
        before = book.versions.next_name()
        try:
            with self._alone_on(book.id):
                before = book.versions.next_name()
                quoted = quoted if quoted.still_holds() else quote(self.lake, quoted.order, quoted)
                for entry in self._ingest(quoted).values():
                    publish_corpus(self.lake, book.id.course, {book.id.book: entry})
                self.update_course(book.id.course)
                quoted = self._weighted(quoted) if quoted.weighting else quoted
                book = book.reopened()
                verdicts = {key: book.receipt(Stage.JUDGED, key) for key in book.counts}
                self._run_phase(book, WRITING, quoted)
                self._run_phase(book.reopened(), PUBLISHING, quoted)
        except (QacgenError, OSError) as error:
            failure = as_run_failure(error)
        book = book.reopened()
        return Outcome(book, _newly_judged(book, verdicts), book.versions.next_name() != before, failure)

    def update_course(self, name: str) -> None:
        """Makes the course's stale assets. The books do without one that fails, and `status` shows it as stale."""
        sweep_departed(self.lake, name)
        for stage in COURSE_STAGES:
            course = Course(self.lake, name)
            # Planning reads every source, so it is done once for a corpus version, not once for each book.
            if (key := (name, course.corpus.number if course.corpus else None, stage)) in self._tried:
                continue
            self._tried.add(key)
            if reasons := course_stale_reasons(course, stage):
                self._make(course, Work((stage,), None, reasons))

    def materialize(
        self, book: Book, stage: Stage, config: Mapping[str, Any], on_tick: Callable[[], None] = lambda: None
    ) -> Book:
        """Makes an asset that the planner leaves alone, and gives the book as that left it. Raises RunFailed."""
        work = Work((stage,), None, ("asked for",))
        self._runner.run_all(book, [work], 1, lambda _: on_tick(), {stage: config})
        return book.reopened()

    def retire(self, book_id: BookId) -> None:
        """For a book whose file has left `raw/`: out of the corpus and the partitions. Its versions and items stay."""
        with self._alone_on(book_id):
            book = Book(self.lake, book_id)
            if not (self.lake.raw_file(book_id) or book.raw_fault) and book.receipt(Stage.RAW):
                from qacgen_assets.partitions import sync_partitions

                publish_corpus(self.lake, book_id.course, {}, [book_id.book])
                forget_index(book)
                sync_partitions(self._runner.instance, book, [])
                self._runner.instance.delete_dynamic_partition("books", book_id.partition)
                book.forget(Stage.RAW)
                self._reporter.note(f"{book_id}: its file has left raw/, so it is retired. Its versions stay.")
        self.update_course(book_id.course)

    def _ingest(self, quoted: Quote) -> dict[BookId, CorpusSource]:
        """Under the book's lock. Gives its entry for the next corpus version, unless readers have that already."""
        book = quoted.book
        self.lake.create()
        record_corpus(self.lake, book.id.course)
        quoted.accept()
        self._run_phase(book.reopened(), READING, quoted)
        # Indexing twice, since a chapter that finds the index unusable empties it for all.
        if self._run_phase(book.reopened(), INDEXING, quoted):
            self._run_phase(book.reopened(), INDEXING, quoted)
        book = book.reopened()
        entry = None if is_published(book, Course(self.lake, book.id.course)) else ready_entry(book)
        return {book.id: entry} if entry else {}

    def _weighted(self, quoted: Quote) -> Quote:
        """Weights come from the corpus version that the ingest has led to."""
        weighted = quote(self.lake, replace(quoted.order, file=None), replace(quoted, reading=None))
        if weighted.weights is None:
            raise QacgenError(f"{quoted.book.id}: its items cannot be weighted while {Stage.TOPICS} is stale.")
        for note in weighted.notes:
            self._reporter.note(note)
        weighted.accept()
        return weighted

    def _make(self, course: Course, work: Work) -> None:
        task = f"{course.name}: {work.stages[0].replace('_', ' ')}"
        try:
            self._runner.run_all(course, [work], 1, lambda finished: self._reporter.progress(task, len(finished), 1))
        except RunFailed as failure:
            if failure.ends_launch:
                raise
            self._reporter.note(f"{task} could not be made. {failure}")

    def _alone_on(self, book_id: BookId) -> AbstractContextManager[None]:
        waiting = f"{book_id}: waiting for another run on this book."
        return lock_or_wait(self.lake, update_lock(book_id), self._reporter, waiting)

    def _run_phase(self, book: Book, phase: tuple[Stage, ...], quoted: Quote) -> bool:
        """Whether there was anything to do."""
        works = plan_phase(book, phase)
        if not works:
            return False
        own_model = any(book.settings.endpoint(role).is_own_model for role in ROLES)
        # Each worker has an embedded model of its own.
        overlaps = phase == WRITING and (not own_model or book.settings.orchestrator.distributed.workers)
        at_once = book.settings.orchestrator.parallel_chapters if overlaps else 1
        task, stage, sizes = self._measure(book, phase, works, quoted)

        def on_tick(finished: list[Work]) -> None:
            done = sum(
                size if work in finished else min(Tally(book, self.id, stage, work.chapter_key).read(), size)
                for work, size in sizes.items()
            )
            self._reporter.progress(f"{book.id}: {task}", done, sum(sizes.values()))

        try:
            self._runner.run_all(book, works, at_once, on_tick)
        except RunFailed as failure:
            if failure.step != Stage.EVALUATION:
                raise
            self._reporter.note(f"{book.id}: the dataset is published, but its baselines were not scored. {failure}")
        return True

    def _measure(
        self, book: Book, phase: tuple[Stage, ...], works: Sequence[Work], quoted: Quote
    ) -> tuple[str, Stage, dict[Work, int]]:
        """The phase's name, the stage that counts its progress, and each run's share of it."""
        to_write = quoted.estimate.to_write
        if phase == WRITING and to_write:
            return "writing items", Stage.JUDGED, {work: to_write.get(work.chapter_key or "", 0) for work in works}
        if phase == PUBLISHING:
            return "negatives and export", Stage.NEGATIVES, dict.fromkeys(works, quoted.estimate.items + 1)
        task = {INDEXING: "indexing chapters", WRITING: "rechecking chapters"}.get(phase, "storing the book")
        return task, phase[-1], dict.fromkeys(works, 1)


def _newly_judged(book: Book, earlier: Mapping[str, Receipt | None]) -> tuple[str, ...]:
    receipts = {key: book.receipt(Stage.JUDGED, key) for key in earlier}
    return tuple(key for key, now in receipts.items() if now and now != earlier[key] and now.counts["newly_judged"])

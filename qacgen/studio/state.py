"""What the studio holds between requests. Nothing here is lost with it, but files that were never run."""

import shutil
import tempfile
import threading
import uuid
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from qacgen.studio.dagster_ui import DagsterUi
from qacgen.studio.pdf_pages import PdfPages
from qacgen.studio.plain_requests import PlainRequests
from qacgen.studio.queue import Queue
from qacgen.studio.runs import Run
from qacgen.studio.summary import summary_of
from qacgen.studio.tasks import RetireSource, Task, UpdateBook, UpdateCourse
from qacgen_assets.automation.order import Order, Quote, quote
from qacgen_assets.book import Book
from qacgen_assets.lineage.holdings import Holdings
from qacgen_assets.raw_pdf.intake import take_from_raw
from qacgen_assets.reviews.desk import Desk
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.versions import Version
from qacgen_resources.llm.address import OPENAI_URL
from qacgen_resources.settings import Settings, load_settings

T = TypeVar("T")
_REMEMBERED = 64
_UPLOADS_KEPT = 8


class Studio:
    def __init__(self, settings: Settings, reviewer: str | None = None, dagster_url: str | None = None) -> None:
        self.lake = Lake(settings)
        self.reviewer = reviewer
        self.dagster = DagsterUi(settings, dagster_url)
        self.uploads: dict[str, Quote] = {}
        """Files that have been read, and wait outside the home until their run starts."""
        self.runs: dict[BookId, Run[UpdateBook]] = {}
        self.course_runs: dict[str, Run[UpdateCourse]] = {}
        self.requests = PlainRequests(settings)
        self.holdings = Holdings()
        self._queues: dict[BookId, Queue] = {}
        self._opening: dict[BookId, threading.Lock] = defaultdict(threading.Lock)
        self._pdfs: dict[str, PdfPages] = {}
        self._worked_out: dict[Hashable, object] = {}
        self._lock = threading.Lock()
        self._loader = ThreadPoolExecutor(1)
        self._turns = ThreadPoolExecutor(1)
        self._cleanup = ExitStack()
        self._folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="qacgen-studio-")))

    def lake_now(self) -> Lake:
        """With the config files as they are now, which is how a run will find them."""
        return Lake(load_settings(self.lake.settings.home, self.lake.settings.config_dir))

    def books(self) -> list[BookId]:
        """Those of the home, and those on their way into it."""
        return sorted({*self.lake.books(), *(book_id for book_id, run in list(self.runs.items()) if run.is_running)})

    def courses(self) -> set[str]:
        return {book_id.course for book_id in self.books()}

    def read(self, key: str, order: Order) -> Quote:
        """Adds to `uploads`, and writes nothing to the home. Without a file, the one in raw/ is read."""
        # The model is chosen afterwards, so a language that the embedded one can't write must not be refused yet.
        # Nothing is sent. The address keeps the configured one out, which may hold a key and could not be remembered.
        order = replace(order, chapters="all", options={"model": "undecided", "base_url": OPENAI_URL})
        quoted = quote(self.lake_now(), order, self.uploads.get(key))
        with self._lock:
            self.uploads[key] = quoted
            in_use = [run.task.order.file for run in self.runs.values() if run.is_running]
            for old, upload in list(self.uploads.items())[:-_UPLOADS_KEPT]:
                if upload.order.file not in in_use and self.uploads.pop(old).order.file:
                    shutil.rmtree(self._folder / old, ignore_errors=True)  # Gone already if its run was refused.
        return quoted

    def queue(self, book_id: BookId) -> Queue:
        with self._opening[book_id]:
            if book_id not in self._queues or not self._queues[book_id].desk.is_current():
                self._queues[book_id] = Queue(Desk(Book(self.lake, book_id)))
            return self._queues[book_id]

    def summary(self, version: Version) -> dict[str, Any]:
        return self.once(("summary", version.folder), lambda: summary_of(version))

    def prepare(self, book_id: BookId) -> None:
        """Loads a book in the background, which takes seconds for a large one. Its pages report what goes wrong."""

        def load() -> None:
            if (book := Book(self.lake, book_id)).outline and book.latest_version:
                self.queue(book_id)
                self.summary(book.latest_version)

        with suppress(RuntimeError):  # A run that ends because the studio does.
            self._loader.submit(load)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For what is worked out from published versions, which never change. The key must name the course."""
        if (found := self._worked_out.get(key)) is None:
            found = work()
            self._worked_out = dict([*self._worked_out.items(), (key, found)][-_REMEMBERED:])
        return cast(T, found)

    def pdf(self, book: Book) -> PdfPages | None:
        """None for any other kind of source, and for one that is lost."""
        source = book.source
        if source is None or not source.stored_as.endswith(".pdf") or not (self.lake.root / source.stored_as).exists():
            return None
        with self._lock:
            if source.sha256 not in self._pdfs:
                path = self._cleanup.enter_context(storage.local_copy(self.lake.root / source.stored_as))
                self._pdfs[source.sha256] = PdfPages(path, book.settings.orchestrator.reading)
            return self._pdfs[source.sha256]

    def upload_folder(self) -> Path:
        """A new one, whose name is the upload's id."""
        folder = self._folder / uuid.uuid4().hex
        folder.mkdir()
        return folder

    def start(self, order: Order, max_cost_usd: float | None = None, *, in_turn: bool = False) -> None:
        """Runs `in_turn` wait for each other, so that a pile of papers starts no pile of processes."""
        with self._lock:
            if (run := self.runs.get(order.book_id)) and run.is_running:
                raise InputError("This book is being updated already. Wait for that run, or stop it.")
            on_end, lane = partial(self.prepare, order.book_id), self._turns if in_turn else None
            self.runs[order.book_id] = Run(self.lake.settings, UpdateBook(order), max_cost_usd, on_end, lane)

    def update_course(self, course: str) -> None:
        with self._lock:
            if not ((run := self.course_runs.get(course)) and run.is_running):
                self.course_runs[course] = Run(self.lake.settings, UpdateCourse(course), lane=self._turns)

    def remove(self, book: Book) -> None:
        with self._lock:
            if (run := self.runs.get(book.id)) and run.is_running:
                raise InputError("This source is being read. Remove it when that is done.")
            take_from_raw(book)
            self.runs.pop(book.id, None)
            retiring = RetireSource(book.id.course, book.id.book)
            self.course_runs[book.id.course] = Run(self.lake.settings, retiring, lane=self._turns)

    def course_run(self, course: str) -> dict[str, Any] | None:
        """The state of a run that is making the course's topics and graph, or else of the last that tried to."""
        runs: list[Run[Task]] = [run for at, run in list(self.runs.items()) if at.course == course and run.is_running]
        run = next(iter(runs), self.course_runs.get(course))
        return run.state() if run else None

    def close(self) -> None:
        self._loader.shutdown(cancel_futures=True)
        self._turns.shutdown(wait=False, cancel_futures=True)
        self.requests.close()
        runs: list[Run[Task]] = [*self.runs.values(), *self.course_runs.values()]
        for run in runs:
            run.stop()
        self.dagster.close()
        self._cleanup.close()

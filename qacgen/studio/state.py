"""What the studio holds between requests. Nothing here is lost with it, but files that were never run."""

import tempfile
import threading
import uuid
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar, cast

from qacgen.studio.dagster_ui import DagsterUi
from qacgen.studio.pdf_pages import PdfPages
from qacgen.studio.queue import Queue
from qacgen.studio.runs import Run
from qacgen_assets.automation.order import Order, Quote, quote
from qacgen_assets.book import Book
from qacgen_assets.reviews.desk import Desk
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.settings import Settings, load_settings

T = TypeVar("T")
_REMEMBERED = 16


class Studio:
    def __init__(self, settings: Settings, reviewer: str | None = None, dagster_url: str | None = None) -> None:
        self.lake = Lake(settings)
        self.reviewer = reviewer
        self.dagster = DagsterUi(settings, dagster_url)
        self.uploads: dict[str, Quote] = {}
        """Files that have been read, and wait outside the home until their run starts."""
        self.runs: dict[BookId, Run] = {}
        self._queues: dict[BookId, Queue] = {}
        self._opening: dict[BookId, threading.Lock] = defaultdict(threading.Lock)
        self._pdfs: dict[str, PdfPages] = {}
        self._worked_out: dict[Hashable, object] = {}
        self._lock = threading.Lock()
        self._cleanup = ExitStack()
        self._folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="qacgen-studio-")))

    def lake_now(self) -> Lake:
        """With the config files as they are now, which is how a run will find them."""
        return Lake(load_settings(self.lake.settings.home, self.lake.settings.config_dir))

    def read(self, book_id: BookId, file: Path | None) -> Quote:
        """Without a file, the one in raw/. It writes nothing."""
        # The model is chosen afterwards, so a language that the embedded one can't write must not be refused yet.
        return quote(self.lake_now(), Order(book_id, file, chapters="all", options={"model": "undecided"}))

    def queue(self, book_id: BookId) -> Queue:
        with self._opening[book_id]:
            if book_id not in self._queues or not self._queues[book_id].desk.is_current():
                self._queues[book_id] = Queue(Desk(Book(self.lake, book_id)))
            return self._queues[book_id]

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For what is worked out from published versions, which never change."""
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

    def start(self, order: Order, max_cost_usd: float | None = None) -> None:
        with self._lock:
            if (run := self.runs.get(order.book_id)) and run.is_running:
                raise InputError("This book is being updated already. Wait for that run, or stop it.")
            self.runs[order.book_id] = Run(self.lake.settings, order, max_cost_usd)

    def close(self) -> None:
        for run in self.runs.values():
            run.stop()
        self.dagster.close()
        self._cleanup.close()

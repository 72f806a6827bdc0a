"""Publishes a course's next corpus version: one file, which names each source's receipts and its table's version.

An ingest only adds files and table versions, so until that file is replaced, readers see nothing of it.
"""

import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.embeddings.seal import empty_index, seal_index
from qacgen_assets.toolkit_for_run import open_index
from qacgen_resources.errors import QacgenError
from qacgen_resources.index.layout import LONGEST_SEARCH
from qacgen_resources.lake.corpus_file import CorpusFile
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.courses import Corpus, CorpusSource


def is_published(book: Book, course: Course) -> bool:
    """Whether readers see the book as the lake holds it."""
    return _is_entry_of(course.entries.get(book.id.book), book)


def record_corpus(lake: Lake, name: str) -> None:
    """Before an ingest: readers of a course without a recorded version would see each chapter arrive."""
    with lake.lock(f"corpus/{name}"):
        course = Course(lake, name)
        if course.corpus is None:
            entries = {book: _as_it_stands(Book(lake, BookId(name, book))) for book in course.entries}
            sources = {book: entry for book, entry in entries.items() if entry}
            CorpusFile(lake, name).write(Corpus(number=int(bool(sources)), published_at=_now(), sources=sources))


def ready_entry(book: Book) -> CorpusSource | None:
    """For a caller that holds the book's update lock. None if the book is not whole."""
    entry = book.corpus_entry()
    if entry is None or not book.is_evidence:
        return entry
    seal_index(book)
    table = open_index(book.lake).read_book(book.id.course, book.id.book)
    return entry.model_copy(update={"table": table.version}) if table else None


def publish_corpus(lake: Lake, name: str, ready: Mapping[str, CorpusSource], removed: Iterable[str] = ()) -> None:
    """All of these changes at once. A book that another launch has changed since is left to that launch."""
    record_corpus(lake, name)
    with lake.lock(f"corpus/{name}"):
        file = CorpusFile(lake, name)
        before = file.read()
        assert before, "it has just been recorded"
        gone = {book for book in removed if not lake.raw_file(BookId(name, book))}
        sources = {book: entry for book, entry in before.sources.items() if book not in gone}
        sources |= {book: entry for book, entry in ready.items() if _is_entry_of(entry, Book(lake, BookId(name, book)))}
        if sources == before.sources:
            return
        departed = before.departed | {book: time.time() for book, entry in before.sources.items() if entry.table}
        departed = {book: left for book, left in departed.items() if not (book in sources and sources[book].table)}
        file.write(Corpus(number=before.number + 1, published_at=_now(), sources=sources, departed=departed))


def sweep_departed(lake: Lake, name: str) -> None:
    """Deletes the tables of books that have left the corpus, once no search can still be reading them."""
    with lake.lock(f"corpus/{name}"):
        file = CorpusFile(lake, name)
        if (corpus := file.read()) is None:
            return
        departed = dict(corpus.departed)
        for book in (Book(lake, BookId(name, each)) for each in corpus.departed):
            is_coming_back = lake.raw_file(book.id) and book.is_evidence
            if not is_coming_back and time.time() - departed[book.id.book] >= LONGEST_SEARCH.total_seconds():
                empty_index(book, open_index(lake))
                del departed[book.id.book]
        if departed != corpus.departed:
            file.write(corpus.model_copy(update={"departed": departed}))


def _is_entry_of(entry: CorpusSource | None, book: Book) -> bool:
    return entry is not None and entry.model_copy(update={"table": None}) == book.corpus_entry()


def _as_it_stands(book: Book) -> CorpusSource | None:
    try:
        return ready_entry(book)
    except QacgenError:
        return None  # a damaged index, which the book's own launch reports and rebuilds


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")

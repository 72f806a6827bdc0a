"""A record of the finished index's files, by which the planner notices damage without opening LanceDB."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from upath import UPath

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import open_index
from qacgen_resources.index.layout import book_folder
from qacgen_resources.lake import storage
from qacgen_resources.lake.corpus_file import CorpusFile, tables_of
from qacgen_resources.lake.home import Damaged

if TYPE_CHECKING:
    from qacgen_resources.index.store import Index


def index_is_damaged(book: Book) -> bool:
    seal, folder = _read_seal(book), _index_folder(book)
    if seal is None:
        return any(book.receipt(Stage.EMBEDDINGS, key) for key in book.chapter_keys) and not folder.exists()
    return any(storage.sha256_of(folder / name) != sha256 for name, sha256 in seal["files"].items())


@contextmanager
def changing_index(book: Book) -> Iterator["Index"]:
    """Breaks the seal. A damaged index is emptied first, which makes every chapter's embeddings stale."""
    from qacgen_resources.index.database import DamagedIndex

    index = open_index(book.lake)
    with book.lake.lock(f"seal/{book.id.partition}"):
        if index_is_damaged(book.reopened()):
            empty_index(book, index)
        storage.remove(_seal_path(book))
        try:
            yield index
        except DamagedIndex as error:
            empty_index(book, index)
            raise Damaged(f"{book.id}: its index was damaged and has been emptied. Run again to rebuild it.") from error


def seal_index(book: Book) -> None:
    """Drops chapters that the book has lost, and makes full-text search current. Cheap if nothing has changed."""
    if (_read_seal(book) or {}).get("chapters") == book.chapter_keys:
        return
    with changing_index(book) as index:
        book.forget(Stage.EMBEDDINGS, but=book.chapter_keys)
        index.keep_chapters(book.id.course, book.id.book, book.chapter_keys)
        published = (tables_of(CorpusFile(book.lake, book.id.course).read()) or {}).get(book.id.book)
        index.finish_book(book.id.course, book.id.book, published.number if published else 0)
        folder = _index_folder(book)
        names = [path.removeprefix(f"{folder.path}/") for path in folder.fs.find(folder.path)]
        seal = {"chapters": book.chapter_keys, "files": {name: storage.sha256_of(folder / name) for name in names}}
        storage.publish(_seal_path(book), json.dumps(seal).encode())


def forget_index(book: Book) -> None:
    """Makes every chapter's embeddings stale, and leaves the table to its readers."""
    book.forget(Stage.EMBEDDINGS)
    storage.remove(_seal_path(book))


def empty_index(book: Book, index: "Index") -> None:
    forget_index(book)
    index.remove_book(book.id.course, book.id.book)


def _index_folder(book: Book) -> UPath:
    return book.lake.index / book_folder(book.id.course, book.id.book)


def _seal_path(book: Book) -> UPath:
    return book.folder / "index_seal.json"


def _read_seal(book: Book) -> dict[str, Any] | None:
    try:
        seal = json.loads(_seal_path(book).read_bytes())
        return {"chapters": seal["chapters"], "files": dict(seal["files"])}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None

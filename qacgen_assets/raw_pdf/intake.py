"""Takes a book's file into the lake."""

import tempfile
from pathlib import Path

from upath import UPath

from qacgen_assets.book import Book
from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.rows.books import Source


def file_name(path: Path | UPath) -> str:
    """A name's bytes need not be UTF-8, but the lake's JSON must be."""
    return encodable(path.name)


def checked_sha256(book: Book, file: Path | UPath) -> str:
    """Raises InputError unless the file is a book within the limits. The current edition is not opened again."""
    from qacgen_resources.readers import check_source

    same_size = book.source and file.is_file() and file.stat().st_size == book.source.size
    if book.source and same_size and storage.sha256_of(file) == book.source.sha256:
        return book.source.sha256
    with storage.local_copy(file) as path:
        check_source(path, book.settings.orchestrator.reading)
        return storage.sha256_of(path) or ""


def place_in_raw(book: Book, file: Path, sha256: str) -> None:
    """Makes the file the book's current edition."""
    from qacgen_resources.readers import SOURCE_SUFFIXES

    current = book.lake.raw_files().get(book.id)
    if current and storage.sha256_of(current) == sha256:
        return
    # Readers go by content, but raw/ is watched by suffix.
    suffix = file.suffix.lower() if file.suffix.lower() in SOURCE_SUFFIXES else ".txt"
    target = book.lake.raw / book.id.course / f"{book.id.book}{suffix}"
    with file.open("rb") as content:
        if content.read(5) == b"%PDF-":
            target = target.with_suffix(".pdf")
        content.seek(0)
        storage.publish(target, content)
    if current and current != target and book.source and storage.sha256_of(current) == book.source.sha256:
        # The last edition is safe in sources/, and left here it would be the book again once the new file is removed.
        storage.remove(current)


def store_source(book: Book) -> Source:
    """Copies the book's file from `raw/` to its lasting place. It is hashed as copied, in case it is still changing."""
    from qacgen_resources.readers import check_source

    file = book.lake.raw_files().get(book.id)
    if file is None:
        raise InputError(f"{book.id}: no file in {book.lake.raw / book.id.course}. Put the book there.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / file.name
        file.fs.get_file(file.path, str(copy))
        try:
            check_source(copy, book.settings.orchestrator.reading)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), str(file))) from error
        sha256 = storage.sha256_of(copy) or ""
        stored = book.lake.root / "sources" / f"{sha256}{file.suffix.lower()}"
        if storage.sha256_of(stored) != sha256:
            with copy.open("rb") as content:
                storage.publish(stored, content)
        name = book.request.file_names.get(sha256, file_name(file))
        return Source(file=name, sha256=sha256, size=copy.stat().st_size, stored_as=book.lake.relative(stored))

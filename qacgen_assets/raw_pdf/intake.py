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


def check_one_source(book: Book, file: Path | None = None, sha256: str = "") -> None:
    """Files that differ in more than their suffix may be two sources. `file` is about to be placed in `raw/`."""
    held = book.lake.raw_editions(book.id).get(book.id, [])
    places: dict[UPath, Path | UPath] = {path.with_suffix(""): path for path in held}
    if file and len(places) == 1 and not _is_current(book, sha256):
        superseded = _superseded(book)
        places = {path.with_suffix(""): path for path in held if path != superseded}
        places[_target(book, file).with_suffix("")] = file
    if len(places) > 1:
        names = " and ".join(map(str, places.values()))
        raise InputError(f"{names} would both be the book {book.id}. Rename or remove one.")


def replacement_notes(book: Book, file: Path, sha256: str) -> list[str]:
    """Says what `place_in_raw` will set aside."""
    target = _target(book, file)
    if _is_current(book, sha256) or not (kept := _place_to_keep(book, target, sha256)):
        return []
    return [f"{book.id}: this replaces {target}, whose content was never read in. A run keeps it as {kept}."]


def place_in_raw(book: Book, file: Path, sha256: str) -> None:
    """Makes the file the book's current edition."""
    if _is_current(book, sha256):
        return
    target, superseded = _target(book, file), _superseded(book)
    _keep(book, target, sha256)
    with file.open("rb") as content:
        storage.publish(target, content)
    # On a disk that ignores case, or how accents are composed, two names may be one file.
    if superseded and superseded != target and storage.sha256_of(superseded) != sha256:
        # The last edition is safe in sources/, and left here it would be the book again once the new file is removed.
        storage.remove(superseded)


def take_from_raw(book: Book) -> None:
    """Their content stays in `sources/`."""
    for file in book.lake.raw_editions(book.id).get(book.id, ()):
        _keep(book, file, "")
        storage.remove(file)


def store_source(book: Book) -> Source:
    """Copies the book's file from `raw/` to its lasting place. It is hashed as copied, in case it is still changing."""
    from qacgen_resources.readers import check_source

    file = book.lake.raw_file(book.id)
    if file is None:
        raise InputError(f"{book.id}: no file in {book.lake.raw / book.id.course}. Put the book there.")
    check_one_source(book)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / file.name
        file.fs.get_file(file.path, str(copy))
        try:
            check_source(copy, book.settings.orchestrator.reading)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), str(file))) from error
        sha256 = storage.sha256_of(copy) or ""
        stored = _stored(book, sha256, file)
        if storage.sha256_of(stored) != sha256:
            with copy.open("rb") as content:
                storage.publish(stored, content)
        name = book.request.file_names.get(sha256, file_name(file))
        return Source(file=name, sha256=sha256, size=copy.stat().st_size, stored_as=book.lake.relative(stored))


def _is_current(book: Book, sha256: str) -> bool:
    current = book.lake.raw_file(book.id)
    return current is not None and storage.sha256_of(current) == sha256


def _superseded(book: Book) -> UPath | None:
    """The book's file in `raw/`, if it is the edition that the lake holds."""
    current = book.lake.raw_file(book.id)
    return current if current and book.source and storage.sha256_of(current) == book.source.sha256 else None


def _target(book: Book, file: Path) -> UPath:
    from qacgen_resources.readers import SOURCE_SUFFIXES

    # Readers go by content, but raw/ is watched by suffix.
    suffix = file.suffix.lower() if file.suffix.lower() in SOURCE_SUFFIXES else ".txt"
    with file.open("rb") as content:
        suffix = ".pdf" if content.read(5) == b"%PDF-" else suffix
    return book.lake.raw / book.id.course / f"{book.id.book}{suffix}"


def _keep(book: Book, file: UPath, new_sha256: str) -> None:
    if kept := _place_to_keep(book, file, new_sha256):
        with file.open("rb") as content:
            storage.publish(kept, content)


def _place_to_keep(book: Book, target: UPath, new_sha256: str) -> UPath | None:
    """None if overwriting the target loses nothing."""
    sha256 = storage.sha256_of(target)
    if sha256 is None or sha256 == new_sha256:
        return None
    stored = _stored(book, sha256, target)
    return None if stored.exists() else stored


def _stored(book: Book, sha256: str, file: UPath) -> UPath:
    return book.lake.root / "sources" / f"{sha256}{file.suffix.lower()}"

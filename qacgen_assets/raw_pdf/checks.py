"""What must hold of a stored file."""

from qacgen_assets.book import Book
from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true
from qacgen_resources.lake.rows.books import Source, StoredFile

CHECKS = (
    Check("within_limits", "The file is neither empty nor over the size limit.", [between("share_of_limit", 1e-15, 1)]),
    Check("stored_intact", "The stored copy has the file's SHA-256.", [is_true("intact")]),
)


def frames(book: Book, source: Source) -> Frames:
    limit = book.settings.orchestrator.reading.max_file_mb * 2**20
    intact = book.lake.is_sound(StoredFile(path=source.stored_as, sha256=source.sha256))
    return {ROWS: frame([{"share_of_limit": source.size / limit, "intact": intact}])}

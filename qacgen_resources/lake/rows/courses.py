"""What the lake records about a course: the corpus version that its readers see."""

from pydantic import Field

from qacgen_resources.lake.kinds import Kind
from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.books import Receipt


class TableVersion(Row):
    """One state of a book's table in the index."""

    table_id: str
    number: int


class CorpusSource(Row):
    """One source, wholly read and, if it is evidence, wholly indexed."""

    kind: Kind
    year: int | None
    examiner: str | None
    receipts: tuple[Receipt, ...]
    """Of its file, blocks, chunks and vectors. The files that they name are never changed."""
    table: TableVersion | None = None


class Corpus(Row):
    """One version of a course. Writing it is what shows an ingest to readers."""

    number: int
    published_at: str
    sources: dict[str, CorpusSource]
    """By book id."""
    departed: dict[str, float] = Field(default_factory=dict)
    """When each book left whose table is still there, for the sake of searches that were under way."""

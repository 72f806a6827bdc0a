"""What every reader returns."""

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.text import Block


class Document(Row):
    """A flat reading of a file. Heading blocks carry their level (0 part, 1 chapter, 2 section...) and number."""

    title: str | None
    language: str | None
    """The language that the file declares or that OCR used. The text has the last word."""
    pages: int | None
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...]

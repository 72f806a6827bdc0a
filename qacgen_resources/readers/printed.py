"""A file's lines as they are printed: no head or number dropped, no paragraph joined. Exam papers are read so."""

from typing import NamedTuple


class Cell(NamedTuple):
    """A stretch of a line without a wide gap."""

    text: str
    left: float
    right: float
    """Both as shares of the width of the page, or of its column. Without pages, a row's cells share it equally."""


class PrintedLine(NamedTuple):
    cells: tuple[Cell, ...]
    indent: float = 0
    """In points, and comparable between the columns of a page."""
    stands_out: bool = False
    """Bold, large, or marked up as a heading."""
    page: int | None = None
    height: float | None = None
    """From 0 at the top of the page to 1 at its foot."""
    recognised: bool = False
    """Read by OCR."""

    @property
    def text(self) -> str:
        return "\t".join(cell.text for cell in self.cells)


class Printed(NamedTuple):
    lines: list[PrintedLine]
    pages: int | None
    warnings: tuple[str, ...]

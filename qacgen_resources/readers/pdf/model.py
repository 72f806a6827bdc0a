"""What the steps of reading a PDF hand to each other. Lengths are points; y grows down the page."""

from dataclasses import dataclass, field
from typing import NamedTuple

from qacgen_resources.lake.rows.text import BlockKind

SOFT_HYPHEN = "\u00ad"
UNKNOWN_GLYPH = "\ufffd"
PLAIN_BULLETS = "•◦▪■●"
"""The commonest, which open a list's item even in the middle of a sentence."""
WIDE_GAP = 0.85
"""In multiples of the type size: more than a space between words, and less than two in a fixed-width font."""


class Font(NamedTuple):
    family: str
    bold: bool = False
    italic: bool = False
    mono: bool = False
    math: bool = False
    stretchy: bool = False
    """Holds big operators and the parts of tall brackets, whose codes say nothing of their meaning."""


class Run(NamedTuple):
    """Characters of one font and size on one baseline."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    after_space: bool


@dataclass(slots=True)
class Piece:
    """A stretch of a line without a wide gap: most often the line, else a table's cell or a page number."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    """Of most of its characters."""
    follows: bool = False
    """Drawn straight after the previous piece, on the same line."""
    all_bold: bool = False
    opens_bold: bool = False
    mono_characters: int = 0
    math_characters: int = 0
    terms: tuple[str, ...] = ()
    unreadable: tuple[tuple[int, int], ...] = ()
    order: int = 0
    """Its place in the order in which the page is drawn."""


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    pieces: list[Piece]
    label: str | None = None
    recognised: bool = False
    """Read by OCR, here or before, so that sizes are estimates and fonts unknown."""
    is_picture: bool = False
    """Has next to no text of its own: a scan, or a full-page figure."""


class Line:
    """The pieces on one baseline of one column, from left to right."""

    __slots__ = ("all_bold", "baseline", "font", "left", "math_share", "mono_share", "pieces", "right", "size", "text")

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        main = pieces[0] if len(pieces) == 1 else max(pieces, key=lambda piece: len(piece.text))
        self.baseline, self.size, self.font = main.baseline, main.size, main.font
        self.text = " ".join([piece.text for piece in pieces])
        self.left, self.right, self.all_bold = main.left, main.right, main.all_bold
        mono, math = main.mono_characters, main.math_characters
        for piece in pieces:
            if piece is not main:
                self.left, self.right = min(self.left, piece.left), max(self.right, piece.right)
                self.all_bold &= piece.all_bold
                mono, math = mono + piece.mono_characters, math + piece.math_characters
        length = len(self.text) - self.text.count(" ") or 1
        self.mono_share, self.math_share = mono / length, math / length

    @property
    def opens_bold(self) -> bool:
        return self.pieces[0].opens_bold


@dataclass(slots=True)
class Column:
    lines: list[Line]
    left: float
    right: float
    aside: bool = False
    """A margin beside the text."""


@dataclass(slots=True, eq=False)
class Paragraph:
    """Lines of one column that belong together."""

    lines: list[Line]
    page: Page
    column: Column
    kind: BlockKind = "prose"
    level: int | None = None
    number: str | None = None
    title: str | None = None
    rows: list[list[str]] = field(default_factory=list)
    """Of a table."""
    legible: bool = True
    ends_caption: bool = False
    """It goes on from the caption above, and has no label of its own."""

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines]).replace(SOFT_HYPHEN + " ", "")

    @property
    def size(self) -> float:
        lines = self.lines
        return (lines[0] if len(lines) == 1 else max(lines, key=lambda line: len(line.text))).size

    @property
    def top(self) -> float:
        return self.lines[0].baseline - self.lines[0].size


class BodyStyle(NamedTuple):
    """How the book's running text is set."""

    size: float
    font: Font
    leading: float
    """The distance between baselines, as a multiple of the size."""

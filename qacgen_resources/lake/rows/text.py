"""Rows for a book's text: blocks, chapters and chunks."""

from bisect import bisect_right
from typing import Literal

from qacgen_resources.lake.rows.base import Row

BlockKind = Literal["heading", "prose", "list", "code", "table", "equation", "caption", "footnote", "note"]
ChapterKind = Literal["front", "body", "back"]
ChunkLevel = Literal["chapter", "section", "passage"]
ChunkKind = Literal[
    "prose", "definition", "theorem", "example", "equation", "table", "code",
    "caption", "note", "exercise", "summary", "glossary",
]  # fmt: skip


class PageStart(Row):
    """The place in a text from which it stands on a page."""

    offset: int
    page: int
    """The 1-based position in the PDF."""
    label: str | None = None
    """The number printed on the page."""


class Span(Row):
    """A range of characters; `end` is exclusive."""

    start: int
    end: int


class PagedText(Row):
    """Text in which every character maps to its page."""

    text: str
    """Markdown without inline emphasis or links, so that any slice of it is the book's own wording."""
    pages: tuple[PageStart, ...] = ()
    """In order of offset, starting at 0. Empty for sources without pages."""
    terms: tuple[str, ...] = ()
    """Words and phrases that the book sets in bold or italics."""
    unreadable: tuple[Span, ...] = ()
    """Mathematics or other text that could not be read reliably. It is no evidence."""

    @property
    def first_page(self) -> int | None:
        return self.pages[0].page if self.pages else None

    def page_at(self, offset: int) -> PageStart | None:
        """The page of the character at `offset`."""
        if not self.pages:
            return None
        return self.pages[max(bisect_right(self.pages, offset, key=lambda start: start.offset) - 1, 0)]


class Block(PagedText):
    """A paragraph, heading, listing or the like. A heading's text is its title alone."""

    kind: BlockKind
    level: int | None = None
    """Of a heading: 0 part, 1 chapter, 2 section, 3 and up below that."""
    number: str | None = None
    """Of a heading: its number as printed, such as "8", "8.1" or "A"."""
    heading_path: tuple[str, ...] = ()
    """The titles above the block, from its chapter down."""
    role: ChunkKind | None = None
    """The example, theorem, exercise or the like that the source's markup puts the block in."""
    opens_role: bool = False
    """Whether it is the first block there."""


class Section(Row):
    number: str | None
    title: str
    page: int | None


class Chapter(Row):
    number: str | None
    title: str
    kind: ChapterKind
    page: int | None
    sections: tuple[Section, ...]
    blocks: tuple[Block, ...]


class ParsedBook(Row):
    title: str
    language: str
    """An ISO 639-1 code."""
    pages: int | None
    warnings: tuple[str, ...]
    chapters: tuple[Chapter, ...]


class Chunk(PagedText):
    """A piece of a chapter. Passages hold the text; a chapter or section chunk holds its title and links them."""

    id: str
    """From the chapter's key, the text and its occurrence; never from a page, chapter or section number."""
    book: str
    chapter_key: str
    level: ChunkLevel
    kind: ChunkKind
    position: int
    """The order within the chapter."""
    section: str | None
    """The section's printed number, or its title if it has none."""
    heading_path: tuple[str, ...]
    parent_id: str | None
    previous_id: str | None
    next_id: str | None
    is_evidence: bool
    """False for front and back matter, exercises, reference lists and unreadable text."""

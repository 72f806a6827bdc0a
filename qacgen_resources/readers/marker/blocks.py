"""Turns marker's pages of HTML into blocks. A heading's level is still that of its tag."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from qacgen_resources.lake.rows.text import Block, BlockKind, PageStart, Span
from qacgen_resources.readers.markup.html import parse_html
from qacgen_resources.readers.markup.tree import tree_blocks
from qacgen_resources.readers.pdf.hyphens import LineJoiner
from qacgen_resources.readers.pdf.paragraphs import SENTENCE_END

_UNREAD = ("PageHeader", "PageFooter", "Picture", "Figure", "Diagram", "TableOfContents")
_KINDS: dict[str, BlockKind] = {"Caption": "caption", "Footnote": "footnote", "Equation": "equation", "Code": "code"}
_FLOATING = ("caption", "footnote", "table")


class MarkerBlock(BaseModel):
    block_type: str
    html: str = ""
    children: list["MarkerBlock"] | None = None


class MarkerPage(MarkerBlock):
    block_type: Literal["Page"]
    id: str = Field(pattern=r"^/page/\d{1,9}(/|$)")

    @property
    def position(self) -> int:
        """From the id, since marker may have been given a range of pages."""
        return int(self.id.split("/")[2]) + 1


class MarkerDocument(BaseModel):
    children: list[MarkerPage]


def blocks_of(document: MarkerDocument) -> list[Block]:
    """A paragraph that runs over a page's end is one block; what stood between its halves follows it."""
    found = [
        (block, "has-continuation" in source.html)
        for page in document.children
        for source in _leaves(page)
        for block in _blocks(source, page.position)
    ]
    joiner = LineJoiner(block.text for block, _ in found if block.kind not in _FLOATING)
    blocks: list[Block] = []
    latest: int | None = None
    is_continued = False
    for block, has_continuation in found:
        if block.kind in _FLOATING:
            blocks.append(block)
            continue
        if latest is not None and _continues(blocks[latest], block, is_continued):
            blocks[latest] = _joined(blocks[latest], block, joiner)
        else:
            latest = len(blocks)
            blocks.append(block)
        is_continued = has_continuation
    return blocks


def _leaves(block: MarkerBlock) -> Iterator[MarkerBlock]:
    if block.block_type in _UNREAD:
        return
    # A block that lists its children holds either references to them or, as a table does, their text too.
    if block.children and ("<content-ref" in block.html or not block.html):
        for child in block.children:
            yield from _leaves(child)
    else:
        yield block


def _blocks(source: MarkerBlock, page: int) -> Iterator[Block]:
    # What marker puts in a math element is LaTeX, not MathML.
    html = re.sub(r"</?math\b[^>]*>", "$", source.html)
    if source.block_type == "ListItem":
        html = f"<ul>{html}</ul>"
    for block in tree_blocks(parse_html(html)[0]):
        update: dict[str, object] = {"pages": (PageStart(offset=0, page=page),)}
        if kind := _KINDS.get(source.block_type):
            update |= {"kind": kind, "level": None}
        if kind == "equation" and "<math" not in source.html:
            # Without OCR, marker hands on the glyphs in the order in which they were drawn.
            update["unreadable"] = (Span(start=0, end=len(block.text)),)
        yield block.model_copy(update=update)


def _continues(above: Block, below: Block, is_continued: bool) -> bool:
    if not above.kind == below.kind == "prose" or SENTENCE_END.search(above.text):
        return False
    return is_continued or below.text[0].islower()


def _joined(above: Block, below: Block, joiner: LineJoiner) -> Block:
    dropped, joint = joiner.joint(above.text, below.text)
    head = above.text[: len(above.text) - dropped] + joint
    turn = below.pages[0].model_copy(update={"offset": len(head)})
    return Block(
        kind="prose",
        text=head + below.text,
        pages=above.pages if turn.page == above.pages[-1].page else (*above.pages, turn),
        terms=above.terms + below.terms,
        unreadable=(
            *above.unreadable,
            *(Span(start=span.start + len(head), end=span.end + len(head)) for span in below.unreadable),
        ),
    )

"""Joins blocks into one text and cuts passages out of it, keeping each character's page."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from qacgen_resources.lake.rows.text import Block, PagedText, PageStart, Span


class JoinedText:
    """Blocks with a blank line between them, and fences around code."""

    def __init__(self, blocks: Sequence[Block], separator: str = "\n\n") -> None:
        self.blocks = blocks
        self.starts: list[int] = []
        self._text_starts: list[int] = []
        pieces = []
        offset = 0
        for block in blocks:
            fence = _fence(block)
            piece = f"{fence}\n{block.text}\n{fence}" if fence else block.text
            self.starts.append(offset)
            self._text_starts.append(offset + (len(fence) + 1 if fence else 0))
            pieces.append(piece)
            offset += len(piece) + len(separator)
        self.text = separator.join(pieces)

    def block_range(self, start: int, end: int) -> range:
        """The indexes of the blocks that a slice touches."""
        return range(bisect_right(self.starts, start) - 1, bisect_left(self.starts, end))

    def trimmed(self, start: int, end: int) -> tuple[int, int]:
        """The same range without the space at its ends."""
        piece = self.text[start:end]
        first = end - len(piece.lstrip())
        return first, max(first, start + len(piece.rstrip()))

    def slice(self, start: int, end: int) -> PagedText:
        text = self.text[start:end]
        pages: list[PageStart] = []
        unreadable = []
        terms: dict[str, None] = {}
        for index in self.block_range(start, end):
            block, shift = self.blocks[index], self._text_starts[index] - start
            for page in block.pages:
                offset = max(page.offset + shift if page.offset else self.starts[index] - start, 0)
                if offset >= len(text):
                    break
                if pages and pages[-1].offset == offset:
                    pages.pop()
                if not pages or pages[-1].page != page.page:
                    pages.append(PageStart(offset=offset if pages else 0, page=page.page, label=page.label))
            for span in block.unreadable:
                first, last = max(span.start + shift, 0), min(span.end + shift, len(text))
                if first < last:
                    unreadable.append(Span(start=first, end=last))
            terms.update((term, None) for term in block.terms if term in text)
        return PagedText(text=text, pages=tuple(pages), terms=tuple(terms), unreadable=tuple(unreadable))


def _fence(block: Block) -> str:
    if block.kind != "code" or (block.text.startswith("```") and block.text.endswith("```")):
        return ""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", block.text))])

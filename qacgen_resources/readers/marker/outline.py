"""Carries a PDF's own outline and printed page numbers over to marker's blocks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rapidfuzz import fuzz

from qacgen_resources.lake.rows.text import Block
from qacgen_resources.readers.pdf.outline.candidates import match_key
from qacgen_resources.readers.pdf.outline.numbering import split_number

_SAME_TITLE = 85


def with_outline_of(native: Sequence[Block], blocks: Sequence[Block]) -> list[Block]:
    """Parts, chapters and sections are those of the native reading; marker's other headings stand below them."""
    wanted: defaultdict[int, list[tuple[Block, str]]] = defaultdict(list)
    for heading, following in zip(native, [*native[1:], None], strict=True):
        if heading.level is not None and heading.level <= 2:
            wanted[heading.pages[0].page].append((heading, following.text if following else ""))
    pages = {page: list(group) for page, group in groupby(blocks, key=lambda block: block.pages[0].page)}
    merged: list[Block] = []
    for page in sorted(pages.keys() | wanted.keys()):
        rest = pages.get(page, [])
        for heading, next_text in wanted[page]:
            start, end = _place(heading, next_text, rest)
            merged += [*map(_below_sections, rest[:start]), heading]
            rest = rest[end:]
        merged += map(_below_sections, rest)
    return merged


def _place(heading: Block, following: str, blocks: Sequence[Block]) -> tuple[int, int]:
    """The range of blocks that print the heading; if none does, the place before the text that follows it."""
    names = [split_number(block.text[:300]) for block in blocks]
    for index, name in enumerate(names):
        if fuzz.ratio(match_key(name.title), match_key(heading.text)) >= _SAME_TITLE:
            has_label = index > 0 and names[index - 1].number is not None and not names[index - 1].title
            return index - has_label, index + 1
    opening = match_key(following[:60])
    index = next((index for index, block in enumerate(blocks) if opening in match_key(block.text[:300])), 0)
    return index, index


def _below_sections(block: Block) -> Block:
    return block if block.level is None else block.model_copy(update={"level": max(block.level, 3)})


def with_page_labels(blocks: Sequence[Block], labels: Mapping[int, str | None]) -> Iterator[Block]:
    for block in blocks:
        pages = tuple(start.model_copy(update={"label": labels.get(start.page)}) for start in block.pages)
        yield block.model_copy(update={"pages": pages})

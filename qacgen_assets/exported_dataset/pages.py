"""Checks a quote against the text of the pages that it cites, as read from the book and before any chunking."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from qacgen_resources.lake.rows.books import ChapterBlock
from qacgen_resources.lake.rows.dataset import Citation
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk, PagedText, PageStart


class Pages:
    def __init__(self, blocks: Iterable[ChapterBlock]) -> None:
        pieces: dict[int | str, list[str]] = defaultdict(list)
        for block in blocks:
            for page, text in by_page(block, 0, len(block.text)):
                pieces[page.page if page else block.chapter_key].append(_wording(text))
        # A source without pages is checked by chapter.
        self._text = {place: "".join(texts) for place, texts in pieces.items()}

    def citation(self, evidence: Evidence, chunk: Chunk) -> Citation:
        pieces = [(page, text) for page, text in by_page(chunk, evidence.start, evidence.end) if text.strip()]
        # Line by line, since a chunk may join blocks between which the page has others.
        on_pages = all(
            _wording(line) in self._text.get(page.page if page else chunk.chapter_key, "")
            for page, text in pieces
            for line in text.splitlines()
        )
        pages = sorted((page for page, _ in pieces if page), key=lambda page: page.page)
        return Citation(
            page=pages[0].page if pages else None,
            page_end=pages[-1].page if pages else None,
            page_label=pages[0].label if pages else None,
            quote=evidence.quote,
            verified=bool(pieces) and on_pages and chunk.text[evidence.start : evidence.end] == evidence.quote,
        )


def by_page(paged: PagedText, start: int, end: int) -> Iterator[tuple[PageStart | None, str]]:
    cuts = [start, *(page.offset for page in paged.pages if start < page.offset < end), end]
    for left, right in pairwise(cuts):
        yield paged.page_at(left), paged.text[left:right]


def _wording(text: str) -> str:
    """Without white space and the marks that Markdown adds around a heading or a listing."""
    return re.sub(r"[\s#`]", "", text)

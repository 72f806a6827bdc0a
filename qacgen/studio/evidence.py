"""What stands beside an item: its PDF pages with the quotes boxed, and its passages with the quotes marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from qacgen.studio.highlights import Box, quote_boxes
from qacgen.studio.pdf_pages import PdfPages
from qacgen_assets.book import Book
from qacgen_assets.exported_dataset.pages import by_page
from qacgen_assets.formulas import outside_formulas
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk


@dataclass
class ShownPage:
    number: int
    label: str | None
    size: tuple[float, float]
    boxes: list[Box] = field(default_factory=list)
    is_whole: bool = True
    """False if some words of a quote could not be found on it."""


@dataclass(frozen=True)
class ShownPassage:
    chunk: Chunk
    pieces: list[tuple[str, bool]]
    """Its text in order, each piece with whether it is quoted."""
    before: Chunk | None
    after: Chunk | None


@dataclass(frozen=True)
class ShownEvidence:
    pages: list[ShownPage]
    passages: list[ShownPassage]
    lost: list[str]
    """Quotes that the book no longer has."""


def shown_evidence(book: Book, evidence: Sequence[Evidence], pdf: PdfPages | None) -> ShownEvidence:
    keys = {quote.chapter_key for quote in evidence} & set(book.chapter_keys)
    chunks = {chunk.id: chunk for key in keys for chunk in book.chunks(key)}
    quotes_in: dict[str, list[Evidence]] = defaultdict(list)
    lost = []
    for quote in evidence:
        if quote.chunk_id in chunks and chunks[quote.chunk_id].text[quote.start : quote.end] == quote.quote:
            quotes_in[quote.chunk_id].append(quote)
        else:
            lost.append(quote.quote)

    def neighbour(chunk_id: str | None) -> Chunk | None:
        return None if chunk_id in quotes_in else chunks.get(chunk_id or "")

    quoted = [(chunks[chunk_id], quotes) for chunk_id, quotes in quotes_in.items()]
    passages = [
        ShownPassage(chunk, list(_pieces(chunk.text, quotes)), neighbour(chunk.previous_id), neighbour(chunk.next_id))
        for chunk, quotes in quoted
    ]
    return ShownEvidence(_pages(quoted, pdf, book.read_outline.language) if pdf else [], passages, lost)


def shown_wording(pdf: PdfPages, number: int, text: str, language: str) -> ShownEvidence:
    """A page of a source that has no passages, with these words boxed."""
    boxes = _boxes(pdf, number, text, "", language) if text else []
    return ShownEvidence([ShownPage(number, None, pdf.size(number), boxes, bool(boxes) or not text)], [], [])


def _boxes(pdf: PdfPages, number: int, text: str, before: str, language: str) -> list[Box]:
    return quote_boxes(pdf.printed(number), text, before) or quote_boxes(pdf.recognised(number, language), text, before)


def _pages(quoted: Sequence[tuple[Chunk, Sequence[Evidence]]], pdf: PdfPages, language: str) -> list[ShownPage]:
    pages: dict[int, ShownPage] = {}
    for chunk, quotes in quoted:
        for quote in quotes:
            for start, text in by_page(chunk, quote.start, quote.end):
                if start is None or not any(map(str.isalnum, text)):
                    continue
                number, before = start.page, chunk.text[start.offset : quote.start]
                page = pages.setdefault(number, ShownPage(number, start.label, pdf.size(number)))
                boxes = _boxes(pdf, number, text, before, language)
                page.boxes += [box for box in boxes if box not in page.boxes]
                page.is_whole &= bool(boxes)
    return [pages[number] for number in sorted(pages)]


def _pieces(text: str, quotes: Sequence[Evidence]) -> Iterator[tuple[str, bool]]:
    done = 0
    for start, end in sorted(outside_formulas(text, quote.start, quote.end) for quote in quotes):
        if end > done:
            yield text[done:start], False
            yield text[max(start, done) : end], True
            done = end
    yield text[done:], False

"""Reads a PDF into blocks of Markdown, with its outline and printed page numbers."""

from collections.abc import Sequence
from pathlib import Path

import pypdfium2

from qacgen_resources.errors import InputError
from qacgen_resources.readers.document import Document
from qacgen_resources.readers.pdf.asides import mark_asides
from qacgen_resources.readers.pdf.blocks import blocks_of
from qacgen_resources.readers.pdf.body_style import body_style, even_out_estimated_sizes
from qacgen_resources.readers.pdf.columns import columns_of
from qacgen_resources.readers.pdf.furniture import remove_furniture
from qacgen_resources.readers.pdf.hyphens import LineJoiner
from qacgen_resources.readers.pdf.model import Page, Paragraph
from qacgen_resources.readers.pdf.ocr import recognise_pages
from qacgen_resources.readers.pdf.ocr.soundness import garbled_pages
from qacgen_resources.readers.pdf.opening import open_pdf
from qacgen_resources.readers.pdf.outline import with_headings
from qacgen_resources.readers.pdf.outline.bookmarks import Bookmark, read_bookmarks
from qacgen_resources.readers.pdf.page_labels import page_list
from qacgen_resources.readers.pdf.pages import read_pages
from qacgen_resources.readers.pdf.paragraphs import paragraphs_of
from qacgen_resources.readers.pdf.title import book_title, declared_title
from qacgen_resources.settings.orchestrator import ReadingSettings


def check_pdf(path: Path, settings: ReadingSettings) -> None:
    """Raises InputError unless the file is whole, opens and is within the limits."""
    with open_pdf(path, settings):
        pass


def read_pdf(path: Path, settings: ReadingSettings) -> Document:
    with open_pdf(path, settings) as document:
        pages, language, warnings = legible_pages(document, path.name, settings)
        bookmarks, title = read_bookmarks(document), declared_title(document)
    return _laid_out(pages, bookmarks, title).model_copy(update={"language": language, "warnings": tuple(warnings)})


def legible_pages(
    document: pypdfium2.PdfDocument, name: str, settings: ReadingSettings
) -> tuple[list[Page], str | None, list[str]]:
    """The pages, by OCR where need be; the language that OCR used; and warnings."""
    pages, damaged = read_pages(document)
    if 2 * len(damaged) > len(pages):
        raise InputError(f"{name} is damaged: {page_list(damaged)} cannot be loaded. Download it again.")
    language, warnings = recognise_pages(document, pages, name, settings)
    if damaged:
        warnings.append(f"The file is damaged: {page_list(damaged)} cannot be loaded. Download it again.")
    return pages, language, warnings


def read_text_layer(path: Path, settings: ReadingSettings) -> tuple[Document, dict[int, str | None]]:
    """What the pages with sound text give without OCR, and the printed number of each page."""
    with open_pdf(path, settings) as document:
        pages, _ = read_pages(document)
        bookmarks, title = read_bookmarks(document), declared_title(document)
    for number in garbled_pages(pages):
        pages[number - 1].pieces = []
    return _laid_out(pages, bookmarks, title), {page.number: page.label for page in pages}


def _laid_out(pages: Sequence[Page], bookmarks: Sequence[Bookmark], declared: str) -> Document:
    even_out_estimated_sizes(pages)
    body = body_style(pages)
    remove_furniture(pages, body)
    paragraphs: list[Paragraph] = []
    for page in pages:
        for column in columns_of(page, body):
            found = list(paragraphs_of(column, page, body))
            mark_asides(found, body)
            paragraphs += found
    joiner = LineJoiner(line.text for paragraph in paragraphs for line in paragraph.lines)
    paragraphs = with_headings(paragraphs, bookmarks, body, joiner)
    title = book_title(declared, paragraphs, body)
    blocks = tuple(blocks_of(paragraphs, joiner))
    return Document(title=title, language=None, pages=len(pages), blocks=blocks, warnings=())

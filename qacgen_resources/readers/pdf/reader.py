"""Reads a PDF into blocks of Markdown, with its outline and printed page numbers."""

from pathlib import Path

import pypdfium2

from qacgen_resources.readers.document import Document
from qacgen_resources.readers.pdf.asides import mark_asides
from qacgen_resources.readers.pdf.blocks import blocks_of
from qacgen_resources.readers.pdf.body_style import body_style
from qacgen_resources.readers.pdf.columns import columns_of
from qacgen_resources.readers.pdf.furniture import remove_furniture
from qacgen_resources.readers.pdf.model import Page, Paragraph
from qacgen_resources.readers.pdf.opening import open_pdf
from qacgen_resources.readers.pdf.outline import with_headings
from qacgen_resources.readers.pdf.outline.bookmarks import read_bookmarks
from qacgen_resources.readers.pdf.paragraphs import paragraphs_of
from qacgen_resources.readers.pdf.pieces import pieces_of
from qacgen_resources.readers.pdf.text_layer import TextLayer
from qacgen_resources.settings.orchestrator import ReadingSettings


def check_pdf(path: Path, settings: ReadingSettings) -> None:
    """Raises InputError unless the file opens and is within the limits."""
    with open_pdf(path, settings):
        pass


def read_pdf(path: Path, settings: ReadingSettings) -> Document:
    with open_pdf(path, settings) as document:
        pages = read_pages(document)
        bookmarks = read_bookmarks(document)
        title = document.get_metadata_value("Title").strip()
    return assemble(pages, bookmarks, title)


def assemble(pages, bookmarks, title) -> Document:
    body = body_style(pages)
    remove_furniture(pages, body)
    paragraphs: list[Paragraph] = []
    for page in pages:
        for column in columns_of(page, body):
            found = list(paragraphs_of(column, page, body))
            mark_asides(found, body)
            paragraphs += found
    blocks = tuple(blocks_of(with_headings(paragraphs, bookmarks, body)))
    return Document(title=title or None, language=None, pages=len(pages), blocks=blocks, warnings=())


def read_pages(document: pypdfium2.PdfDocument) -> list[Page]:
    layer, pages, previous = TextLayer(), [], None
    for index in range(len(document)):
        page = document[index]
        # PDFium unloads a font with the last page that uses it, so the previous page is kept open until now.
        if previous is not None:
            previous.close()
        runs, width, height = layer.read(previous := page)
        pages.append(Page(index + 1, width, height, pieces_of(runs), document.get_page_label(index) or None))
    return pages

"""Reads each page's text layer."""

import pypdfium2

from qacgen_resources.readers.pdf.model import Page
from qacgen_resources.readers.pdf.ocr.soundness import may_be_scanned
from qacgen_resources.readers.pdf.pieces import pieces_of
from qacgen_resources.readers.pdf.text_layer import TextLayer


def read_pages(document: pypdfium2.PdfDocument) -> tuple[list[Page], list[int]]:
    """All pages, and the positions of those that are too damaged to load and so stay empty."""
    layer, previous = TextLayer(), None
    pages, damaged = [], []
    for index in range(len(document)):
        try:
            source = document[index]
            text = layer.read(source)
        except pypdfium2.PdfiumError:
            pages.append(Page(index + 1, 1, 1, []))
            damaged.append(index + 1)
            continue
        # PDFium unloads a font with the last page that uses it, so a page is kept open until the next is.
        if previous is not None:
            previous.close()
        previous = source
        page = Page(index + 1, text.width, text.height, pieces_of(text.runs, text.is_hidden), _label(document, index))
        page.recognised, page.is_picture = text.is_hidden, may_be_scanned(source, page)
        pages.append(page)
    return pages, damaged


def _label(document: pypdfium2.PdfDocument, index: int) -> str | None:
    try:
        return document.get_page_label(index).strip() or None
    except UnicodeDecodeError:
        return None

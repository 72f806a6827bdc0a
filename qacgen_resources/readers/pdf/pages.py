"""Reads each page's text layer."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.model import Page
from qacgen_resources.readers.pdf.ocr.scans import may_be_scanned
from qacgen_resources.readers.pdf.pieces import pieces_of
from qacgen_resources.readers.pdf.text_layer import TextLayer

_MOST_KEPT_OPEN = 32


def read_pages(document: pypdfium2.PdfDocument) -> tuple[list[Page], list[int]]:
    """All pages, and the positions of those that are too damaged to load and so stay empty."""
    layer, previous = TextLayer(), None
    kept: list[pypdfium2.PdfPage] = []
    pages, damaged = [], []
    for index in range(len(document)):
        fonts_before = len(layer.font_names)
        try:
            source = document[index]
            text = layer.read(source)
        except pypdfium2.PdfiumError:
            pages.append(Page(index + 1, 1, 1, []))
            damaged.append(index + 1)
            continue
        # PDFium unloads a font with the last page that uses it. So a page stays open until the next is, or, if it
        # brought a new font, until all are read.
        if previous is not None:
            previous.close()
        previous = source
        if len(layer.font_names) > fonts_before and len(kept) < _MOST_KEPT_OPEN:
            previous = None
            kept.append(source)
        page = Page(index + 1, text.width, text.height, pieces_of(text.runs, text.is_hidden), _label(document, index))
        page.recognised, page.is_picture = text.is_hidden, may_be_scanned(source, page)
        pages.append(page)
    for source in kept:
        source.close()
    return pages, damaged


def _label(document: pypdfium2.PdfDocument, index: int) -> str | None:
    buffer = ctypes.create_string_buffer(256)
    length = pdfium.FPDF_GetPageLabel(document.raw, index, buffer, len(buffer))
    return buffer.raw[:length].decode("utf-16-le", "ignore").strip("\0 ") or None

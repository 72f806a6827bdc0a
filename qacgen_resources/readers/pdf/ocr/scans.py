"""Tells a scanned page from a picture or a blank."""

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.model import Page

_STAMP_CHARACTERS = 200
"""A scan may carry a line or two of real text, such as a library's stamp, and a longer notice in its margin."""
_MARGIN_SHARE = 0.1
_OUTLINED_GLYPHS = 300


def inner_characters(page: Page) -> int:
    """How much text stands between the top and bottom margins."""
    margin = _MARGIN_SHARE * page.height
    return sum(len(piece.text) for piece in page.pieces if margin < piece.baseline < page.height - margin)


def may_be_scanned(source: pypdfium2.PdfPage, page: Page) -> bool:
    """Whether a page without text of its own is covered by pictures, or by letters drawn as outlines."""
    if inner_characters(page) > _STAMP_CHARACTERS:
        return False
    covered, shapes = 0.0, 0
    for part in source.get_objects(max_depth=4):
        shapes += part.type == pdfium.FPDF_PAGEOBJ_PATH
        if part.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            # Inside a form, bounds are in the form's own units; its size on the page is that of the outermost form.
            while part.container is not None:
                part = part.container
            left, bottom, right, top = part.get_bounds()
            covered += (right - left) * (top - bottom)
        if covered > 0.4 * page.width * page.height or shapes > _OUTLINED_GLYPHS:
            return True
    return not page.pieces and (shapes > 10 or covered > 0.1 * page.width * page.height)


def shows_lines_of_text(source: pypdfium2.PdfPage) -> bool:
    """A glance at a coarse rendering, which spares OCR for the full-page pictures of a book that has text.

    Hides the page's own text, which needs no OCR, for as long as the page stays loaded.
    """
    for part in source.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], max_depth=4):
        pdfium.FPDFTextObj_SetTextRenderMode(part, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
    pixels = source.render(scale=800 / max(*source.get_size(), 1), grayscale=True).to_numpy()
    pixels = pixels.reshape(pixels.shape[:2]).astype(np.int16)
    for turned in (pixels, pixels.T):
        edges = np.abs(np.diff(turned, axis=1)) > 40
        for strip in np.array_split(edges, 6, axis=1):
            density = strip.mean(axis=1) if strip.size else np.zeros(1)
            states = (density > 0.15)[(density > 0.15) | (density < 0.04)]
            if np.count_nonzero(states[1:] & ~states[:-1]) >= 6 and (density > 0.15).mean() > 0.04:
                return True
    return False

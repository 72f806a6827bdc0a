"""A PDF's pages as pictures, and where their words stand."""

import ctypes
import io
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pypdfium2.raw as pdfium

from qacgen.studio.highlights import Box, Mark
from qacgen_resources.errors import InputError
from qacgen_resources.readers.pdf.ocr.packs import packs_for
from qacgen_resources.readers.pdf.ocr.tesseract import OcrFailed, Tesseract, render
from qacgen_resources.readers.pdf.opening import open_pdf
from qacgen_resources.settings.orchestrator import ReadingSettings

_LONGEST_SIDE = 1900
_GRID = 100_000


class PdfPages:
    def __init__(self, path: Path, settings: ReadingSettings) -> None:
        self._path = path
        self._settings = settings
        self.size = lru_cache(maxsize=1024)(self._size)
        self.printed = lru_cache(maxsize=32)(self._printed)
        self.recognised = lru_cache(maxsize=32)(self._recognised)

    def _size(self, number: int) -> tuple[float, float]:
        with self._page(number) as page:
            width, height = page.get_size()
        return width, height

    def picture(self, number: int) -> bytes:
        """A PNG."""
        with self._page(number) as page, closing(page.render(scale=_LONGEST_SIDE / max(*page.get_size(), 1))) as bitmap:
            image = bitmap.to_pil().copy()
        file = io.BytesIO()
        image.save(file, "png", compress_level=2)
        return file.getvalue()

    def _printed(self, number: int) -> list[Mark]:
        """The characters of the text layer."""
        with self._page(number) as page, closing(page.get_textpage()) as text:
            codes = (pdfium.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
            return [
                Mark(chr(code), _as_shown(page, text.get_charbox(index, loose=True)))
                for index, code in enumerate(codes)
                if code <= 0x10FFFF and not chr(code).isspace()
            ]

    def _recognised(self, number: int, language: str) -> list[Mark]:
        """The words that OCR sees. Reading the book has left them in Tesseract's cache."""
        tesseract = Tesseract.find()
        if tesseract is None:
            return []
        with self._page(number) as page:
            image = render(page)
        height, width = image.pixels.shape
        marks = []
        with suppress(OcrFailed, ElementTree.ParseError, KeyError):
            for line in ElementTree.fromstring(tesseract.read(image, packs_for(language, tesseract.packs))).iter():
                for word in (child for child in line if child.get("class") == "ocrx_word"):
                    (left, _, right, _), (_, top, _, bottom) = _corners(word), _corners(line)
                    box = Box(left / width, top / height, right / width, bottom / height)
                    marks.append(Mark("".join(word.itertext()), box))
        return marks

    @contextmanager
    def _page(self, number: int) -> Iterator[pypdfium2.PdfPage]:
        with open_pdf(self._path, self._settings) as document:
            if not 1 <= number <= len(document):
                raise InputError(f"The book has no page {number}.")
            with closing(document[number - 1]) as page:
                yield page


def _as_shown(page: pypdfium2.PdfPage, corners: tuple[float, float, float, float]) -> Box:
    """PDFium's own mapping, which knows the page's crop and rotation."""
    xs, ys = [], []
    for point in (corners[:2], corners[2:]):
        x, y = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDF_PageToDevice(page, 0, 0, _GRID, _GRID, 0, *point, x, y)
        xs.append(x.value / _GRID)
        ys.append(y.value / _GRID)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _corners(element: ElementTree.Element) -> list[int]:
    return [int(value) for value in element.get("title", "").partition("bbox")[2].partition(";")[0].split()]

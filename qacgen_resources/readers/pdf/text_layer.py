"""Takes the characters of a page from PDFium and gathers them into runs.

Speed is decided here. Two calls are made for each character, from `map` and into arrays; all else is asked once for
each text object and compared in numpy, so that Python code runs only once for each run.
"""

import ctypes
from collections import deque
from collections.abc import Callable
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.fonts import describe_font
from qacgen_resources.readers.pdf.model import UNKNOWN_GLYPH, WIDE_GAP, Font, Run

_ADDRESS, _INDEX = ctypes.c_size_t, ctypes.c_int


def _by_address(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The same function taking plain integers for pointers, which spares ctypes most of its work."""
    return ctypes.CFUNCTYPE(result, *arguments)(_address(function))


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


_code_of = _by_address(pdfium.FPDFText_GetUnicode, ctypes.c_uint, _ADDRESS, _INDEX)
_object_of = _by_address(pdfium.FPDFText_GetTextObject, _ADDRESS, _ADDRESS, _INDEX)
_size_of = _by_address(pdfium.FPDFText_GetFontSize, ctypes.c_double, _ADDRESS, _INDEX)
_font_of = _by_address(pdfium.FPDFTextObj_GetFont, _ADDRESS, _ADDRESS)
_render_mode_of = _by_address(pdfium.FPDFTextObj_GetTextRenderMode, _INDEX, _ADDRESS)
_fill_box = _by_address(pdfium.FPDFText_GetLooseCharBox, _INDEX, _ADDRESS, _INDEX, _ADDRESS)
_fill_matrix = _by_address(pdfium.FPDFText_GetMatrix, _INDEX, _ADDRESS, _INDEX, _ADDRESS)
_fill_origin = _by_address(pdfium.FPDFText_GetCharOrigin, _INDEX, _ADDRESS, _INDEX, _ADDRESS, _ADDRESS)

# PDFium reports a hyphen at the end of a line as one of these.
_LINE_END_HYPHENS = (0x02, 0xFFFE)
_NARROW, _WIDE = np.array([ord(c) for c in "iljI.,:"]), np.array([ord(c) for c in "aenoumwdhpAENO"])
_DIRECTIONS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


class PageText(NamedTuple):
    """Measured with the page turned so that its text is upright."""

    runs: list[Run]
    """In drawing order."""
    width: float
    height: float
    is_hidden: bool = False
    """Invisible text over a scan, left by an earlier OCR."""


class TextLayer:
    """Reads the pages of one document, and remembers what it measured of its fonts."""

    def __init__(self) -> None:
        self._is_mono: dict[str, bool] = {}

    def read(self, page: pypdfium2.PdfPage) -> PageText:
        text_page = page.get_textpage()
        try:
            return self._read(text_page, page.get_bbox())
        finally:
            text_page.close()

    def _read(self, text_page: pypdfium2.PdfTextPage, box: tuple[float, ...]) -> PageText:
        handle = _address(text_page.raw)
        codes = _character_codes(text_page, handle)
        inked = np.flatnonzero((codes != 32) & (codes != 13) & (codes != 10) & (codes != 0xA0))
        if not len(inked):
            return PageText([], box[2] - box[0], box[3] - box[1])
        indices = inked.tolist()
        objects = np.fromiter(map(_object_of, repeat(handle), indices), np.uint64, len(indices))
        boxes = _fill(_fill_box, handle, indices, 4)

        opens_object = np.concatenate(([True], objects[1:] != objects[:-1]))
        owner = np.cumsum(opens_object) - 1
        firsts = inked[opens_object].tolist()
        matrices = _fill(_fill_matrix, handle, firsts, 6)
        nominal = np.fromiter(map(_size_of, repeat(handle), firsts), float, len(firsts))
        fonts = np.fromiter(map(_font_of, objects[opens_object].tolist()), np.uint64, len(firsts))[owner]

        advance = matrices[:, :2] * np.sign(nominal)[:, None]
        scale = np.maximum(np.hypot(advance[:, 0], advance[:, 1]), 1e-9)
        alignment = advance @ _DIRECTIONS.T / scale[:, None]
        turn = int(np.bincount(alignment.argmax(axis=1)[owner]).argmax())
        across = _DIRECTIONS[turn]
        down = np.array((across[1], -across[0]))
        corners = np.array(box).reshape(2, 2)
        (x_start, x_end), (y_start, y_end) = sorted(corners @ across), sorted(corners @ down)
        one_side, other_side = boxes[:, :2] @ across - x_start, boxes[:, 2:] @ across - x_start
        left, right = np.minimum(one_side, other_side), np.maximum(one_side, other_side)
        baseline = (_origins(handle, firsts) @ down - y_start)[owner]
        area = np.abs(matrices[:, 0] * matrices[:, 3] - matrices[:, 1] * matrices[:, 2])
        size = np.round(np.abs(nominal) * area / scale, 1)[owner]
        # Bitmap fonts are drawn at a nominal size that says nothing of their height.
        height = np.abs((boxes[:, :2] - boxes[:, 2:]) @ down)
        tallest = np.maximum.reduceat(height, np.flatnonzero(opens_object))[owner]
        size = np.where((size < 2) & (tallest > 3 * size), np.round(tallest), size)

        gap = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:])
        changes = (fonts[1:] != fonts[:-1]) | (size[1:] != size[:-1]) | (np.abs(np.diff(baseline)) > 0.05 * size[1:])
        starts = np.flatnonzero(np.concatenate(([True], changes | (gap > WIDE_GAP * size[1:]))))
        ends = np.append(starts[1:], len(inked)) - 1
        run_left, run_right = np.minimum.reduceat(left, starts), np.maximum.reduceat(right, starts)
        width, page_height = float(x_end - x_start), float(y_end - y_start)
        # Slanted and sideways text is a watermark, a stamp or an axis label; text off the page was cropped away.
        shown = (alignment[owner[starts], turn] > 0.99) & (run_right > 0) & (run_left < width) & (size[starts] > 0)
        shown &= (baseline[starts] > 0) & (baseline[starts] < page_height + 1)

        described = {
            font: self._describe(font, fonts, codes[inked], right - left, size) for font in set(fonts[starts].tolist())
        }
        text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        columns = (inked[starts], inked[ends], run_left, run_right, baseline[starts], size[starts], fonts[starts])
        runs = [
            Run(text[first : last + 1], x0, x1, y, points, described[font], text[first - 1 : first] in (" ", "\xa0"))
            for first, last, x0, x1, y, points, font in zip(
                *(column[shown].tolist() for column in columns), strict=True
            )
        ]
        is_hidden = _render_mode_of(int(objects[len(objects) // 2])) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        return PageText(runs, width, page_height, is_hidden)

    def _describe(
        self, address: int, fonts: np.ndarray, codes: np.ndarray, widths: np.ndarray, sizes: np.ndarray
    ) -> Font:
        if not address:
            return Font("")
        font = ctypes.cast(address, pdfium.FPDF_FONT)
        buffer = ctypes.create_string_buffer(256)
        pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
        name = buffer.value.decode("latin-1")
        is_mono = self._is_mono.get(name)
        if is_mono is None:
            own = fonts == address
            is_mono = _measures_as_mono(codes[own], widths[own] / np.maximum(sizes[own], 0.1))
            if is_mono is not None and name:
                self._is_mono[name] = is_mono
        return describe_font(name, max(pdfium.FPDFFont_GetFlags(font), 0), pdfium.FPDFFont_GetWeight(font), is_mono)


def _measures_as_mono(codes: np.ndarray, widths: np.ndarray) -> bool | None:
    narrow, wide = widths[(codes[:, None] == _NARROW).any(axis=1)], widths[(codes[:, None] == _WIDE).any(axis=1)]
    if len(narrow) < 3 or len(wide) < 3:
        return None
    return bool(abs(np.median(narrow) / max(np.median(wide), 0.01) - 1) < 0.03 and wide.std() < 0.03)


def _character_codes(text_page: pypdfium2.PdfTextPage, handle: int) -> np.ndarray:
    count = max(text_page.count_chars(), 0)
    units = np.zeros(2 * count + 2, np.uint16)
    written = pdfium.FPDFText_GetText(text_page, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
    if written - 1 == count:
        codes = units[:count].astype(np.uint32)
    else:
        # The text of the whole page leaves some characters out, so its offsets are not theirs.
        codes = np.fromiter(map(_code_of, repeat(handle), range(count)), np.uint32, count)
    for index in np.flatnonzero((codes == _LINE_END_HYPHENS[0]) | (codes == _LINE_END_HYPHENS[1])).tolist():
        is_hyphen = pdfium.FPDFText_IsHyphen(text_page, index) == 1
        codes[index] = ord("-" if is_hyphen else UNKNOWN_GLYPH)
    codes[codes == 9] = 32
    codes[(codes > 0x10FFFF) | (codes == 0)] = ord(UNKNOWN_GLYPH)
    return codes


def _fill(function: Callable[..., int], handle: int, indices: list[int], floats: int) -> np.ndarray:
    values = np.zeros((len(indices), floats), np.float32)
    start = values.ctypes.data
    deque(map(function, repeat(handle), indices, range(start, start + values.nbytes, 4 * floats)), maxlen=0)
    return np.nan_to_num(values.astype(float), posinf=0, neginf=0)


def _origins(handle: int, indices: list[int]) -> np.ndarray:
    values = np.zeros((len(indices), 2))
    start, end = values.ctypes.data, values.ctypes.data + values.nbytes
    deque(map(_fill_origin, repeat(handle), indices, range(start, end, 16), range(start + 8, end, 16)), maxlen=0)
    return values

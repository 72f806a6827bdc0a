"""Asks PDFium about many characters at once.

Speed is decided here, by the number of calls through ctypes and the cost of each. Calls are made from `map`, write
straight into arrays, and take ready-made arguments that need no conversion.
"""

import ctypes
from collections import deque
from collections.abc import Callable
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.model import UNKNOWN_GLYPH

_THREE_BETWEEN = np.array((1, 2, 3))
_BATCH = 2048
_SLOT_BYTES = 24
# Shared by all pages; the lock that guards PDFium guards this too.
_RESULTS = (ctypes.c_double * (_BATCH * _SLOT_BYTES // 8))()
_RESULT_VALUES = np.ctypeslib.as_array(_RESULTS)
_SLOTS = [ctypes.byref(_RESULTS, slot * _SLOT_BYTES) for slot in range(_BATCH)]
_SECOND_SLOTS = [ctypes.byref(_RESULTS, slot * _SLOT_BYTES + 8) for slot in range(_BATCH)]


def _unchecked(function: Any, result: Any) -> Callable[..., Any]:
    bare = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


_code_of = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_object_of = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_size_t)
_size_of = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_write_box = _unchecked(pdfium.FPDFText_GetLooseCharBox, ctypes.c_int)
_write_matrix = _unchecked(pdfium.FPDFText_GetMatrix, ctypes.c_int)
_write_origin = _unchecked(pdfium.FPDFText_GetCharOrigin, ctypes.c_int)
_font_of = _unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_size_t)


_write_font_name = _unchecked(pdfium.FPDFFont_GetBaseFontName, ctypes.c_size_t)
_flags_of = _unchecked(pdfium.FPDFFont_GetFlags, ctypes.c_int)
_weight_of = _unchecked(pdfium.FPDFFont_GetWeight, ctypes.c_int)
_render_mode_of = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode, ctypes.c_int)


class Characters:
    """The characters of one page, by index."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._page = text_page
        self._handle = repeat(ctypes.byref(text_page.raw.contents))

    def codes(self) -> np.ndarray:
        count = max(self._page.count_chars(), 0)
        units = np.zeros(2 * count + 2, np.uint16)
        written = pdfium.FPDFText_GetText(self._page, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
        if written - 1 == count:
            codes = units[:count].astype(np.uint32)
        else:
            # The text of the whole page leaves some characters out, so its offsets are not theirs.
            codes = np.fromiter(map(_code_of, self._handle, range(count)), np.uint32, count)
        # PDFium reports a hyphen at the end of a line as one of these.
        for index in np.flatnonzero((codes == 0x02) | (codes == 0xFFFE)).tolist():
            codes[index] = ord("-" if pdfium.FPDFText_IsHyphen(self._page, index) == 1 else UNKNOWN_GLYPH)
        codes[codes == 9] = 32
        codes[(codes > 0x10FFFF) | (codes == 0)] = ord(UNKNOWN_GLYPH)
        return codes

    def objects(self, indices: np.ndarray) -> np.ndarray:
        """The address of each one's text object. An object's characters stand together, so most need no asking."""
        count = len(indices)
        # Padded to whole rows of 16, and one more to close the last row.
        padded = indices[np.minimum(np.arange(count + (1 - count) % 16), count - 1)]
        found = self._ask_objects(padded[::16])
        for stride in (4, 1):
            finer = np.append(found[:-1].repeat(4), found[-1])
            asked = ((found[:-1] != found[1:]).nonzero()[0][:, None] * 4 + _THREE_BETWEEN).ravel()
            finer[asked] = self._ask_objects(padded[asked * stride])
            found = finer
        return found[:count]

    def _ask_objects(self, indices: np.ndarray) -> np.ndarray:
        return np.fromiter(map(_object_of, self._handle, indices.tolist()), np.uint64, len(indices))

    def sizes(self, indices: list[int]) -> np.ndarray:
        return np.fromiter(map(_size_of, self._handle, indices), float, len(indices))

    def boxes(self, indices: list[int]) -> np.ndarray:
        """Left, top, right and bottom."""
        return self._written(_write_box, indices, np.float32, _SLOTS)[:, :4]

    def matrices(self, indices: list[int]) -> np.ndarray:
        return self._written(_write_matrix, indices, np.float32, _SLOTS)

    def origins(self, indices: list[int]) -> np.ndarray:
        return self._written(_write_origin, indices, np.float64, _SLOTS, _SECOND_SLOTS)[:, :2]

    def _written(self, function: Callable[..., int], indices: list[int], kind: type, *slots: list[Any]) -> np.ndarray:
        results: np.ndarray = _RESULT_VALUES.view(kind).reshape(_BATCH, -1)
        batches = []
        for start in range(0, len(indices), _BATCH):
            batch = indices[start : start + _BATCH]
            results[: len(batch)] = 0
            deque(map(function, self._handle, batch, *slots), maxlen=0)
            batches.append(results[: len(batch)].astype(float))
        values = batches[0] if len(batches) == 1 else np.concatenate(batches)
        values[~np.isfinite(values)] = 0
        return values


def fonts_of(objects: np.ndarray) -> np.ndarray:
    """The address of each text object's font."""
    return np.fromiter(map(_font_of, map(ctypes.c_void_p, objects.tolist())), np.uint64, len(objects))


def font_properties(font: int) -> tuple[str, int, int]:
    """Its name, flags and weight."""
    handle, name = ctypes.c_void_p(font), ctypes.create_string_buffer(256)
    _write_font_name(handle, name, ctypes.c_size_t(len(name)))
    return name.value.decode("latin-1"), max(_flags_of(handle), 0), _weight_of(handle)


def is_invisible(text_object: int) -> bool:
    return bool(_render_mode_of(ctypes.c_void_p(text_object)) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)

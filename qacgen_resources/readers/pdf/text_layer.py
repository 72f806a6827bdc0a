"""Gathers a page's characters into runs. Only the ends of words are measured, and they are compared in numpy."""

import ctypes
from itertools import compress
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.characters import Characters, fonts_of, is_invisible
from qacgen_resources.readers.pdf.fonts import describe_font, measures_as_mono
from qacgen_resources.readers.pdf.model import WIDE_GAP, Font, Run
from qacgen_resources.readers.pdf.right_to_left import turn_reversed_words
from qacgen_resources.readers.pdf.spacing import closed_up, holes, lost_spaces, too_narrow

_DIRECTIONS = np.array([(1.0, 0), (0, 1), (-1, 0), (0, -1)])


class PageText(NamedTuple):
    """Measured with the page turned so that its text is upright."""

    runs: list[Run]
    """In drawing order."""
    width: float
    height: float
    is_hidden: bool = False
    """Invisible text over a scan, left by an earlier OCR."""


class _Measures(NamedTuple):
    """An array of each, with one value for each measured character."""

    left: np.ndarray
    right: np.ndarray
    baseline: np.ndarray
    size: np.ndarray
    font: np.ndarray
    is_shown: np.ndarray


class TextLayer:
    """Reads the pages of one document, and remembers what it measured of its fonts."""

    def __init__(self) -> None:
        self._is_mono: dict[str, bool] = {}

    def read(self, page: pypdfium2.PdfPage) -> PageText:
        text_page = page.get_textpage()
        try:
            return self._read(Characters(text_page), page.get_bbox())
        finally:
            text_page.close()

    def _read(self, characters: Characters, box: tuple[float, ...]) -> PageText:
        codes = characters.codes()
        turn_reversed_words(codes, characters)
        inked = np.flatnonzero((codes != 32) & (codes != 13) & (codes != 10) & (codes != 0xA0))
        if not len(inked):
            return PageText([], box[2] - box[0], box[3] - box[1])
        objects = characters.objects(inked)
        is_break = np.concatenate(([True], (objects[1:] != objects[:-1]) | (inked[1:] - inked[:-1] > 1), [True]))
        is_end = is_break[:-1] | is_break[1:]
        indices, opens_word = inked[is_end], is_break[:-1][is_end]
        (left, right, baseline, size, font, is_shown), width, height = _measure(
            characters, indices, objects[is_end], box
        )

        gaps = np.maximum(left - np.roll(right, 1), np.roll(left, 1) - right) / np.maximum(size, 0.1)
        steps = np.diff(indices, prepend=-2)
        is_spaced = (codes[indices - 1] == 32) | (codes[indices - 1] == 0xA0)
        is_letter = (codes[indices] > 64) & (codes[indices] < 0x530)
        is_same = (
            (font == np.roll(font, 1))
            & (size == np.roll(size, 1))
            & (np.abs(baseline - np.roll(baseline, 1)) < 0.05 * size)
        )
        is_between_letters = opens_word & is_same & is_letter & np.roll(is_letter, 1)
        is_lost_space = lost_spaces(gaps, is_between_letters & (steps == 1))

        is_alphanumeric = is_letter | ((codes[indices] >= ord("0")) & (codes[indices] <= ord("9")))
        is_apart = (opens_word & (gaps > WIDE_GAP)) | is_lost_space | (indices == indices[0])
        if size.min() < 0.8 * np.median(size):
            is_apart |= holes(gaps, opens_word, np.roll(is_alphanumeric, 1)) & _beside_small_type(baseline, size)
        starts = np.flatnonzero(~is_same | is_apart)
        ends = np.append(starts[1:], len(indices)) - 1
        extents = np.minimum.reduceat(left, starts), np.maximum.reduceat(right, starts)
        settings = (values[starts] for values in (baseline, size, font, is_spaced | is_lost_space))
        columns = (column.tolist() for column in (indices[starts], indices[ends], *extents, *settings))

        widths = (right - left) / np.maximum(size, 0.1)
        fonts = {address: self._font(address, font, codes[indices], widths) for address in set(font[starts].tolist())}
        text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        runs = [
            Run(text[first : last + 1], x0, x1, y, points, fonts[address], after_space)
            for first, last, x0, x1, y, points, address, after_space in zip(*columns, strict=True)
        ]
        is_narrow = too_narrow(gaps, is_between_letters & is_spaced)
        for number in np.flatnonzero(np.logical_or.reduceat(is_narrow, starts)).tolist():
            inner = np.arange(starts[number] + 1, ends[number] + 1)
            inner = inner[is_spaced[inner] & (steps[inner] == 2)]
            offsets = indices[inner] - 1 - indices[starts[number]]
            runs[number] = _respaced(runs[number], list(zip(offsets.tolist(), gaps[inner].tolist(), strict=True)))
        shown = list(compress(runs, is_shown[starts].tolist()))
        return PageText(shown, width, height, is_invisible(int(objects[len(objects) // 2])))

    def _font(self, address: int, fonts: np.ndarray, codes: np.ndarray, widths: np.ndarray) -> Font:
        if not address:
            return Font("")
        font = ctypes.cast(address, pdfium.FPDF_FONT)
        buffer = ctypes.create_string_buffer(256)
        pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
        name = buffer.value.decode("latin-1")
        is_mono = self._is_mono.get(name)
        if is_mono is None:
            is_mono = measures_as_mono(codes[fonts == address], widths[fonts == address])
            if name and is_mono is not None:
                self._is_mono[name] = is_mono
        return describe_font(name, max(pdfium.FPDFFont_GetFlags(font), 0), pdfium.FPDFFont_GetWeight(font), is_mono)


def _beside_small_type(baseline: np.ndarray, size: np.ndarray) -> np.ndarray:
    small = np.unique(baseline[size < 0.8 * np.median(size)])
    nearest = small[np.searchsorted(small, baseline - 0.6 * size).clip(max=len(small) - 1)]
    return np.abs(nearest - baseline) < 0.6 * size


def _respaced(run: Run, spaces: list[tuple[int, float]]) -> Run:
    text = None if run.font.math else closed_up(run.text, spaces)
    if text is None:
        return run
    # Headings are spread evenly; a listing's letters stand on a grid, so the gaps follow their widths.
    narrow = [gap for _, gap in spaces if gap < 0.5]
    is_on_grid = not text.isupper() and (len(narrow) < 3 or max(narrow) - min(narrow) > 0.02)
    return run._replace(text=text, font=run.font._replace(mono=run.font.mono or is_on_grid))


def _measure(
    characters: Characters, indices: np.ndarray, objects: np.ndarray, box: tuple[float, ...]
) -> tuple[_Measures, float, float]:
    """Also gives the page's width and height. Both are taken along the direction in which most of the text runs."""
    opens_object = np.concatenate(([True], objects[1:] != objects[:-1]))
    owner = np.cumsum(opens_object) - 1
    firsts = indices[opens_object].tolist()
    boxes, matrices, nominal = characters.boxes(indices.tolist()), characters.matrices(firsts), characters.sizes(firsts)

    scale = np.maximum(np.hypot(matrices[:, 0], matrices[:, 1]), 1e-9)
    alignment = matrices[:, :2] @ _DIRECTIONS.T * (np.sign(nominal) / scale)[:, None]
    turn = np.bincount(alignment.argmax(axis=1)[owner]).argmax()
    across, down = _DIRECTIONS[turn], _DIRECTIONS[turn - 1]
    corners = np.array(box).reshape(2, 2)
    (x_start, x_end), (y_start, y_end) = sorted((corners @ across).tolist()), sorted((corners @ down).tolist())
    one_side, other_side = boxes[:, :2] @ across - x_start, boxes[:, 2:] @ across - x_start
    left, right = np.minimum(one_side, other_side), np.maximum(one_side, other_side)
    baseline = characters.origins(firsts) @ down - y_start

    area = np.abs(matrices[:, 0] * matrices[:, 3] - matrices[:, 1] * matrices[:, 2])
    size = (np.abs(nominal) * area / scale).round(1)
    fonts = fonts_of(objects[opens_object])[owner]
    size = size[owner]
    # Bitmap fonts are drawn at a nominal size that says nothing of their height.
    for font in set(fonts[size < 2].tolist()):
        own = (fonts == font) & (size < 2)
        height = np.abs((boxes[own, :2] - boxes[own, 2:]) @ down).max()
        size[own] = np.where(height > 3 * size[own], round(height), size[own])

    width, height = x_end - x_start, y_end - y_start
    # Slanted and sideways text is a watermark, a stamp or an axis label; text off the page was cropped away.
    is_shown = ((alignment[:, turn] > 0.99) & (baseline > 0) & (baseline < height + 1))[owner]
    is_shown &= (right > -20) & (left < width) & (size > 0)
    return _Measures(left, right, baseline[owner], size, fonts, is_shown), width, height

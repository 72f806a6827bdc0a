"""Gathers a page's characters into runs. Only the ends of words are measured, and they are compared in numpy."""

from itertools import compress
from typing import NamedTuple

import numpy as np
import pypdfium2

from qacgen_resources.readers.pdf.characters import Characters, font_properties, fonts_of, is_invisible
from qacgen_resources.readers.pdf.fonts import describe_font, measures_as_mono
from qacgen_resources.readers.pdf.model import Font, Run
from qacgen_resources.readers.pdf.right_to_left import turn_reversed_words
from qacgen_resources.readers.pdf.spacing import Measures, Spacing

_DIRECTIONS = np.array([(1.0, 0), (0, 1), (-1, 0), (0, -1)])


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
        self.font_names: set[str] = set()

    def read(self, page: pypdfium2.PdfPage) -> PageText:
        text_page = page.get_textpage()
        try:
            return self._read(Characters(text_page), page.get_bbox())
        finally:
            text_page.close()

    def _read(self, characters: Characters, box: tuple[float, ...]) -> PageText:
        all_codes = characters.codes()
        turn_reversed_words(all_codes, characters)
        is_space = (all_codes == 32) | (all_codes == 0xA0)
        (inked,) = (~is_space & (all_codes != 13) & (all_codes != 10)).nonzero()
        if not len(inked):
            return PageText([], box[2] - box[0], box[3] - box[1])
        objects = characters.objects(inked)
        is_break = np.concatenate(([True], (objects[1:] != objects[:-1]) | (inked[1:] - inked[:-1] > 1), [True]))
        (measured,) = (is_break[:-1] | is_break[1:]).nonzero()
        indices = inked[measured]
        measures, width, height = _measure(characters, indices, objects[measured], box)
        left, right, baseline, size, font, is_shown = measures
        codes = all_codes[indices]
        spacing = Spacing(measures, indices, codes, is_break[measured], is_space[indices - 1])

        starts = spacing.run_starts
        extents = np.minimum.reduceat(left, starts), np.maximum.reduceat(right, starts)
        settings = (values[starts] for values in (baseline, size, font, spacing.is_spaced))
        columns = [column.tolist() for column in (indices[starts], indices[spacing.run_ends], *extents, *settings)]
        fonts = {address: self._font(address, measures, codes) for address in set(columns[-2])}
        text = all_codes.tobytes().decode("utf-32-le", "surrogatepass")
        runs = [
            Run(text[first : last + 1], x0, x1, y, points, fonts[address], after_space)
            for first, last, x0, x1, y, points, address, after_space in zip(*columns, strict=True)
        ]
        spacing.close_up_spread_letters(runs)
        shown = list(compress(runs, is_shown[starts].tolist()))
        return PageText(shown, width, height, is_invisible(int(objects[len(objects) // 2])))

    def _font(self, address: int, measures: Measures, codes: np.ndarray) -> Font:
        if not address:
            return Font("")
        name, flags, weight = font_properties(address)
        self.font_names.add(name)
        is_mono = self._is_mono.get(name)
        if is_mono is None and not describe_font(name, flags, weight, None).math:
            own = measures.font == address
            widths = (measures.right[own] - measures.left[own]) / np.maximum(measures.size[own], 0.1)
            # A bitmap font has no name to be remembered by, so the few letters on this page must do.
            is_mono = measures_as_mono(codes[own], widths, fewest=3 if name else 1)
            if name and is_mono is not None:
                self._is_mono[name] = is_mono
        return describe_font(name, flags, weight, is_mono)


def _measure(
    characters: Characters, indices: np.ndarray, objects: np.ndarray, box: tuple[float, ...]
) -> tuple[Measures, float, float]:
    """Also gives the page's width and height. Both are taken along the direction in which most of the text runs."""
    opens_object = np.concatenate(([True], objects[1:] != objects[:-1]))
    owner = opens_object.cumsum() - 1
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
    return Measures(left, right, baseline[owner], size, fonts, is_shown), width, height

"""Finds where runs begin from the gaps between characters, and corrects the spaces that PDFium guesses."""

import re
from typing import NamedTuple

import numpy as np

from qacgen_resources.readers.pdf.model import WIDE_GAP, Run

_ROUNDING_POINTS = 1.2
# In ems.
_KERNED_SPACE = 0.12
_NARROWEST_SPACE = 0.21
_SPACE_AMONG_SPREAD_LETTERS = 0.5
_SINGLE_LETTERS = re.compile(r" [^\W\d] [^\W\d] [^\W\d] ")


class Measures(NamedTuple):
    """An array of each, with one value for each measured character."""

    left: np.ndarray
    right: np.ndarray
    baseline: np.ndarray
    size: np.ndarray
    font: np.ndarray
    is_shown: np.ndarray


class Spacing:
    def __init__(
        self, measures: Measures, indices: np.ndarray, codes: np.ndarray, opens_word: np.ndarray, is_spaced: np.ndarray
    ) -> None:
        """`opens_word` is also true where a new text object begins inside a word."""
        left, right, baseline, size, font, _ = measures
        before = np.arange(-1, len(indices) - 1)
        gaps = np.maximum(left - right[before], left[before] - right) / np.maximum(size, 0.1) * opens_word
        steps = indices - indices[before]
        is_same = (font == font[before]) & (size == size[before]) & (np.abs(baseline - baseline[before]) < 0.05 * size)
        is_same[0] = False
        is_letter = (codes > 64) & (codes < 0x530)
        letter_gaps = gaps * (is_same & is_letter & is_letter[before])

        # PDFium sees no space where kerning with a capital has narrowed it. But browsers round each letter's place
        # to a pixel, and evenly spaced letters are one word.
        is_lost = (letter_gaps > _KERNED_SPACE) & (steps == 1)
        if is_lost.any():
            is_capital = (codes < 91) | ((codes > 0xBF) & (codes < 0xDF)) | ((codes > 0x390) & (codes < 0x430))
            is_lost &= (is_capital | is_capital[before]) & (gaps * size > _ROUNDING_POINTS)
        is_lost[1:-1] &= ~(is_lost[:-2] | is_lost[2:])
        opens_run = ~is_same | is_lost | (gaps > WIDE_GAP)
        opens_run[_room_for_scripts(measures, gaps, opens_run)] = True

        (self.run_starts,) = opens_run.nonzero()
        self.run_ends = np.concatenate((self.run_starts[1:], [len(indices)])) - 1
        self.is_spaced = is_spaced | is_lost
        self._indices, self._gaps = indices, gaps
        self._is_one_space = is_spaced & (steps == 2) & ~opens_run
        self._letter_spaces = letter_gaps * self._is_one_space

    def close_up_spread_letters(self, runs: list[Run]) -> None:
        """In a letter-spaced heading, or a listing set on a grid, most of PDFium's spaces part no words."""
        is_narrow = (self._letter_spaces > 0.02) & (self._letter_spaces < _NARROWEST_SPACE)
        if not is_narrow.any():
            return
        widest = np.maximum.reduceat(self._letter_spaces, self.run_starts)
        spread = {
            (run.baseline, run.font): self._is_on_grid(number, run)
            for number in np.logical_or.reduceat(is_narrow, self.run_starts).nonzero()[0].tolist()
            if not (run := runs[number]).font.math
            and (widest[number] > 0.55 or _SINGLE_LETTERS.search(f" {run.text} "))
        }
        for number, run in enumerate(runs if spread else ()):
            if (run.baseline, run.font) in spread:
                false = set(
                    (self._indices[self._false_spaces(number)] - self._indices[self.run_starts[number]] - 1).tolist()
                )
                text = "".join(character for offset, character in enumerate(run.text) if offset not in false)
                font = run.font._replace(mono=run.font.mono or spread[run.baseline, run.font])
                runs[number] = run._replace(text=text, font=font)

    def _false_spaces(self, number: int) -> np.ndarray:
        places = np.arange(self.run_starts[number], self.run_ends[number] + 1)
        return places[self._is_one_space[places] & (self._gaps[places] < _SPACE_AMONG_SPREAD_LETTERS)]

    def _is_on_grid(self, number: int, run: Run) -> bool:
        """A heading is spread evenly; on a grid, the gaps follow the letters' widths."""
        gaps = self._gaps[self._false_spaces(number)]
        return not run.text.isupper() and bool(len(gaps) < 3 or gaps.max() - gaps.min() > 0.02)


def _room_for_scripts(measures: Measures, gaps: np.ndarray, opens_run: np.ndarray) -> np.ndarray:
    """The places after gaps in which small type starts that was drawn apart from its line."""
    (places,) = ((gaps > 0.45) & ~opens_run).nonzero()
    (small,) = (opens_run & (measures.size < 0.8 * measures.size[places].max(initial=0))).nonzero()
    if not 0 < len(places) * len(small) < 10**6:
        return places[:0]
    size = measures.size[places, None]
    is_beside = np.abs(measures.left[small] - measures.right[places - 1, None]) < 0.15 * size
    is_level = np.abs(measures.baseline[small] - measures.baseline[places, None]) < 0.6 * size
    return places[(is_beside & is_level).any(axis=1)]

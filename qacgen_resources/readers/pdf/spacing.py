"""Corrects the spaces that PDFium guesses. Arrays hold a value for each measured character; gaps are in ems."""

import re

import numpy as np

_SINGLE_LETTERS = re.compile(r"(?<!\w)(?:[^\W\d] ){3}")
_NARROWEST_SPACE = 0.21
_SPACE_AMONG_SPREAD_LETTERS = 0.5


def lost_spaces(gaps: np.ndarray, is_between_letters: np.ndarray) -> np.ndarray:
    """Where letters drawn one by one have a space that kerning narrowed. Evenly spaced letters are one word."""
    found = is_between_letters & (gaps > 0.12)
    beside = np.concatenate(([False], found[:-1])) | np.concatenate((found[1:], [False]))
    return found & ~beside


def holes(gaps: np.ndarray, opens_word: np.ndarray, follows_word: np.ndarray) -> np.ndarray:
    """Where a gap is much wider than the spaces beside it, and may be the room left for a superscript."""
    spaces = gaps[opens_word]
    found = opens_word.copy()
    found[opens_word] = spaces > np.maximum(np.minimum(np.roll(spaces, 1), np.roll(spaces, -1)), 0.2) + 0.25
    return found & follows_word


def too_narrow(gaps: np.ndarray, is_between_letters: np.ndarray) -> np.ndarray:
    return is_between_letters & (gaps > 0.02) & (gaps < _NARROWEST_SPACE)


def closed_up(text: str, spaces: list[tuple[int, float]]) -> str | None:
    """The words of a run whose letters are spread out, as in a heading or in a listing set on a grid.

    The run has a space too narrow to be one. `spaces` gives the offset and width of each.
    None if the run is ordinary text all the same.
    """
    between_letters = [gap for offset, gap in spaces if text[offset - 1].isalpha() and text[offset + 1].isalpha()]
    if max(between_letters, default=0) < 0.55 and not _SINGLE_LETTERS.search(text):
        return None
    false = {offset for offset, gap in spaces if gap < _SPACE_AMONG_SPREAD_LETTERS}
    return "".join(character for offset, character in enumerate(text) if offset not in false)

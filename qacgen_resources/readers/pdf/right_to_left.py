"""Hebrew, Arabic and the other scripts that run from right to left."""

import numpy as np

from qacgen_resources.readers.pdf.characters import Characters

FIRST_RIGHT_TO_LEFT = 0x5D0


def runs_right_to_left(text: str) -> bool:
    return "\u0590" <= text[len(text) // 2] <= "\u08ff" or "\u0590" <= text[0] <= "\u08ff"


def turn_reversed_words(codes: np.ndarray, characters: Characters) -> None:
    """PDFium leaves some words in the order of drawing, from the left. A word's first letter is its rightmost."""
    high = codes[codes >= FIRST_RIGHT_TO_LEFT]
    if not ((high < 0x700) | (high >= 0xFB1D)).any():
        return
    is_letter = ((codes >= FIRST_RIGHT_TO_LEFT) & (codes <= 0x5EA)) | ((codes >= 0x620) & (codes <= 0x65F))
    is_letter |= ((codes >= 0x66E) & (codes <= 0x6D3)) | ((codes >= 0xFB1D) & (codes <= 0xFEFC))
    if not is_letter.any():
        return
    edges = np.flatnonzero(np.diff(is_letter, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    first, last = characters.boxes(starts.tolist()), characters.boxes((ends - 1).tolist())
    is_reversed = last[:, 0] - first[:, 0] > np.abs(last[:, 1] - first[:, 1])
    for start, end in zip(starts[is_reversed].tolist(), ends[is_reversed].tolist(), strict=True):
        codes[start:end] = codes[start:end][::-1]

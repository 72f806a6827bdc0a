"""Tells a sound text layer from a garbled one, and a scanned page from a picture or a blank."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.model import UNKNOWN_GLYPH, Page, Piece

_SAMPLED_PIECES = 14
_FEWEST_WORDS = 8
_GARBLED_SHARE = 0.22
_GARBLED_SHARE_IN_A_GARBLED_BOOK = 0.06
_STAMP_CHARACTERS = 200
"""A scan may carry a line or two of real text, such as a library's stamp, and a longer notice in its margin."""
_MARGIN_SHARE = 0.1
_OUTLINED_GLYPHS = 300

_EDGE_PUNCTUATION = ".,;:!?()[]“”‘’\"'«»¿¡।"
_INDIC = "\u0900-\u0dff"
_LATIN = re.compile("[a-zA-Z]+")
_UNPRONOUNCEABLE = re.compile("^[^aeiouy]{4,}$|[^aeiouy]{7}")
_ODD = re.compile(
    rf"{UNKNOWN_GLYPH}|[{_INDIC}][\u00c0-\u02ff]|[\u00c0-\u02ff][{_INDIC}]|[ÃÂÐ][\u0080-\u00bf]|^[À-ÿ]{{4,}}$"
    r"|[a-z][A-Z][a-z]{0,2}[A-Z]|[A-Za-z][†‡¤¨©ª¦§¶¥`~$%#@\\|][A-Za-z]|^[†‡][A-Za-z]|^[!-'*+:-@\\^`|~]{4,}$"
)


@lru_cache(maxsize=2**15)
def _is_odd(word: str) -> bool:
    if (_ODD.search(word) and len(set(word)) > 1) or word.startswith(UNKNOWN_GLYPH * 2):
        return True
    # A vowel sign follows its consonant in sound text, even where it is drawn before it.
    if unicodedata.category(word[0]) in ("Mc", "Mn"):
        return True
    return bool(_LATIN.fullmatch(word) and _UNPRONOUNCEABLE.search(word.lower()))


def _odd_words(pieces: Sequence[Piece]) -> tuple[int, int]:
    """How many words no language would write so, and how many words there are."""
    words = [
        word
        for piece in pieces
        if not piece.font.mono and piece.math_characters < 0.2 * len(piece.text)
        for token in piece.text.split()
        if len(word := token.strip(_EDGE_PUNCTUATION)) > 2
        and not word[-1].isdigit()
        and "(" not in word
        and "=" not in word
    ]
    # A wrong encoding can lose the spaces too, and then one word stands for many.
    weights = [1 + len(word) // 12 if not word.isascii() else 1 for word in words]
    if _lacks_vowels(words):
        return sum(weights), sum(weights)
    return sum(weight for word, weight in zip(words, weights, strict=True) if _is_odd(word)), sum(weights)


def _lacks_vowels(words: Sequence[str]) -> bool:
    """A third or more of the letters are vowels in any language in Latin script, but not once they are shifted."""
    plain = {word.lower() for word in words if word.isascii() and word.isalpha()}
    if len(plain) < 12 or sum(map(str.isascii, words)) < 0.9 * len(words):
        return False
    letters = "".join(plain)
    return sum(map(letters.count, "aeiouy")) < 0.25 * len(letters)


def garbled_pages(pages: Sequence[Page]) -> set[int]:
    """The pages whose text is mostly garbage. On the others, garbled lines are marked unreadable."""
    counts = {
        page.number: _odd_words(page.pieces[:: max(len(page.pieces) // _SAMPLED_PIECES, 1)])
        for page in pages
        if page.pieces
    }
    for page in pages:
        if page.pieces and counts[page.number][0]:
            counts[page.number] = _odd_words(page.pieces)
    garbled = {
        number for number, (odd, words) in counts.items() if words >= _FEWEST_WORDS and odd > _GARBLED_SHARE * words
    }
    if len(garbled) > 0.3 * len(counts):
        garbled |= {number for number, (odd, words) in counts.items() if odd > _GARBLED_SHARE_IN_A_GARBLED_BOOK * words}
    fewest = 1 if garbled else 2
    for page in pages:
        if page.pieces and page.number not in garbled and (garbled or counts[page.number][0] > 2):
            for piece in page.pieces:
                odd, words = _odd_words([piece])
                if odd >= fewest and odd > 0.35 * words:
                    piece.unreadable = ((0, len(piece.text)),)
    return garbled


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

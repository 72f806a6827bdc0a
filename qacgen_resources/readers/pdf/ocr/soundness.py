"""Tells a sound text layer from a garbled one."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from qacgen_resources.readers.pdf.model import UNKNOWN_GLYPH, Page, Piece

_SAMPLED_PIECES = 14
_FEWEST_WORDS = 8
_GARBLED_SHARE = 0.22
_GARBLED_SHARE_IN_A_GARBLED_BOOK = 0.06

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
    is_garbled_book = len(garbled) > 0.3 * len(counts)
    if is_garbled_book:
        garbled |= {number for number, (odd, words) in counts.items() if odd > _GARBLED_SHARE_IN_A_GARBLED_BOOK * words}
    # In a sound book, one odd word is a name such as HTML or NaOH.
    fewest = 1 if is_garbled_book else 2
    for page in pages:
        if page.pieces and page.number not in garbled and (is_garbled_book or counts[page.number][0] > 2):
            for piece in page.pieces:
                odd, words = _odd_words([piece])
                if odd >= fewest and odd > 0.35 * words:
                    piece.unreadable = ((0, len(piece.text)),)
    return garbled

"""Reads a mistyped word as the word that was meant."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA

_LEAST_LETTERS, _LETTERS_FOR_ANY_SLIP, _LETTERS_FOR_TWO_SLIPS = 4, 6, 9


def meant_word(typed: str, known: Iterable[str]) -> str | None:
    """None if no word is near enough. A short word with one letter changed is mostly another word: herd, hard."""
    if len(typed) < _LEAST_LETTERS or not typed.isalpha():
        return None
    slips = 1 + (len(typed) >= _LETTERS_FOR_TWO_SLIPS)
    near = [
        (distance, word)
        for word in known
        if word[0] == typed[0] and (distance := OSA.distance(typed, word, score_cutoff=slips)) <= slips
        if len(typed) >= _LETTERS_FOR_ANY_SLIP or len(word) > len(typed) or set(word) == set(typed)
    ]
    return min(near)[1] if near else None

"""Finds a span of the book in a text that another program extracted and cut.

Both are reduced to their letters and digits, so spacing, hyphenation, case, accents and punctuation never count.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

Range = tuple[int, int]

SEED = 12
"""Bytes that a span and a text must share before they are compared."""
_RUN = 8
_LEAST_AGREEMENT = 0.9
# Room for what stands inside a sentence in another extraction: a running header, a footnote, a link's address.
_INSERTED = 400
_PLACES_PER_SEED = 4
_NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_ACCENT = re.compile("[\u0300-\u036f\u02b0-\u02ff]")


def letters(text: str) -> bytes:
    """As UTF-8, whose length follows the number of tokens in any script better than characters do."""
    encoded = text.encode(errors="ignore")
    if not text.isascii():
        encoded = _NOT_ASCII.sub(lambda run: _folded(run[0]), encoded)
    return encoded.translate(None, _NOT_ALPHANUMERIC).lower()


@lru_cache(8192)
def _folded(run: bytes) -> bytes:
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", run.decode()).casefold())
    kept = "".join(character for character in bare if unicodedata.category(character)[0] in "LMN")
    return unicodedata.normalize("NFC", kept).encode()


class Span:
    """A sentence or so, in `letters`."""

    def __init__(self, text: bytes) -> None:
        self.text = text

    @cached_property
    def seeds(self) -> list[tuple[int, bytes]]:
        """Each with its start."""
        last = max(len(self.text) - SEED, 0)
        return [(start, self.text[start : start + SEED]) for start in (*range(0, last, SEED), last)]

    def held_by(self, text: bytes) -> list[Range]:
        """The ranges of the span that the text holds.

        Less than the whole counts only where the text's own start or end cuts it off. A phrase that the two merely
        have in common is therefore no match.
        """
        whole = len(self.text)
        if self.text in text:
            return [(0, whole)]
        if len(text) < 2 * SEED and (start := self.text.find(text)) >= 0:
            return [(start, start + len(text))] if text else []
        ranges = []
        for shift in dict.fromkeys(self._shifts(text)):
            start, end = max(-shift, 0), min(len(text) - shift, whole)
            near = text[max(start + shift - _INSERTED, 0) : end + shift + _INSERTED]
            if _agrees(self.text[start:end], near):
                ranges.append((start, end))
        return ranges

    def _shifts(self, text: bytes) -> Iterator[int]:
        """Where in the text the span may start."""
        for start, seed in [entry for entry in self.seeds if entry[1] in text]:
            place = -1
            for _ in range(_PLACES_PER_SEED):
                if (place := text.find(seed, place + 1)) < 0:
                    break
                yield place - start


def length_of(ranges: Iterable[Range]) -> int:
    """Where they overlap, they count once."""
    total = reached = 0
    for start, end in sorted(ranges):
        total += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return total


def _agrees(part: bytes, text: bytes) -> bool:
    """Whether nearly all of the part lies in runs that the text has too."""
    if part in text:
        return True
    spare, reached = (1 - _LEAST_AGREEMENT) * len(part), 0
    for start in range(len(part)):
        if start + _RUN <= len(part) and part[start : start + _RUN] in text:
            reached = start + _RUN
        elif start >= reached and (spare := spare - 1) < 0:
            return False
    return True

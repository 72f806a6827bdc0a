"""Reads a printed heading's number, allowing for what PDFs add: letter-spacing, and labels in unknown languages."""

import re
from typing import NamedTuple

from qacgen_resources.language.names import label_kind
from qacgen_resources.readers.numbering import split_heading
from qacgen_resources.readers.pdf.numerals import numeral_value

_SEPARATOR = re.compile(r"[.\-–]")
_SPACED_OUT = re.compile(r"^(?:[^\W\d] ){3,}[^\W\d](?= \w+$)")
_WORD_AND_NUMBER = re.compile(r"(?P<word>[^\s\d.:]{2,14}) (?P<number>\d{1,2}|[IVXL]+)[.:]?")
_NUMBER_AND_WORD = re.compile(r"(?P<number>\d{1,2}|[IVXL]+)\.? (?P<word>[^\s\d.:]+)(?:\s*[.:–—-]\s*|$)(?P<title>.*)")
_LOOSE_NUMBER = re.compile(r"(?P<number>\d{1,2}[-–]\d{1,2}(?= )|[IVXL]+(?=\.?$)|[A-Z](?= ?\||$))[. |]*(?P<title>.*)")


class Numbered(NamedTuple):
    label: str | None
    """One of "part", "chapter" and "appendix", or "unknown" for a word that may be any of them."""
    number: str | None
    title: str
    """Empty if the text is only a label."""

    @property
    def depth(self) -> int:
        """1 for "8", 2 for "8.1", 0 without a number."""
        return len(_SEPARATOR.split(self.number)) if self.number else 0

    @property
    def chapter(self) -> str:
        """The "8" of "8.1"."""
        return _SEPARATOR.split(self.number or "")[0]


def split_number(text: str) -> Numbered:
    text = _SPACED_OUT.sub(lambda match: match[0].replace(" ", ""), text.strip())
    if (match := _NUMBER_AND_WORD.fullmatch(text)) and (kind := label_kind(match["word"])) in ("part", "chapter"):
        return Numbered(kind, match["number"], match["title"])
    name = Numbered(*split_heading(text))
    if name.number:
        return name
    if match := _LOOSE_NUMBER.fullmatch(text):
        return Numbered(None, match["number"], match["title"])
    if (match := _WORD_AND_NUMBER.fullmatch(text)) and numeral_value(match["number"]) and not label_kind(match["word"]):
        return Numbered("unknown", match["number"], "")
    return name

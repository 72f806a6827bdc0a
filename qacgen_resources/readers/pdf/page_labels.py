"""Decides each page's printed number, from what was read on the pages and from the PDF's own labels."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import groupby

from qacgen_resources.readers.pdf.model import Page
from qacgen_resources.readers.pdf.numerals import numeral_value, written_like

_LONGEST_UNNUMBERED_STRETCH = 6


def assign_labels(pages: Sequence[Page], printed: Mapping[int, tuple[str, str]]) -> None:
    """`printed` gives, by position, the number read on a page and the row that it stands in."""
    checked = [_agrees(page.label, *printed[page.number]) for page in pages if page.number in printed]
    # Labels are wrong when they merely count the sheets, or when pages were added after they were set.
    labels_hold = sum(checked) >= 0.8 * len(checked)
    numbered = sorted(printed)
    for page in pages:
        if page.number in printed:
            if not _agrees(page.label, *printed[page.number]):
                page.label = _chapter_prefix(*printed[page.number]) + printed[page.number][0]
        elif not (labels_hold and page.label):
            page.label = _counted_from_neighbour(page.number, numbered, printed)


def page_list(numbers: Sequence[int]) -> str:
    """Such as "pages 3-5, 9", for messages."""
    ranges = [
        [number for _, number in group] for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    listed = ", ".join(f"{part[0]}-{part[-1]}" if len(part) > 1 else str(part[0]) for part in ranges[:8])
    rest = sum(map(len, ranges[8:]))
    return f"page{'s' * (len(numbers) > 1)} {listed}" + (f" and {rest} more" if rest else "")


def _agrees(label: str | None, number: str, row: str) -> bool:
    return label is not None and (label == number or (number in label and label in row.split()))


def _chapter_prefix(number: str, row: str) -> str:
    """The "3-" of "3-12", where each chapter counts its own pages."""
    match = re.search(rf"(?<!\S)((?:\d\d?|[A-Z])[-–]){number}(?!\S)", row)
    return match[1] if match else ""


def _counted_from_neighbour(position: int, numbered: list[int], printed: Mapping[int, tuple[str, str]]) -> str | None:
    """The opening page of a chapter shows no number, but has one."""
    after = bisect(numbered, position)
    for neighbour in reversed(numbered[max(after - 1, 0) : after + 1]):
        example = printed[neighbour][0]
        value = (numeral_value(example) or 0) + position - neighbour
        if value > 0 and abs(position - neighbour) <= _LONGEST_UNNUMBERED_STRETCH:
            return _chapter_prefix(*printed[neighbour]) + written_like(value, example)
    return None

"""Finds a quote among the characters of a page, and draws boxes round it, line by line."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from qacgen_assets.evaluation_report.spans import letters

_LEAST_LIKENESS = 80
_SHORTEST_RUN = 4
_NEIGHBOURHOOD = 60


class Box(NamedTuple):
    """In shares of the page as it is shown, from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float


class Mark(NamedTuple):
    """A character or a word on a page."""

    text: str
    box: Box


def quote_boxes(marks: Sequence[Mark], quote: str, before: str = "") -> list[Box]:
    """No boxes if the quote is not there. `before`, the text that leads up to it, tells repeats apart.

    Only letters and digits are compared, since reading a book mends hyphens, ligatures, spaces and accents.
    """
    pieces = [_letters(mark.text) for mark in marks]
    owners, page = [place for place, piece in enumerate(pieces) for _ in piece], "".join(pieces)
    wanted, lead = _letters(quote), _letters(before)[-_NEIGHBOURHOOD:]
    spans = _spans(page, wanted, lead)
    if not spans and len(lines := quote.splitlines()) > 1:
        # A passage may join blocks between which the page has others.
        spans = [span for line in lines for span in _spans(page, _letters(line), "")]
    closing = re.split(r"[^\W_]", quote)[-1]
    boxes = []
    for start, end in spans:
        after = takewhile(lambda mark: mark.text in closing, marks[owners[end - 1] + 1 :][: len(closing)])
        boxes += _lines(mark.box for mark in [*marks[owners[start] : owners[end - 1] + 1], *after])
    return boxes


def _letters(text: str) -> str:
    return letters(text).decode()


def _spans(page: str, wanted: str, lead: str) -> list[tuple[int, int]]:
    if not (wanted and page):
        return []
    if starts := [found.start() for found in re.finditer(re.escape(wanted), page)]:
        start = max(starts, key=lambda start: fuzz.ratio(lead, page[max(start - len(lead), 0) : start]))
        return [(start, start + len(wanted))]
    near = fuzz.partial_ratio_alignment(wanted, page, score_cutoff=_LEAST_LIKENESS)
    if near is None:
        return _in_two(page, wanted)
    start, end = max(near.dest_start - _SHORTEST_RUN * 3, 0), near.dest_end + _SHORTEST_RUN * 3
    runs = [run for run in Indel.opcodes(wanted, page[start:end]).as_matching_blocks() if run.size >= _SHORTEST_RUN]
    return _in_two(page, wanted) or ([(start + runs[0].b, start + runs[-1].b + runs[-1].size)] if runs else [])


def _in_two(page: str, wanted: str) -> list[tuple[int, int]]:
    """A sentence that a figure, a footnote or the end of a column cuts apart."""
    cuts = range(_SHORTEST_RUN, len(wanted) - _SHORTEST_RUN + 1)
    cut = next((cut for cut in reversed(cuts) if wanted[:cut] in page), None)
    if cut is None or wanted[cut:] not in page:
        return []
    first = page.find(wanted[:cut])
    second = later if (later := page.find(wanted[cut:], first + cut)) >= 0 else page.find(wanted[cut:])
    return [(first, first + cut), (second, second + len(wanted) - cut)]


def _lines(boxes: Iterable[Box]) -> list[Box]:
    lines: list[Box] = []
    for box in boxes:
        if box.right <= box.left or box.bottom <= box.top:
            continue
        if lines and _continues(lines[-1], box):
            last = lines[-1]
            lines[-1] = Box(*map(min, last[:2], box[:2]), *map(max, last[2:], box[2:]))
        else:
            lines.append(box)
    return lines


def _continues(line: Box, box: Box) -> bool:
    height = min(line.bottom - line.top, box.bottom - box.top)
    shared = min(line.bottom, box.bottom) - max(line.top, box.top)
    return shared > height / 2 and max(box.left - line.right, line.left - box.right) < 4 * height

"""Clears the margin left of a label, where some papers print the marks or leave a blank for the answer."""

import re
from collections.abc import Iterator, Sequence

from qacgen_assets.exam_topics.splitting.marks import NUMBER, UNIT
from qacgen_resources.readers.printed import Cell, PrintedLine

_BLANK_FIRST = re.compile(
    r"(?:_{2,}|\(\s*\)|\[\s*\]|[☐□]|T(?:rue)?(?:\s+| ?/ ?| or )F(?:alse)?)\s*(?=\d{1,3}[.)](?!\d)\s*\S)"
)
_MARKS_FIRST = re.compile(
    rf"([(\[]{NUMBER}(?: ?{UNIT}\.?)?[)\]]|{NUMBER} ?{UNIT}\.?|_* ?/{NUMBER})\s+"
    r"(?=(\d\d?[.)]\s+\D|Q(?:uestion)?\.? ?\d|(?<=\]\s)\d\d?\s+[A-Z][a-z])|\(?(?:[a-h]|[ivx]+)[.)]\s)"
)
_USUAL_WIDTH = 600


def with_labels_first(lines: Sequence[PrintedLine]) -> Iterator[PrintedLine]:
    """Drops the blank of "____ 1. Which", and moves the marks of "(10) 1. Prove" to the end."""
    found = [_MARKS_FIRST.match(line.text) for line in lines]
    # Elsewhere "(1) (a)" is two labels.
    is_habit = any(first[2] or not re.fullmatch(r"\(\d+\)", first[1]) for first in found if first)
    for line, first in zip(lines, found, strict=True):
        if blank := _BLANK_FIRST.match(line.text):
            yield _from(line, blank.end())
        elif first and is_habit:
            rest = _from(line, first.end())
            yield rest._replace(cells=(Cell(rest.text, 0, 1), Cell(first[1], 1, 1)))
        else:
            yield line


def _from(line: PrintedLine, start: int) -> PrintedLine:
    """The line without its first characters, and indented to where the rest begins."""
    cells = list(line.cells)
    while start > len(cells[0].text):
        start -= len(cells.pop(0).text) + 1
    cells[0] = cells[0]._replace(text=cells[0].text[start:])
    shift = (cells[0].left - line.cells[0].left) * _USUAL_WIDTH if line.page else 0
    return line._replace(cells=tuple(cells), indent=line.indent + shift)

"""Removes running heads, page numbers and "Turn over". Unlike a book's, a paper's pages often open and end alike."""

import re
from collections import defaultdict
from collections.abc import Sequence

from qacgen_assets.exam_topics.splitting.cues import CONTINUED
from qacgen_assets.exam_topics.splitting.labels import read_labels
from qacgen_assets.exam_topics.splitting.marks import UNIT, read_marks
from qacgen_assets.exam_topics.splitting.sections import SECTION_HEAD
from qacgen_resources.readers.printed import Cell, PrintedLine

_EDGE = 0.13
_VERY_EDGE = 0.06
_RIGHT_MARGIN = 0.9
# "turn over their substrate" is the end of a question.
_NOTICE = re.compile(
    r"\W*(?:(?:please )?turn (?:over|the page)(?!(?<=over) (?!for|to|now|(?:the )?page)(?-i:[a-z])).{0,30}"
    r"|p\.? ?t\.? ?o|blank page|(?:page|p[aá]g(?:ina|\.)?) \d+(?: ?(?:of|de|/) ?\d+)?"
    r"|do not write .{0,40}|leave blank|for examiner.s use|go on to the next page|©.*"
    rf"|(?=cont(?:inue)?d\b){CONTINUED}.{{0,20}})\W*",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"[-–—~ ]*([(\[]?) ?(\d{1,3})(?: ?(?:of|de|/) ?\d+)?[-–—~)\] ]*")


def without_furniture(lines: Sequence[PrintedLine]) -> list[PrintedLine]:
    in_margin = _margin_words(lines)
    kept = [
        line._replace(cells=cells)
        for line in lines
        if (cells := tuple(cell for cell in line.cells if cell not in in_margin and not _NOTICE.fullmatch(cell.text)))
    ]
    at_edge = {
        at: line
        for at, line in enumerate(kept)
        if line.height is not None and min(line.height, 1 - line.height) < _EDGE
    }
    gone = _page_numbers(at_edge) | _repeated(at_edge)
    return [line for at, line in enumerate(kept) if at not in gone]


def _margin_words(lines: Sequence[PrintedLine]) -> set[Cell]:
    """Words at one place in the right margin of several pages, as of a "Do not write outside the box"."""
    pages: defaultdict[tuple[Cell, float], set[int | None]] = defaultdict(set)
    for line in lines:
        cell = line.cells[-1]
        if cell.left > _RIGHT_MARGIN and re.fullmatch(rf"(?!{UNIT})[a-z ]{{3,}}", cell.text, re.IGNORECASE):
            pages[cell, round(line.height or 0, 1)].add(line.page)
    return {cell for (cell, _), own in pages.items() if len(own) > 1}


def _page_numbers(at_edge: dict[int, PrintedLine]) -> set[int]:
    """Numbers that keep step with the pages. One in brackets is marks, unless it is centred."""
    by_offset: defaultdict[int, list[int]] = defaultdict(list)
    for at, line in at_edge.items():
        found, cell = _PAGE_NUMBER.fullmatch(line.text), line.cells[0]
        if found and (not found[1] or 0.35 < cell.left < 0.65):
            opens_text = cell.left < 0.3 and 0.07 < (line.height or 0) < 0.5
            if not opens_text:
                by_offset[int(found[2]) - (line.page or 0)].append(at)
    return {at for offset, places in by_offset.items() if not offset or len(places) > 1 for at in places}


def _repeated(at_edge: dict[int, PrintedLine]) -> set[int]:
    alike: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)
    for at, line in at_edge.items():
        labels, _ = read_labels(line.text)
        is_labelled = any(label.style or label.series != "number" or line.text[-1] in ".?" for label in labels)
        has_code = re.search(r"\d{4}", line.text) and not _VERY_EDGE < (line.height or 0) < 1 - _VERY_EDGE
        if (
            (has_code or re.search(r"[^\W\d_]|\d/\d", line.text))
            and not is_labelled
            and ("__" in line.text or not read_marks(line.text)[0])
        ):
            alike[re.sub(r"\d+", "0", line.text), (line.height or 0) < 0.5].append(at)
    pages = {line.page for line in at_edge.values()}
    return {
        at
        for places in alike.values()
        if len({at_edge[at].page for at in places}) >= max(2, len(pages) // 3)
        for at in set(places) - _section_openings(places, at_edge)
    }


def _section_openings(places: Sequence[int], at_edge: dict[int, PrintedLine]) -> set[int]:
    """A running head's numbers may change with the page, but the first "Section 2" is no repeat of "Section 1"."""
    firsts = {head[0]: at for at in reversed(places) if (head := SECTION_HEAD.match(at_edge[at].text))}
    return set(firsts.values()) if len(firsts) > 1 else set()

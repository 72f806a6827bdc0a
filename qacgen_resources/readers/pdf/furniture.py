"""Removes running heads, footers and page numbers, and notes each page's printed number.

A row at the edge of a page is furniture if it counts along with the pages, or if it stands at a height where most
rows count along or repeat. The second rule also catches the head of a section that is one page long.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from rapidfuzz import fuzz

from qacgen_resources.language.names import label_kind
from qacgen_resources.readers.pdf.model import BodyStyle, Page, Piece
from qacgen_resources.readers.pdf.numerals import numeral_value
from qacgen_resources.readers.pdf.page_labels import assign_labels

_EDGE_SHARE = 0.22
_ROWS_PER_EDGE = 3
_LONG_LINE = 60
_NUMBERED_SHARE = 0.25
_NEIGHBOURS = (-2, 2, -1, 1, -4, 4, -3, 3, -6, 6)
_CHAPTER_LABEL = re.compile(r"^(\w+) \d+")
_NAMED_PAGE = re.compile(
    r"(?:^|[|·•–—-] )(?:(?:page|p[aá]g(?:ina|\.)) |(?=1 ?(?:of|de|/) ?1$))(\d+)(?: ?(?:of|de|/) ?\d+)?$", re.IGNORECASE
)
_NUMERAL = re.compile(r"(?<![\w^])(?<!\d[.,])(\d+|[clxvi]+|[CLXVI]+)(?!\w|[.,]\d)")


@dataclass(slots=True)
class _Row:
    page: Page
    pieces: list[Piece]
    text: str
    size: float
    place: int
    """Points from the top of the page, or negative from its bottom."""
    depth: int
    """How many rows stand between it and the edge."""
    is_apart: bool
    runs_on: bool
    """A line of one piece in the text's type, no further from the next than the text's lines are."""
    numerals: dict[tuple[bool, int], str]
    """By whether they are Arabic and how far they are ahead of the page's position."""
    page_number: str | None = None
    repeats: bool = False


def remove_furniture(pages: Sequence[Page], body: BodyStyle) -> None:
    rows = {page.number: list(_edge_rows(page, body)) for page in pages if page.pieces}
    _find_page_numbers(rows, body)
    _find_repeats(rows)
    seen: Counter[int] = Counter()
    telling: defaultdict[int, list[_Row]] = defaultdict(list)
    for row in (row for page_rows in rows.values() for row in page_rows):
        for place in (row.place - 1, row.place, row.place + 1):
            seen[place] += 1
            if row.repeats or row.page_number:
                telling[place].append(row)
    sizes = {
        place: Counter(row.size for row in found).most_common(1)[0][0]
        for place, found in telling.items()
        if len(found) >= max(0.5 * seen[place], 2 if len(rows) < 6 else 3)
    }

    printed: dict[int, tuple[str, str]] = {}
    for number, page_rows in rows.items():
        for from_top in (True, False):
            edge = (row for row in page_rows if (row.place > 0) == from_top)
            furniture = list(takewhile(lambda row: _is_furniture(row, sizes.get(row.place), body), edge))
            # Pages may well begin or end alike. What runs on into the text, in its type, is text.
            while furniture and furniture[-1].runs_on and furniture[-1].text != furniture[-1].page_number:
                furniture.pop()
            for row in furniture:
                gone = {piece.order for piece in row.pieces}
                row.page.pieces = [piece for piece in row.page.pieces if piece.order not in gone]
                if row.page_number:
                    printed.setdefault(number, (row.page_number, row.text))
    assign_labels(pages, printed)


def _is_furniture(row: _Row, usual_size: float | None, body: BodyStyle) -> bool:
    if row.text == row.page_number:
        return True
    if row.page.recognised and row.text.isdecimal() and not row.depth and row.place < 0:
        return True
    if row.size > 1.25 * body.size or (row.runs_on and len(row.text) > _LONG_LINE):
        return False
    if usual_size is not None:
        return row.repeats or (row.is_apart and abs(row.size - usual_size) < 0.6)
    # A scan's pages are not aligned with each other, so no height is usual.
    return row.is_apart and bool(row.page_number or (row.repeats and row.page.recognised))


def _edge_rows(page: Page, body: BodyStyle) -> Iterator[_Row]:
    rows: list[list[Piece]] = []
    for piece in sorted(page.pieces, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < 0.45 * body.size:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    for from_top, ordered in ((True, rows), (False, rows[::-1])):
        for depth, pieces in enumerate(ordered[:_ROWS_PER_EDGE]):
            baseline = pieces[0].baseline
            distance = baseline if from_top else page.height - baseline
            if distance > _EDGE_SHARE * page.height:
                break
            pieces = sorted(pieces, key=lambda piece: piece.left)
            text = " ".join(piece.text for piece in pieces)
            inner = ordered[depth + 1][0].baseline if depth + 1 < len(ordered) else float("inf")
            size = max(pieces, key=lambda piece: len(piece.text)).size
            is_apart = abs(inner - baseline) > 1.2 * body.leading * body.size
            found = (
                [] if _is_heading(pieces, size, body) else _NUMERAL.findall(_CHAPTER_LABEL.sub(_unless_chapter, text))
            )
            yield _Row(
                page,
                pieces,
                text,
                size=size,
                place=round(distance) + 2 if from_top else -round(distance) - 2,
                depth=depth,
                is_apart=is_apart,
                runs_on=not is_apart and len(pieces) == 1 and (size, pieces[0].font) == (body.size, body.font),
                numerals={
                    (numeral.isdecimal(), value - page.number): numeral
                    for numeral in found[:2] + found[-2:]
                    if (value := numeral_value(numeral))
                },
            )


def _is_heading(pieces: list[Piece], size: float, body: BodyStyle) -> bool:
    """Where each chapter fills one page, its number counts along with the pages too."""
    is_number_apart = all(piece.text.isdecimal() for piece in pieces) or any(
        b.left - a.right > 3 * size for a, b in pairwise(pieces)
    )
    return size > (2.2 if is_number_apart else 1.15) * body.size


def _unless_chapter(match: re.Match[str]) -> str:
    return "" if label_kind(match[1]) in ("part", "chapter") else match[0]


def _find_page_numbers(rows: dict[int, list[_Row]], body: BodyStyle) -> None:
    """Numbers in running text fall in step by chance, but not for long, nor at one height."""
    for number, page_rows in rows.items():
        nearby = [rows[number + step] for step in _NEIGHBOURS if number + step in rows]
        for row in page_rows:
            bare = row.text.strip("-–—[]() ")
            is_alone = not row.depth and row.size < 1.6 * body.size and bare in row.numerals.values()
            best = 0
            for key, numeral in row.numerals.items():
                support = sum(
                    any(key in other.numerals and (is_alone or _is_level(row, other)) for other in others)
                    for others in nearby
                )
                if numeral == row.page.label and (support or is_alone):
                    support = len(_NEIGHBOURS)
                if support > best and support >= (1 if is_alone or len(nearby) < 4 else 2):
                    best, row.page_number = support, numeral
            if len(rows) == 1 and row.is_apart:
                row.page_number = bare if is_alone else _named_number(row) or row.page_number
    _keep_the_consistent(rows)


def _named_number(row: _Row) -> str | None:
    """As in "Page 1 of 1", which needs no other page to bear it out."""
    return next((found[1] for piece in row.pieces if (found := _NAMED_PAGE.search(piece.text))), None)


def _keep_the_consistent(rows: dict[int, list[_Row]]) -> None:
    """A book numbers a good share of its pages or none, and each number falls in with another."""
    counts = {
        number: {key for row in page_rows for key, numeral in row.numerals.items() if numeral == row.page_number}
        for number, page_rows in rows.items()
    }
    is_numbered = sum(map(bool, counts.values())) >= _NUMBERED_SHARE * len(rows)
    for number, page_rows in rows.items():
        shared = {key for step in _NEIGHBOURS for key in counts.get(number + step, ())}
        for row in page_rows:
            is_vouched_for = len(rows) == 1 or row.page_number == row.page.label
            if not is_numbered or not (
                is_vouched_for or any(row.numerals.get(key) == row.page_number for key in shared)
            ):
                row.page_number = None


def _is_level(row: _Row, other: _Row) -> bool:
    return abs(other.place - row.place) <= (25 if row.page.recognised else 2)


def _find_repeats(rows: dict[int, list[_Row]]) -> None:
    for number, page_rows in rows.items():
        for row in page_rows:
            likeness = 80 if row.page.recognised else 95
            row.repeats = bool(row.page_number) or any(
                _is_level(row, other) and fuzz.ratio(row.text, other.text, score_cutoff=likeness)
                for step in _NEIGHBOURS
                for other in rows.get(number + step, ())
            )

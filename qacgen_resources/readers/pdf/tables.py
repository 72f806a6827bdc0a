"""Finds simple tables: rows whose cells leave the same gaps open from top to bottom."""

import re
from bisect import bisect
from collections.abc import Sequence

from qacgen_resources.readers.pdf.model import Line, Piece

_MARKER = re.compile(r"\W{1,2}|\(?\w{1,3}[.)]|\[\d+\]")
_HEADING_NUMBER = re.compile(r"(\d+|[A-Z])(\.\d+)*\.?")
_ROW_DISTANCE = 3.4

Extent = tuple[float, float]


def table_at(lines: Sequence[Line], start: int) -> tuple[int, list[list[str]]] | None:
    """How many lines the table that starts here takes, and its cells."""
    extents = _merged([], lines[start].pieces)
    if len(extents) < 2 or (_MARKER.fullmatch(lines[start].pieces[0].text) and len(extents) == 2):
        return None
    if len(extents) == 2 and lines[start].all_bold and _HEADING_NUMBER.fullmatch(lines[start].pieces[0].text):
        return None
    end = start + 1
    while end < len(lines) and _fits(lines[end - 1], lines[end], extents):
        extents = _merged(extents, lines[end].pieces)
        end += 1
    rows = _rows(lines[start:end], extents)
    full = [row for row in rows if sum(map(bool, row)) > 1]
    pieces = [piece for line in lines[start:end] for piece in line.pieces]
    if len(full) < (2 if len(extents) > 2 or lines[start].all_bold else 3) or len(full) < len(rows) / 2:
        return None
    if sum(bool(_MARKER.fullmatch(row[0])) and row[0][-1] in ".)•]" for row in rows) > len(rows) / 2:
        return None

    if any(all(row[column][:1] in ("", "=", "≡", "≤", "≥", "≈") for row in rows) for column in range(1, len(extents))):
        return None  # Equations, aligned at their signs.
    is_formula = sum(piece.math_characters for piece in pieces) > 0.3 * sum(len(piece.text) for piece in pieces)
    if is_formula and any(piece.unreadable or piece.text[0] == "=" for piece in pieces):
        return None
    return end - start, rows


def _merged(extents: list[Extent], pieces: Sequence[Piece]) -> list[Extent]:
    merged: list[Extent] = []
    for left, right in sorted([*extents, *((piece.left, piece.right) for piece in pieces)]):
        if merged and left < merged[-1][1] + 0.4 * pieces[0].size:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged


def _fits(above: Line, line: Line, extents: list[Extent]) -> bool:
    distance = (min(p.baseline for p in line.pieces) - max(p.baseline for p in above.pieces)) / line.size
    if not 0.85 < distance < _ROW_DISTANCE or line.size > 1.15 * above.size:
        return False
    if any(sum(piece.left < right and left < piece.right for left, right in extents) > 1 for piece in line.pieces):
        return False
    if len(line.pieces) == 1:
        # The rest of a cell that wraps.
        return distance < (2.6 if len(line.text) < 8 else 1.5) and any(
            line.left < right and left < line.right for left, right in extents
        )
    return len(_merged(extents, line.pieces)) >= len(extents)


def _rows(lines: Sequence[Line], extents: list[Extent]) -> list[list[str]]:
    starts = [left for left, _ in extents]
    rows: list[list[str]] = []
    drawn_up_to = -1
    for line in lines:
        cells = [""] * len(extents)
        for piece in line.pieces:
            column = bisect(starts, piece.left) - 1
            cells[column] = f"{cells[column]} {piece.text}".strip()
        # A row is drawn cell by cell, so the second line of a cell comes before the row's last cell.
        wraps = min(piece.order for piece in line.pieces) < drawn_up_to <= line.pieces[0].order + 3 * len(extents)
        if rows and (wraps or (len(line.pieces) == 1 and (not cells[0] or line.text[0].islower()))):
            rows[-1] = [f"{above} {below}".strip() for above, below in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
        drawn_up_to = max(piece.order for piece in line.pieces)
    return rows

"""Gathers a column's pieces into lines. The storeys of a fraction join the line that they stand in."""

from qacgen_resources.readers.pdf.model import Line, Piece
from qacgen_resources.readers.pdf.right_to_left import runs_right_to_left


def lines_of(pieces: list[Piece]) -> list[Line]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        last = rows[-1][-1] if rows else None
        if last and _share_a_line(last, piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [Line(row if len(row) == 1 else _ordered(row)) for row in rows]


def _share_a_line(upper: Piece, lower: Piece) -> bool:
    distance, size = lower.baseline - upper.baseline, min(upper.size, lower.size)
    is_related = abs(upper.order - lower.order) < 12 or max(len(upper.text), len(lower.text)) < 16
    return distance < 0.4 * size or (distance < 0.82 * size and is_related)


def _ordered(row: list[Piece]) -> list[Piece]:
    if row[0].text == "o" and row[0].font.mono and not row[1].font.mono:
        row[0].text = "◦"  # Word's bullet of the second level.
    if row[-1].baseline - row[0].baseline < 0.4 * row[0].size:
        is_right_to_left = sum(runs_right_to_left(piece.text) for piece in row) > len(row) / 2
        return sorted(row, key=lambda piece: piece.left, reverse=is_right_to_left)
    main = max(row, key=lambda piece: len(piece.text))
    has_math = any(piece.math_characters for piece in row)
    for piece in row:
        is_short = len(piece.text) < 12
        if abs(piece.baseline - main.baseline) > 0.4 * piece.size and (is_short or (has_math and _is_formula(piece))):
            piece.unreadable = ((0, len(piece.text)),)
    return sorted(row, key=lambda piece: piece.order)


def _is_formula(piece: Piece) -> bool:
    return len(piece.text) < 30 or piece.math_characters > 0.15 * len(piece.text)

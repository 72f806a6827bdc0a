"""Reads a PDF line by line. Numbers and marks in the margins stay on their lines; only a page's halves are columns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from qacgen_resources.readers.pdf.body_style import body_style, even_out_estimated_sizes
from qacgen_resources.readers.pdf.columns import bands_of
from qacgen_resources.readers.pdf.model import SOFT_HYPHEN, Page, Piece
from qacgen_resources.readers.pdf.ocr import single_words
from qacgen_resources.readers.pdf.opening import open_pdf
from qacgen_resources.readers.pdf.reader import legible_pages
from qacgen_resources.readers.printed import Cell, Printed, PrintedLine
from qacgen_resources.settings.orchestrator import ReadingSettings

_LONGEST_LABEL = 8
_NOT_DRAWN = -1
_LABEL_OR_MARKS = re.compile(r"[(\[{]?(?:\d\d?(?:\.\d)*|[a-h]|[ivx]{1,4})[.,)\]}]?(?:\([a-h]\))?")
_TALLEST_ROW = 9
"""In multiples of the type size."""


def pdf_lines(path: Path, settings: ReadingSettings) -> Printed:
    with open_pdf(path, settings) as document:
        pages, language, warnings = legible_pages(document, path.name, settings)
        for page in pages:
            if language and page.recognised and page.pieces:
                _mend_scan(page, single_words(document, page, language))
    even_out_estimated_sizes(pages)
    size = body_style(pages).size
    return Printed([line for page in pages for line in _lines(page, size)], len(pages), tuple(warnings))


def _mend_scan(page: Page, words: list[Piece]) -> None:
    """Adds the labels and marks that OCR passed over, and drops the bars that it sees in gaps and rules."""
    for word in words:
        level = (piece for piece in page.pieces if abs(piece.baseline - word.baseline) < 0.7 * piece.size)
        if _LABEL_OR_MARKS.fullmatch(word.text) and not any(p.left < word.right and word.left < p.right for p in level):
            page.pieces.append(replace(word, order=_NOT_DRAWN))
    for piece in page.pieces:
        piece.text = " ".join(re.sub(r"(?<!\S)[|_=—]{1,2}(?!\S)(?= [A-Z(])|\|", " ", piece.text).split())
    page.pieces = [piece for piece in page.pieces if piece.text]


def _lines(page: Page, body_size: float) -> Iterator[PrintedLine]:
    for pieces, shift, width in _columns(page):
        if not page.recognised:
            _raise_labels(pieces)
        for row in _rows(pieces):
            cells = (
                Cell(piece.text.replace(SOFT_HYPHEN, "-"), (piece.left - shift) / width, (piece.right - shift) / width)
                for piece in row
            )
            main = max(row, key=lambda piece: len(piece.text))
            stands_out = main.all_bold or main.size > 1.12 * body_size
            height = main.baseline / page.height
            yield PrintedLine(tuple(cells), row[0].left - shift, stands_out, page.number, height, page.recognised)


def _rows(pieces: list[Piece]) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < 0.55 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _raise_labels(pieces: list[Piece]) -> None:
    """A table may set a row's number at the middle or foot of its cell. It is drawn just before the text's top."""
    for text, label in pairwise(reversed(pieces)):
        is_label = len(label.text) <= _LONGEST_LABEL and 0 < text.left - label.right < 10 * label.size
        if is_label and 0 < label.baseline - text.baseline < _TALLEST_ROW * label.size:
            label.baseline = text.baseline


def _columns(page: Page) -> list[tuple[list[Piece], float, float]]:
    """In reading order: the pieces, how far they stand right of the first column, and the width that they have."""
    starts = Counter(int(piece.left) for piece in page.pieces if 0.46 < piece.left / page.width < 0.6)
    readings = [_split(page, start - 2) for start, _ in starts.most_common(6)]
    # A gutter right of hanging numbers would leave them in the first column, so the fullest second column wins.
    return max([[(page.pieces, 0.0, page.width)], *readings], key=lambda found: sum(len(p) for p, at, _ in found if at))


def _split(page: Page, gutter: float) -> list[tuple[list[Piece], float, float]]:
    columns: list[tuple[list[Piece], float, float]] = []
    for band in bands_of(page.pieces, gutter):
        left, right = [p for p in band if p.left < gutter], [p for p in band if p.left >= gutter]
        if _are_columns(band, left, right, gutter, page.width):
            shift = min(piece.left for piece in right) - min(piece.left for piece in left)
            columns += [(left, 0.0, gutter), (right, shift, gutter)]
        else:
            columns.append((band, 0.0, page.width))
    return columns


def _are_columns(band: list[Piece], left: list[Piece], right: list[Piece], gutter: float, width: float) -> bool:
    """Columns are drawn one after the other, or both hold long lines. Tables and grids of options are neither."""
    long = [sum(piece.right - piece.left > 0.22 * width for piece in side) for side in (left, right)]
    if not all(long) or len(right) < 2:
        return False
    returns = sum(
        first.left >= gutter > second.left for first, second in pairwise(p for p in band if p.order != _NOT_DRAWN)
    )
    is_drawn_apart = returns <= min(2, (len(_rows(right)) - 2) // 2)
    return is_drawn_apart or (min(long) >= 8 and min(long) > 0.5 * len(_rows(band)))

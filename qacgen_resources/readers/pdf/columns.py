"""Splits a page into columns and margins, in reading order.

Text on both sides of a gap may be two columns or a table. Columns are drawn one after the other, or else both hold
full lines of prose; a table is drawn row by row and has short cells.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter

from qacgen_resources.readers.pdf.asides import is_bare_label, opens_caption
from qacgen_resources.readers.pdf.lines import lines_of
from qacgen_resources.readers.pdf.model import BodyStyle, Column, Page, Piece
from qacgen_resources.readers.pdf.right_to_left import runs_right_to_left

_MOST_SPLITS = 3
_MARGIN_WIDTH = 0.5
"""The most that a margin measures, as a share of the text beside it."""


def columns_of(page: Page, body: BodyStyle) -> list[Column]:
    return list(_split(page.pieces, body, _MOST_SPLITS))


def _split(pieces: list[Piece], body: BodyStyle, splits_left: int) -> Iterator[Column]:
    if not pieces:
        return
    gutters = _gutters(pieces, body) if splits_left else []
    for gutter in gutters:
        if margin := _margin(pieces, gutter, body):
            noted = {piece.order for piece in margin}
            yield from _split([piece for piece in pieces if piece.order not in noted], body, splits_left - 1)
            yield _column(margin, aside=True)
            return
    groups, paired = max(
        (_in_reading_order(pieces, gutter, body) for gutter in gutters), key=itemgetter(1), default=([], 0)
    )
    if not paired:
        inset = _inset_text(pieces, body)
        yield _column([piece for piece in pieces if piece.order not in inset])
        if inset:
            yield _column([piece for piece in pieces if piece.order in inset], aside=True)
        return
    for group in groups:
        yield from _split(group, body, splits_left - 1)


def _inset_text(pieces: list[Piece], body: BodyStyle) -> set[int]:
    """The order of the pieces of a caption or a note in small type that the text flows around."""
    inset: set[int] = set()
    for is_small, group in groupby(pieces, key=lambda piece: piece.size < 0.94 * body.size and not piece.font.mono):
        small = list(group) if is_small else []
        if any(
            len(piece.text) > 12 and _is_text(piece) and _stands_beside_text(piece, pieces, body) for piece in small[:6]
        ):
            inset.update(piece.order for piece in small)
    return inset


def _stands_beside_text(small: Piece, pieces: list[Piece], body: BodyStyle) -> bool:
    return any(
        abs(piece.baseline - small.baseline) < 0.7 * body.size
        and piece.size == body.size
        and (piece.right < small.left or small.right < piece.left)
        and len(piece.text) > 15
        and _is_text(piece)
        for piece in pieces
    )


def _column(pieces: list[Piece], aside: bool = False) -> Column:
    rights = sorted(piece.right for piece in pieces)
    # A line or two may stick out.
    return Column(lines_of(pieces), min(piece.left for piece in pieces), rights[-1 - len(rights) // 12], aside)


def _gutters(pieces: list[Piece], body: BodyStyle) -> list[float]:
    """Places just left of where lines of text start, with text ending further left. The likeliest come first."""
    texts = [piece for piece in pieces if _is_text(piece)]
    if len(texts) < 3:
        return []
    first_end = min(piece.right for piece in texts)
    starts = Counter(int(piece.left) for piece in texts if piece.left > first_end)
    places = [start - 0.3 * body.size for start, _ in starts.most_common(4)]
    crossing = {place: sum([piece.left < place < piece.right for piece in pieces]) for place in places}
    return sorted((place for place in places if _has_sides(pieces, place)), key=crossing.__getitem__)


def _has_sides(pieces: list[Piece], gutter: float) -> bool:
    """Whether anything right of the gutter stands level with anything left of it. On most pages nothing does."""
    left = {piece.baseline // 16 for piece in pieces if piece.right <= gutter and len(piece.text) > 4}
    return any(piece.left >= gutter and piece.baseline // 16 in left for piece in pieces)


def _is_text(piece: Piece) -> bool:
    return len(piece.text) > 4 + 4 * piece.math_characters and not piece.font.mono


def _margin(pieces: list[Piece], gutter: float, body: BodyStyle) -> list[Piece]:
    left = [piece for piece in pieces if piece.right <= gutter]
    right = [piece for piece in pieces if piece.left >= gutter]
    if not left or not right:
        return []
    narrow, wide = sorted((left, right), key=_width)
    width = _width(wide)
    if _width(narrow) > _MARGIN_WIDTH * width:
        return []
    prose = [piece for piece in wide if piece.right - piece.left > 0.8 * width and _is_text(piece)]
    crossing = sum(piece.left < gutter < piece.right and piece.size == body.size for piece in pieces)
    notes = [piece for piece in narrow if _is_text(piece)]
    if not notes or len(prose) < 3 or crossing > len(prose) / 5:
        return []
    size = prose[len(prose) // 2].size
    is_smaller = sum(piece.size < 0.95 * size for piece in notes) > len(notes) / 2
    beside = {piece.order - step for piece in pieces if piece.follows for step in (0, 1)}
    is_unlinked = sum(piece.order in beside for piece in notes) < len(notes) / 2
    if not (is_smaller or is_unlinked) or size < 0.9 * body.size:
        return []
    # A heading, or its number, may hang into the margin.
    return [
        piece
        for piece in narrow
        if piece.size < 1.08 * size and (piece.size < 0.95 * size or _is_text(piece) or piece.order not in beside)
    ]


def _width(pieces: list[Piece]) -> float:
    return max(piece.right for piece in pieces) - min(piece.left for piece in pieces)


def bands_of(pieces: list[Piece], gutter: float) -> list[list[Piece]]:
    """Text that crosses the gutter cuts the page into bands. They are given from the top down."""
    cuts = sorted(piece.baseline + side for piece in pieces if piece.left < gutter < piece.right for side in (-2, 2))
    bands: dict[int, list[Piece]] = {}
    for piece in pieces:
        bands.setdefault(bisect(cuts, piece.baseline), []).append(piece)
    return [bands[index] for index in sorted(bands)]


def _in_reading_order(pieces: list[Piece], gutter: float, body: BodyStyle) -> tuple[list[list[Piece]], int]:
    """A band of two columns is read one side at a time.

    Also gives how much text stands side by side, which is most at the true gutter.
    """
    groups: list[list[Piece]] = [[]]
    paired = 0
    for band in bands_of(pieces, gutter):
        left = [piece for piece in band if piece.right <= gutter]
        right = [piece for piece in band if piece.left >= gutter]
        if left and right and len(left) + len(right) == len(band) and _are_columns(band, left, right, gutter, body):
            groups += [right, left, []] if _starts_at_the_right(band) else [left, right, []]
            paired += min(len(left), len(right))
        else:
            groups[-1] += band
    return [sorted(group, key=lambda piece: piece.order) for group in groups if group], paired


def _are_columns(band: list[Piece], left: list[Piece], right: list[Piece], gutter: float, body: BodyStyle) -> bool:
    left_text, right_text = ([piece for piece in side if _is_text(piece)] for side in (left, right))
    if not left_text or not right_text or max(len(left_text), len(right_text)) < 2:
        return False
    tops, bottoms = ([pick(piece.baseline for piece in side) for side in (left, right)] for pick in (min, max))
    if max(tops) > min(bottoms) + left[0].size:
        return False
    crossings = sum(a.right <= gutter <= b.left for a, b in pairwise(band))
    linked = sum(a.right <= gutter <= b.left and b.follows for a, b in pairwise(band))
    if crossings <= 1 + len(band) // 25 and linked <= len(band) // 25:
        return True
    if len(left_text) == 1 and any(_hangs_beside(left_text[0], piece) for piece in right):
        return False
    if any(
        opens_caption(side[0], side[0].text, body) and len(side) < len(band) / 2 for side in (left_text, right_text)
    ):
        return True
    return _is_prose(left) and _is_prose(right) and 0.7 < _width(left) / _width(right) < 1.4


def _hangs_beside(label: Piece, piece: Piece) -> bool:
    """Whether a label such as "Figure 3.2" stands just before the piece, which is then its caption's first line."""
    is_next = piece.follows and piece.order == label.order + 1 and piece.left - label.right < 3 * label.size
    return is_next and abs(piece.size - label.size) < 0.05 * label.size and is_bare_label(label.text)


def _is_prose(pieces: list[Piece]) -> bool:
    width = _width(pieces)
    full = sum(piece.right - piece.left > 0.85 * width and len(piece.text) > 24 for piece in pieces)
    return full >= max(5, 0.55 * len(pieces))


def _starts_at_the_right(pieces: list[Piece]) -> bool:
    return sum(runs_right_to_left(piece.text) for piece in pieces) > len(pieces) / 2

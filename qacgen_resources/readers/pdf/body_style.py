"""Measures how a book's running text is set; headings and notes are told by how they differ from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log
from statistics import median

from qacgen_resources.readers.pdf.model import BodyStyle, Font, Page


def even_out_estimated_sizes(pages: Sequence[Page]) -> None:
    """OCR measures each line a little differently; only a clear difference in size means anything."""
    estimated = [page for page in pages if page.recognised]
    lines = [piece.size for page in estimated for piece in page.pieces if len(piece.text) > 20]
    if not lines:
        return
    exact = [page for page in pages if page.pieces and not page.recognised]
    usual = median(lines)
    size = body_style(exact).size if len(exact) > len(estimated) else round(usual, 1)
    for page in estimated:
        for piece in page.pieces:
            ratio = piece.size / usual
            step = 1.0 if 0.8 < ratio < 1.22 else 1.25 ** round(log(ratio, 1.25))
            piece.size = round(size * step, 1)


def body_style(pages: Sequence[Page]) -> BodyStyle:
    styles: Counter[tuple[float, Font]] = Counter()
    for page in pages:
        for piece in page.pieces:
            # A book full of listings or tables still has its prose as the body.
            styles[piece.size, piece.font] += len(piece.text) * (1 if piece.font.mono or len(piece.text) < 20 else 8)
    if not styles:
        return BodyStyle(10.0, Font(""), 1.2)
    size, font = styles.most_common(1)[0][0]
    leadings = Counter(
        round((below.baseline - above.baseline) / size * 20) / 20
        for page in pages
        for above, below in pairwise(page.pieces)
        if above.size == size == below.size
        and 0.9 * size < below.baseline - above.baseline < 3 * size
        and above.text[-1] not in ".!?:。"
    )
    return BodyStyle(size, font, leadings.most_common(1)[0][0] if leadings else 1.2)

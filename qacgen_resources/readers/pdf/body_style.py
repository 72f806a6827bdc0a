"""Measures how a book's running text is set; headings and notes are told by how they differ from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from qacgen_resources.readers.pdf.model import BodyStyle, Font, Page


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

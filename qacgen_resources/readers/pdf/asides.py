"""Tells captions, footnotes, margin notes and the labels of figures from the text that they stand beside."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qacgen_resources.language.names import label_kind
from qacgen_resources.readers.pdf.model import BodyStyle, Line, Paragraph, Piece
from qacgen_resources.readers.pdf.paragraphs import SENTENCE_END, opens_with_label

_CAPTION = re.compile(
    r"(?P<word>[^\s\d.,]{1,12})[.,]? ?(?:[A-Z]?\.?\d+(?:[.\-–]\d+)*[a-z]?|(?<= )[IVX]+\b)(?P<rest>.*)"
)
# A word follows a note's mark; an element's symbol follows an isotope's mass.
_RAISED_MARK = re.compile(r"\^\d+(?: \S|[A-Z][a-z]\w)|\^\d\d?[AI] \w")
_MISREAD = {"fic": "fig"}
"""By OCR, in small capitals."""
_DOUBLE_SPACING = 2.4
"""In multiples of the type size."""
_FOOTNOTE_MARK = re.compile(r"\^\w{1,3}|[*∗†‡§]|\d{1,3}\.? ")


def mark_asides(paragraphs: Sequence[Paragraph], body: BodyStyle) -> None:
    """Sets the kind of those of one column's paragraphs that are not part of its running text."""
    for above, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        if paragraph.kind not in ("prose", "list"):
            continue
        if opens_caption(paragraph.lines[0].pieces[0], paragraph.lines[0].text, body):
            paragraph.kind = "caption"
        elif above and above.kind == "caption" and _continues_caption(above.lines[-1], paragraph, body):
            paragraph.kind, paragraph.ends_caption = "caption", True
        elif paragraph.column.aside:
            paragraph.kind = "note"
        elif _is_figure_label(paragraph, body):
            paragraph.kind, paragraph.legible = "note", False
    _mark_footnotes(paragraphs, body)


def opens_caption(piece: Piece, text: str, body: BodyStyle) -> bool:
    """`text` is the piece's own, or that of the line that it opens."""
    match = _CAPTION.match(text)
    if not match or text[0].islower() or label_kind(_MISREAD.get(match["word"].lower(), match["word"])) != "caption":
        return False
    if text[:20].isupper():
        return True
    following = match["rest"].lstrip()[:1]
    # "Figure 2 shows..." is a sentence of the text.
    return piece.opens_bold or piece.size < 0.95 * body.size or not (following.islower() or following in (",", "("))


def is_bare_label(text: str) -> bool:
    """Whether a caption is only "Figure 3.2" so far."""
    match = _CAPTION.match(text)
    return match is not None and not match["rest"].strip(" .:")


def _continues_caption(last: Line, paragraph: Paragraph, body: BodyStyle) -> bool:
    first = paragraph.lines[0]
    if is_bare_label(last.text) and paragraph.kind == "prose" and not (first.all_bold or opens_with_label(first)):
        # Many figures have no more than a label, so what follows in the text's own type is the text.
        is_set_apart = first.size < 0.95 * body.size or all(line.font.italic for line in paragraph.lines)
        if is_set_apart and first.baseline - last.baseline < _DOUBLE_SPACING * last.size:
            return True
    is_set_alike = (first.size == last.size < 0.95 * body.size) or (paragraph.text.isupper() and last.text.isupper())
    return is_set_alike and first.baseline - last.baseline < 1.3 * body.leading * max(last.size, first.size)


def _is_figure_label(paragraph: Paragraph, body: BodyStyle) -> bool:
    """Scraps that form no sentence: in a font of their own, or scattered over the width."""
    lines, first = paragraph.lines, paragraph.lines[0]
    if paragraph.kind != "prose" or SENTENCE_END.search(lines[-1].text):
        return False
    is_scattered = 2 * sum(_has_hole(line) for line in lines) >= len(lines) and not first.all_bold
    is_foreign = first.font.family != body.font.family and not first.all_bold and first.size < 1.05 * body.size
    is_foreign = (is_foreign and not first.font.math) or first.size < 0.75 * body.size
    if is_scattered:
        return is_foreign or len(lines) > 1
    is_inset = first.left > paragraph.column.left + 2 * body.size
    return is_foreign and is_inset and all(len(piece.text) < 40 for line in lines for piece in line.pieces)


def _has_hole(line: Line) -> bool:
    return any(abs(b.left - a.right) > 2 * line.size and len(a.text) > 3 for a, b in pairwise(line.pieces))


def _mark_footnotes(paragraphs: Sequence[Paragraph], body: BodyStyle) -> None:
    """Footnotes are the small type at the foot of a column, from the first note's mark on."""
    start = len(paragraphs)
    while start and (
        paragraphs[start - 1].size < 0.94 * body.size or _RAISED_MARK.match(paragraphs[start - 1].lines[0].text)
    ):
        start -= 1
    small = paragraphs[start:]
    if not small or small[-1].column.aside or small[-1].lines[-1].baseline < 0.6 * small[-1].page.height:
        return
    marks = set(re.findall(r"\^(\d+)", " ".join(paragraph.text for paragraph in paragraphs[:start])))
    for index, paragraph in enumerate(small):
        mark = _FOOTNOTE_MARK.match(paragraph.lines[0].text)
        if mark and (not mark[0][0].isdecimal() or mark[0].strip(". ") in marks) and paragraph.kind != "equation":
            # What is left of the previous page's last note stands just above, and starts within a sentence.
            carried = index and small[index - 1].kind == "prose" and small[index - 1].text[0].islower() and start
            for note in small[index - bool(carried) :]:
                note.kind, note.legible = "footnote", True
            return

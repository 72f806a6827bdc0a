"""Follows the text from column to column and page to page, past whatever stands between a paragraph's halves."""

from collections.abc import Iterator, Sequence

from qacgen_resources.readers.pdf.asides import is_bare_label
from qacgen_resources.readers.pdf.model import Paragraph
from qacgen_resources.readers.pdf.paragraphs import SENTENCE_END, may_continue

_FLOATING = ("caption", "footnote", "note", "table")
_MOST_PAGES_BETWEEN = 3
_LONGEST_BOX = 16


def join_paragraphs(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """The parts of each block. What interrupted a block comes after it."""
    indents = _indents_first_lines(paragraphs)
    current: list[Paragraph] = []
    waiting: list[list[Paragraph]] = []
    resumes_at = 0
    for index, paragraph in enumerate(paragraphs):
        if index > resumes_at and current and paragraph.kind not in _FLOATING:
            resumes_at = index + _length_of_box(current[-1], paragraphs[index : index + _LONGEST_BOX])
        if paragraph.kind in _FLOATING or index < resumes_at:
            if waiting and _extends_aside(waiting[-1][-1], paragraph):
                waiting[-1].append(paragraph)
            else:
                waiting.append([paragraph])
        elif current and _continues(current[-1], paragraph, indents, interrupted=bool(waiting)):
            current.append(paragraph)
        else:
            yield from filter(None, (current, *waiting))
            current, waiting = [paragraph], []
    yield from filter(None, (current, *waiting))


def _length_of_box(above: Paragraph, following: Sequence[Paragraph]) -> int:
    """How many paragraphs in another type, such as a sidebar's, stand in the middle of the sentence above."""
    last = above.lines[-1]
    if above.kind != "prose" or len(above.lines) < 2 or not (last.text[-1].isalpha() or last.text[-1] in ",-"):
        return 0
    for count, paragraph in enumerate(following):
        first = paragraph.lines[0]
        if paragraph.level is not None and paragraph.level <= 2:
            break
        if paragraph.kind == "prose" and first.size == last.size and first.font.family == last.font.family:
            is_elsewhere = paragraph.column is not above.column and following[0].kind != "equation"
            return (
                count if is_elsewhere and first.text[0].islower() and _continues(above, paragraph, False, True) else 0
            )
    return 0


def _indents_first_lines(paragraphs: Sequence[Paragraph]) -> bool:
    shapes = [
        paragraph.lines[0].left - paragraph.lines[1].left > 0.6 * paragraph.lines[0].size
        for paragraph in paragraphs
        if paragraph.kind == "prose" and len(paragraph.lines) > 2
    ]
    return sum(shapes) > 0.35 * len(shapes)


def _extends_aside(above: Paragraph, below: Paragraph) -> bool:
    if above.kind == below.kind == "table":
        return below.page.number == above.page.number + 1 and len(above.rows[0]) == len(below.rows[0])
    if above.kind == below.kind == "caption":
        return below.ends_caption and is_bare_label(above.text)
    return above.kind == below.kind == "note" and not above.legible and not below.legible and above.page is below.page


def _continues(above: Paragraph, below: Paragraph, indents: bool, interrupted: bool) -> bool:
    last, first = above.lines[-1], below.lines[0]
    if below.page.number - above.page.number > _MOST_PAGES_BETWEEN:
        return False
    is_new_column = above.column is not below.column
    if above.kind == below.kind == "code":
        return is_new_column and not interrupted
    if above.kind not in ("prose", "list") or below.kind != "prose" or abs(above.size - below.size) > 0.08 * below.size:
        return False
    is_open = not SENTENCE_END.search(last.text)
    is_full = above.column.right - last.right < 0.2 * (above.column.right - above.column.left)
    if is_open and may_continue(first.text) and not first.opens_bold:
        is_as_wide_as_before = len(above.lines) > 1 and last.right > above.lines[-2].right - 3 * last.size
        return (is_new_column or interrupted or above.kind == "prose") and (is_full or is_as_wide_as_before)
    if not is_new_column or not is_full or first.opens_bold or last.all_bold:
        return False
    margin = below.lines[1].left if len(below.lines) > 1 else below.column.left
    if first.left - margin > 0.6 * first.size:
        return False
    return is_open or (indents and above.kind == "prose" and above.column.right - last.right < 0.5 * last.size)

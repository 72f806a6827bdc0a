"""Groups a column's lines into paragraphs, listings, tables and displayed formulas."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from qacgen_resources.lake.rows.text import BlockKind
from qacgen_resources.language.names import label_kind
from qacgen_resources.readers.numbering import split_heading
from qacgen_resources.readers.pdf.model import PLAIN_BULLETS, BodyStyle, Column, Line, Page, Paragraph
from qacgen_resources.readers.pdf.right_to_left import runs_right_to_left
from qacgen_resources.readers.pdf.tables import table_at

BULLET = re.compile(rf"[{PLAIN_BULLETS}▫□○‣⁃∙·►▶➢➤✓❖◆∗*\ufffd] ?(?=\S)|[–—-] (?=\S)")
ENUMERATOR = re.compile(r"(\(?(\d{1,3}|[a-zA-H]|[ivx]{1,4})\)|(\d{1,3}|[a-zA-H]|[ivx]{1,4})\.|\[\d{1,3}\]) (?=\S)")
SENTENCE_END = re.compile(r"[.!?:…。！？：।؟□■∎][\"'”’»)\]」]*(\^\S+)?$")
_WORD = re.compile(r"(?<![_^\w])[^\W\d_]{3,}")
_RELATION = re.compile("[=≈≤≥≠≡∝<>→⇒]")


def may_continue(text: str) -> bool:
    """Whether it starts in lower case, or in a script without capitals."""
    return text[0].isalpha() and not text[0].isupper()


def paragraphs_of(column: Column, page: Page, body: BodyStyle) -> Iterator[Paragraph]:
    lines, index = column.lines, 0
    listed = _listing_on_a_grid(lines, body)
    current: Paragraph | None = None
    while index < len(lines):
        line = lines[index]
        kind: BlockKind = "code" if index in listed else _line_kind(line, column, body)
        if kind != "code" and len(line.pieces) > 1 and (table := table_at(lines, index)):
            if current:
                yield current
            current = None
            count, rows = table
            yield Paragraph(lines[index : index + count], page, column, "table", rows=rows)
            index += count
            continue
        if current and _continues(current, line, kind, body):
            current.lines.append(line)
        else:
            if current:
                yield current
            current = Paragraph([line], page, column, kind)
        index += 1
    if current:
        yield current


def _listing_on_a_grid(lines: Sequence[Line], body: BodyStyle) -> set[int]:
    """The lines of listings in the text's own typeface. Only some lines show the grid, and they speak for the rest."""
    shows_grid = [
        line.mono_share > 0 and any(p.font.mono and p.font.family == body.font.family for p in line.pieces)
        for line in lines
    ]
    if body.font.mono or not any(shows_grid):
        return set()
    breaks = [
        i
        for i in range(1, len(lines))
        if lines[i].baseline - lines[i - 1].baseline > 1.17 * body.leading * lines[i].size
    ]
    return {
        index
        for start, end in pairwise([0, *breaks, len(lines)])
        if 3 * sum(shows_grid[start:end]) >= end - start
        for index in range(start, end)
    }


def _line_kind(line: Line, column: Column, body: BodyStyle) -> BlockKind:
    if line.font.mono and not body.font.mono and (line.mono_share > 0.9 or _is_numbered_code(line)):
        return "code"
    is_inset = line.left - column.left > 2 * line.size
    if line.text in ("□", "■", "∎"):
        return "prose"
    if line.math_share or (is_inset and _RELATION.search(line.text)):
        letters = sum(map(len, _WORD.findall(line.text)))
        share = letters / len(line.text)
        is_formula = share < 0.5 and (line.math_share > 0.2 or share < 0.3) if is_inset else not letters
        if is_formula and line.size < 1.15 * body.size and not _opens_item(line):
            return "equation"
    return "list" if _opens_item(line) else "prose"


def _opens_item(line: Line) -> bool:
    # An unknown glyph before words is a bullet; before a formula it is a big operator.
    if line.text[0] in "\ufffd∗·*-–" and line.math_share > 0.1:
        return False
    return bool(BULLET.match(line.text) or ENUMERATOR.match(line.text))


def _is_numbered_code(line: Line) -> bool:
    return (
        line.pieces[0].text.isdecimal() and all(piece.font.mono for piece in line.pieces[1:]) and line.mono_share > 0.5
    )


def _continues(paragraph: Paragraph, line: Line, kind: BlockKind, body: BodyStyle) -> bool:
    last = paragraph.lines[-1]
    size = max(last.size, line.size)
    distance = (line.baseline - last.baseline) / size
    if len(last.text) < 6 and len(paragraph.lines) == 1 and kind == "prose" and ENUMERATOR.match(f"{last.text} x"):
        paragraph.kind = "list" if distance < 3 and last.size < 1.15 * body.size else paragraph.kind
        return paragraph.kind == "list"
    if paragraph.kind == "code":
        is_comment = line.text.startswith(("#", "//")) or (line.mono_share > 0.3 and " #" in line.text)
        return (kind == "code" or is_comment) and distance < 3.2 * body.leading
    if paragraph.kind == "equation":
        is_fragment = len(line.text) < 12 and line.left - paragraph.column.left > 2 * size
        return (kind == "equation" or is_fragment) and distance < 3.5
    has_tall_math = distance < 2.2 and any(piece.unreadable for piece in (*last.pieces, *line.pieces))
    if distance > max(body.leading, 1.15) * (1.3 if size > 1.15 * body.size else 1.17) and not has_tall_math:
        return False
    is_mixed = paragraph.page.recognised or last.font.mono != line.font.mono or last.font.math or line.font.math
    if abs(last.size - line.size) > (0.25 if is_mixed else 0.06) * size:
        return False
    if (
        paragraph.page.recognised
        and len(paragraph.lines) == 1
        and last.size > line.size
        and last.right < paragraph.column.right - 4 * size
    ):
        return False
    ends_sentence = bool(SENTENCE_END.search(last.text))
    if size < 0.94 * body.size and line.text[0] == "^" == paragraph.lines[0].text[0]:
        return False  # The next footnote.
    if last.text[-1] in "□■∎" or (ends_sentence and opens_with_label(line)):
        return False
    if kind == "list" and (paragraph.kind == "list" or ends_sentence or line.text[0] in PLAIN_BULLETS):
        return False
    if len(last.text) < 20 and len(paragraph.lines) == 1 and _is_only_a_label(last.text):
        return False
    if min(last.size, line.size) > 1.15 * body.size:
        return last.all_bold == line.all_bold and not re.match(r"\d+(\.\d+)+\.? ", line.text)
    if _ends_early(paragraph, line, ends_sentence):
        return False
    if last.all_bold != line.all_bold and len(paragraph.lines) < 3 and last.all_bold and not line.opens_bold:
        return line.text[0].islower()
    return _aligns(paragraph, line, kind, ends_sentence)


def _is_only_a_label(text: str) -> bool:
    """Such as "Chapter 3", whose title follows."""
    heading = split_heading(text)
    return heading.label is not None and not heading.title


def opens_with_label(line: Line) -> bool:
    """Such as "Example 3" in bold."""
    return line.opens_bold and label_kind(line.text.partition(" ")[0]) is not None


def _ends_early(paragraph: Paragraph, following: Line, ends_sentence: bool) -> bool:
    """Whether the next line's first word would have fitted on the last one."""
    last, column = paragraph.lines[-1], paragraph.column
    if last.text[-1] in "-\u00ad" or (may_continue(following.text) and not ends_sentence and len(last.text) > 24):
        return False
    is_centred_below = (
        following.left > last.left + last.size
        and abs(following.left + following.right - last.left - last.right) < last.size
    )
    if is_centred_below and not ends_sentence:
        return False
    first_word = following.text.split(" ", 1)[0] if " " in following.text or following.text.isascii() else "  "
    needed = (len(first_word) + 1) * (following.right - following.left) / len(following.text) + last.size
    if runs_right_to_left(last.text):
        return last.left - column.left > needed
    right = max(following.right, *(line.right for line in paragraph.lines[-3:]))
    starts_anew = not following.text[0].islower()
    if len(paragraph.lines) == 1 and (starts_anew or paragraph.kind == "list"):
        # One line says nothing of the paragraph's own width; assume that it is inset alike on both sides.
        right = max(
            right, column.right - min(last.left - column.left, 3 * last.size) - (not ends_sentence) * 2 * last.size
        )
    room = min(right, column.right) - last.right
    return room > needed * (1 if ends_sentence else 1.5) + (0 if starts_anew else 5 * last.size)


def _aligns(paragraph: Paragraph, line: Line, kind: BlockKind, ends_sentence: bool) -> bool:
    last = paragraph.lines[-1]
    indent = (line.left - last.left) / line.size
    if abs(indent) < 0.6 or runs_right_to_left(line.text):
        return True
    if kind in ("equation", "code") and indent > 1.5 and paragraph.kind != "list":
        return False
    if len(paragraph.lines) == 1:
        # The first line is indented or hangs; a further indent after a whole sentence starts a new paragraph.
        return indent < 0 or not ends_sentence or paragraph.kind == "list" or last.opens_bold
    return not ends_sentence and (may_continue(line.text) or indent > 0)

"""Finds the paragraphs that look like headings, and the place where a known title stands."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rapidfuzz import fuzz

from qacgen_resources.language.names import label_kind
from qacgen_resources.readers.pdf.hyphens import LineJoiner
from qacgen_resources.readers.pdf.model import BodyStyle, Line, Paragraph
from qacgen_resources.readers.pdf.outline.numbering import Numbered, split_number

_MOST_LINES = 4
_MOST_CHARACTERS = 180
_NOT_A_LETTER = re.compile(r"[\W_]+")
_PLAIN_TITLE = re.compile(r"(?:[^\W\d_]|[ ,:’'-]){3,60}[^\W\d_]")
_UNIT = re.compile(r"(\D{2,20}?) ?[A-Z]?\.?\d")


class Style(NamedTuple):
    """Sorts from the plainest to the most prominent."""

    size: float
    bold: bool
    capitals: bool
    upright: bool
    family: str


@dataclass(slots=True, eq=False)
class Heading:
    paragraphs: list[Paragraph]
    """The title, and before it a label such as "Chapter 8" if that stands apart."""
    name: Numbered
    style: Style
    stands_out: bool
    opens_page: bool
    level: int | None = None
    listed_at: int | None = None
    """Its indent in the printed contents."""
    _keys: frozenset[str] = frozenset()

    def keys(self) -> frozenset[str]:
        """The forms in which a bookmark or the contents may name it."""
        if not self._keys:
            whole, (_, number, title) = " ".join(part.text for part in self.paragraphs), self.name
            self._keys = frozenset(map(match_key, {whole, title, (number or "") + title}))
        return self._keys

    @property
    def page(self) -> int:
        return self.paragraphs[0].page.number

    @property
    def names_a_unit(self) -> bool:
        """Such as "Example 3" or "Theorem 2.1", which is no section however large it is set."""
        match = _UNIT.match(self.name.title)
        return not self.name.number and match is not None and label_kind(match[1]) is not None


def candidates_on(paragraphs: Sequence[Paragraph], body: BodyStyle, joiner: LineJoiner) -> list[Heading]:
    """All of a page's paragraphs that are short enough to be headings, whether or not they stand out."""
    found: list[Heading] = []
    text_above = 0
    for index, paragraph in enumerate(paragraphs):
        if _is_short(paragraph, body):
            heading = candidate(paragraph, body, joiner, opens_page=text_above < 2)
            above = found[-1] if found and found[-1].paragraphs[-1] is paragraphs[index - 1] else None
            if above and (whole := _label_on_two_lines(above, heading)):
                found.pop()
                heading = whole
            elif above and _labels(above, heading, body):
                label = found.pop()
                name = label.name._replace(title=_title_text(paragraph, joiner))
                heading = replace(heading, paragraphs=[*label.paragraphs, paragraph], name=name, stands_out=True)
                heading.opens_page = label.opens_page
                heading.style = max(heading.style, label.style) if name.label else heading.style
            if not heading.stands_out and 0 < index < len(paragraphs) - 1:
                heading.stands_out = _is_plain_heading(*paragraphs[index - 1 : index + 2], body=body)
            if _heads_a_table(paragraph, paragraphs[index + 1 : index + 2], body):
                heading.stands_out = False
            if len(heading.name.title) <= _MOST_CHARACTERS:
                found.append(heading)
        if paragraph.kind != "note":
            text_above += len(paragraph.lines) if paragraph.size < 1.1 * body.size else 0
    return found


def _is_plain_heading(above: Paragraph, paragraph: Paragraph, below: Paragraph, *, body: BodyStyle) -> bool:
    """In the size and weight of the text, but spaced as a heading, and centred or in italics or another typeface."""
    line, column = paragraph.lines[0], paragraph.column
    if len(paragraph.lines) > 1 or paragraph.kind != "prose" or below.kind != "prose" or len(below.lines) < 2:
        return False
    if not _PLAIN_TITLE.fullmatch(line.text) or not line.text[0].isupper() or line.size < 0.95 * body.size:
        return False
    space_above, space_below = line.baseline - above.lines[-1].baseline, below.lines[0].baseline - line.baseline
    if space_above < max(space_below - 1, 1.4 * body.leading * body.size) or above.lines[-1].text[-1] in ":,":
        return False
    inset = line.left - column.left
    if inset > 3 * line.size and abs(inset - (column.right - line.right)) < 1.5 * line.size:
        return all(word[0].isupper() for word in line.text.split() if len(word) > 4)
    return inset < 2 * line.size and line.font != body.font and not line.font.mono and space_above > space_below + 1


def _heads_a_table(paragraph: Paragraph, following: Sequence[Paragraph], body: BodyStyle) -> bool:
    last = paragraph.lines[-1]
    return last.size < 1.09 * body.size and any(
        table.kind == "table" and table.top - last.baseline < 0.7 * last.size for table in following
    )


def _is_short(paragraph: Paragraph, body: BodyStyle) -> bool:
    first = paragraph.lines[0]
    if first.size > 1.09 * body.size:
        return len(paragraph.lines) <= _MOST_LINES
    if paragraph.kind not in ("prose", "list", "note") or len(paragraph.lines) > 2:
        return False
    return first.font != body.font or first.all_bold or len(paragraph.lines) == 1 or paragraph.text[-1] not in ".:"


def candidate(paragraph: Paragraph, body: BodyStyle, joiner: LineJoiner, opens_page: bool = False) -> Heading:
    text = _title_text(paragraph, joiner)
    name, pieces = split_number(text), paragraph.lines[0].pieces
    if not name.number and len(pieces) > 1 and re.fullmatch("[A-Z]|[IVX]+", pieces[0].text):
        name = Numbered(None, pieces[0].text, text.partition(" ")[2])
    line = max(paragraph.lines[-2:], key=lambda line: sum(map(str.isalpha, line.text)))
    is_bold = all(line.all_bold for line in paragraph.lines[-2:]) and not body.font.bold
    is_capitals = name.title.isupper() and len(name.title) > 3
    if name.depth > 1 and len(paragraph.lines[0].pieces) > 1:
        # Code or a formula in a title has a font of its own; the number has the heading's.
        line = Line(paragraph.lines[0].pieces[:1])
    is_large = line.size > 1.09 * body.size
    style = Style(
        round(line.size * 2) / 2, is_bold, is_capitals and not is_large, not line.font.italic, line.font.family
    )
    is_short_line = len(paragraph.lines) == 1 and len(text) < 70 and not name.title[:1].islower()
    is_numbered = name.depth > 1 and (line.font != body.font or is_short_line) and not line.font.math
    is_set_apart = (
        is_bold or is_capitals or is_numbered or (is_short_line and name.label in ("part", "chapter", "appendix"))
    )
    is_text = paragraph.kind in ("prose", "list") or (
        is_large and paragraph.kind != "table" and paragraph.kind != "caption"
    )
    least_size = (0.78 if is_bold and line.font.family == body.font.family else 0.93) * body.size
    is_sentence = text[-1] in ".,;:" and bool(name.title) and not is_capitals and line.size < 1.3 * body.size
    stands_out = (
        is_text
        and (is_large or (is_set_apart and line.size > least_size and len(paragraph.lines) < 3))
        and not is_sentence
        and (is_large or "=" not in text)
        and text[0] not in "^_"
        and not _is_illusion(paragraph, body)
        and (sum(map(str.isalpha, text)) > max(1, 0.35 * len(text)) or bool(name.label))
        and (not text[0].islower() or line.size > 1.3 * body.size or line.font.mono)
        and max(len(line.pieces) for line in paragraph.lines) < (6 if is_large else 3)
    )
    return Heading([paragraph], name, style, stands_out, opens_page)


def _is_illusion(paragraph: Paragraph, body: BodyStyle) -> bool:
    """Garbled text; or a line of prose that OCR measured too large, for a bracket or a tall letter in it."""
    first, column = paragraph.lines[0], paragraph.column
    if all(piece.unreadable == ((0, len(piece.text)),) for piece in first.pieces):
        return True
    is_long = first.right - first.left > 0.85 * (column.right - column.left) or first.text[-1] in "।:"
    return paragraph.page.recognised and is_long and first.size < 1.5 * body.size


def _title_text(paragraph: Paragraph, joiner: LineJoiner) -> str:
    text = joiner.join([line.text for line in paragraph.lines])
    if not paragraph.page.recognised:
        return text
    # OCR reads small capitals in either case, and the section sign as a dollar.
    is_capitals = sum(map(str.isupper, text)) > max(sum(map(str.islower, text)), 3)
    return re.sub(r"^\$(?=\d)", "§", text.upper() if is_capitals else text)


def _label_on_two_lines(word: Heading, number: Heading) -> Heading | None:
    """As Sphinx and LaTeX's fncychap set it: "CHAPTER", and beneath that "TWO"."""
    if not word.opens_page or word.name.number or label_kind(word.name.title) is None:
        return None
    name = split_number(f"{word.name.title} {number.paragraphs[0].text}")
    if not name.label or name.title:
        return None
    return Heading([*word.paragraphs, *number.paragraphs], name, max(word.style, number.style), True, True)


def _labels(label: Heading, title: Heading, body: BodyStyle) -> bool:
    if label.name.title or label.name.depth != 1 or not title.name.title or title.name.label or title.name.depth > 1:
        return False
    is_known = label.name.label not in (None, "unknown")
    if is_known and label.opens_page and label.style.size < 1.09 * body.size:
        return title.stands_out or title.paragraphs[0].text[-1] != "."
    is_prominent = title.style.size > 1.25 * body.size and (label.opens_page or label.style.size > 1.25 * body.size)
    return title.stands_out and (is_known or is_prominent)


def match_key(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())


def best_match(title: str, headings: Sequence[Heading]) -> Heading | None:
    """The heading that a bookmark or an entry of the contents names. Either may leave out the number or a subtitle."""
    name = split_number(title)
    keys = {match_key(title), match_key(name.title)} - {""}
    best, best_score = None, 0.0
    for heading in sorted(headings, key=lambda heading: not heading.stands_out):
        if best_score >= 115 and not heading.stands_out:
            break
        own = heading.keys()
        score = max((fuzz.ratio(key, other) for key in keys for other in own), default=0.0)
        same_number = name.number is not None and name.number == heading.name.number
        is_start = any(len(key) > 5 < len(other) and (key in other or other in key) for key in keys for other in own)
        if heading.stands_out and (is_start or (same_number and (score > 50 or not name.title))):
            score = max(score, 80)
        if score >= (72 if heading.stands_out else 88):
            score += 15 * heading.stands_out + 5 * same_number + heading.style.size / 10
            if score > best_score:
                best, best_score = heading, score
    return best

"""Writes joined paragraphs as blocks, keeping the page of every character."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from qacgen_resources.lake.rows.text import Block, PageStart, Span
from qacgen_resources.readers.pdf.flow import join_paragraphs
from qacgen_resources.readers.pdf.hyphens import LineJoiner
from qacgen_resources.readers.pdf.model import SOFT_HYPHEN, UNKNOWN_GLYPH, Line, Page, Paragraph
from qacgen_resources.readers.pdf.paragraphs import BULLET
from qacgen_resources.readers.pipe_table import pipe_table

_LONGEST_TERM_WORDS = 6
_EQUATION_LINE = re.compile(r"[=≈≅≤≥≠≡∝<>→⇒∈⊂]|^[+−□■∎]|^\(?\w[\w.]*\)")
_POWER_OF_A_FUNCTION = r"\b(?:(?:sin|cos|tan|cot|sec|csc)h?|log)\^\d+(?= ?(?:[(\d]|\w{1,2}\b(?<![a-z]{2})))"
_RAISED_NUMBER = re.compile(
    rf"{_POWER_OF_A_FUNCTION}|"
    r"(?:^|(?<=[^\W\d]{3})|(?<=[^\d][.,;:!?”’\"])|(?<=\d{4}[.,;])|(?<=[a-z]{2}\))) ?\^(\d+)"
)


class _Draft:
    def __init__(self) -> None:
        self.pages: list[PageStart] = []
        self.unreadable: list[tuple[int, int]] = []
        self.terms: list[str] = []
        self.length = 0
        self._texts: list[str] = []

    def add(self, text: str, page: Page, joint: str = "", dropped: int = 0) -> int:
        """Drops characters from the end of what was added last. Gives the offset at which the text now stands."""
        if self._texts:
            self._texts[-1] = self._texts[-1][: -dropped or None] + joint
            self.length += len(joint) - dropped
        offset = self.length
        if not self.pages or self.pages[-1].page != page.number:
            self.pages.append(PageStart(offset=offset, page=page.number, label=page.label))
        self._texts.append(text)
        self.length += len(text)
        return offset

    def text(self) -> str:
        return "".join(self._texts).replace(SOFT_HYPHEN, "-")


def blocks_of(paragraphs: Sequence[Paragraph], joiner: LineJoiner) -> Iterator[Block]:
    footnotes: defaultdict[int, set[str]] = defaultdict(set)
    for paragraph in paragraphs:
        if paragraph.kind == "footnote":
            footnotes[paragraph.page.number].update(
                re.findall(r"(?m)^\^?(\d+)", "\n".join(x.text for x in paragraph.lines))
            )
    for parts in join_paragraphs(paragraphs):
        first, draft = parts[0], _Draft()
        if first.title is not None:
            draft.add(first.title, first.page)
        elif first.kind == "code":
            _write_code(draft, parts)
        elif first.kind == "table":
            _write_table(draft, parts)
        else:
            _write_text(draft, parts, joiner, footnotes)
        text = draft.text()
        is_scrambled = first.kind == "equation" and _has_loose_storey(text)
        if not first.legible or is_scrambled or (first.kind in ("equation", "table") and draft.unreadable):
            draft.unreadable = [(0, len(text))]
        if UNKNOWN_GLYPH in text:
            draft.unreadable += [match.span() for match in re.finditer(UNKNOWN_GLYPH, text)]
        yield Block(
            kind=first.kind,
            level=first.level,
            number=first.number,
            text=text,
            pages=tuple(draft.pages),
            terms=_terms(draft.terms, text),
            unreadable=_merged(draft.unreadable, len(text)),
        )


def _has_loose_storey(equation: str) -> bool:
    """Each line of a display states something, unless it is the top or bottom of a fraction, or a sum's limit."""
    lines = equation.split("\n")
    return len(lines) > 1 and not all(map(_EQUATION_LINE.search, lines))


def _write_text(draft: _Draft, parts: list[Paragraph], joiner: LineJoiner, footnotes: dict[int, set[str]]) -> None:
    previous = ""
    for part in parts:
        marks = footnotes.get(part.page.number)
        for line in part.lines:
            text = line.text
            spans = list(_doubtful_spans(line))
            if not previous and part.kind == "list" and (bullet := BULLET.match(text)):
                text, shift = "- " + text[bullet.end() :], 2 - bullet.end()
                spans = [(max(start + shift, 2), end + shift) for start, end in spans if end > bullet.end()]
            if marks and "^" in text and not spans:
                text = _with_footnote_marks(text, marks)
            dropped, joint = (0, "\n") if part.kind == "equation" or not previous else joiner.joint(previous, text)
            term_runs_on = bool(draft.terms) and previous.endswith(draft.terms[-1])
            offset = draft.add(text, part.page, joint, dropped)
            draft.unreadable += [(offset + start, offset + end) for start, end in spans]
            terms = [term for piece in line.pieces for term in piece.terms]
            if terms and term_runs_on and text.startswith(terms[0]):
                head = draft.terms.pop()
                terms[0] = head[: len(head) - dropped] + joint + terms[0]
            draft.terms += terms
            previous = text


def _with_footnote_marks(text: str, marks: set[str]) -> str:
    """A raised number after a word is no power if a note on the page has that number."""
    return _RAISED_NUMBER.sub(
        lambda match: (f"[^{match[1]}]" if match.start() else f"[^{match[1]}]: ") if match[1] in marks else match[0],
        text,
    ).replace("]:  ", "]: ")


def _doubtful_spans(line: Line) -> Iterator[tuple[int, int]]:
    offset = 0
    for piece in line.pieces:
        for start, end in piece.unreadable:
            yield offset + start, offset + end
        offset += len(piece.text) + 1


def _write_code(draft: _Draft, parts: list[Paragraph]) -> None:
    pieces = [piece for part in parts for line in part.lines for piece in line.pieces]
    pitch = max(median((piece.right - piece.left) / len(piece.text) for piece in pieces), 0.1)
    # Facing pages have different margins, so indents are measured from each column's own edge.
    margin = min(line.left - part.column.left for part in parts for line in part.lines)
    for part in parts:
        steps = [below.baseline - above.baseline for above, below in zip(part.lines, part.lines[1:], strict=False)]
        leading = min([*steps, 1.6 * part.size])
        for line, step in zip(part.lines, [0.0, *steps], strict=True):
            text = ""
            for piece in line.pieces:
                column = round((piece.left - part.column.left - margin) / pitch)
                text = text.ljust(max(min(column, 200), len(text) + bool(text))) + piece.text
            draft.add(text, part.page, "\n\n" if step > 1.5 * leading else "\n")


def _write_table(draft: _Draft, parts: list[Paragraph]) -> None:
    draft.add(pipe_table(parts[0].rows), parts[0].page)
    for part in parts[1:]:
        rows = part.rows[1:] if part.rows[0] == parts[0].rows[0] else part.rows
        draft.add(pipe_table([parts[0].rows[0], *rows]).split("\n", 2)[2], part.page, "\n")
    if any(piece.unreadable and piece.math_characters for part in parts for x in part.lines for piece in x.pieces):
        draft.unreadable.append((0, draft.length))


def _terms(emphasised: list[str], text: str) -> tuple[str, ...]:
    terms = (term.strip(' .,;:!?()“”"') for term in dict.fromkeys(emphasised))
    return tuple(
        dict.fromkeys(
            term
            for term in terms
            if sum(map(str.isalpha, term)) > 1 and term.count(" ") < _LONGEST_TERM_WORDS and term in text
        )
    )


def _merged(spans: list[tuple[int, int]], length: int) -> tuple[Span, ...]:
    merged: list[list[int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return tuple(Span(start=start, end=min(end, length)) for start, end in merged if start < min(end, length))

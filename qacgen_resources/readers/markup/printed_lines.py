"""Reads sources without pages line by line, with the labels that their lists show."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from lxml import etree

from qacgen_resources.readers.markup.docx_numbering import whole_number, written
from qacgen_resources.readers.markup.inline import local_name, tidy
from qacgen_resources.readers.markup.meaning import BLOCK_TAGS, meaning_of
from qacgen_resources.readers.markup.tables import holds_data
from qacgen_resources.readers.markup.tree import GAP
from qacgen_resources.readers.printed import Cell, PrintedLine

_POINTS_A_SPACE = 6
_LIST_STYLES = {
    "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman",
    "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter", "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter", "lower-roman": "lowerRoman", "upper-roman": "upperRoman",
}  # fmt: skip
_GAP = re.compile(r"\t|\s{3,}")
_MARKUP = re.compile(
    r"\*{2,3}|(?<!_)__(?!_)|`|</?(?:b|i|u|em|strong|sub|sup|span|div|p|br)\b[^<>]{0,200}>|\\(?=[\W_])"
    r"|(?<![\w*])[*_](?=[\w(\[])(?!_)|(?<=[\w.)\]])(?<!_)[*_](?![\w*])"
)
_OPENING = re.compile(r"^(?:> ?)*(?:#{1,6} |[-*+] (?=\(?\w{1,4}[.)] ))?")
_RULE = re.compile(r"[\s|:=*-]*")
_FIRST_ITEM = re.compile(r"^1(?=[.)] )", re.MULTILINE)


def typed_lines(text: str) -> list[PrintedLine]:
    """Of Markdown or plain text. A fenced listing is kept, but can open no question."""
    lines, is_fenced = [], False
    for typed in _counted_out(text).replace("&nbsp;", " ").split("\n"):
        line = typed.strip()
        if line.startswith("```"):
            is_fenced = not is_fenced
        elif is_fenced and line:
            lines += _line([f"│ {line}"], 0, False)
        elif not _RULE.fullmatch(line):
            stands_out = line.startswith("#") or (line.startswith("**") and line.endswith("**"))
            plain = _OPENING.sub("", _MARKUP.sub("", line))
            cells = plain.strip("|").split("|") if plain.startswith("|") else _GAP.split(plain)
            spaces = len(wide := typed.expandtabs(4)) - len(wide.lstrip())
            lines += _line(cells, _POINTS_A_SPACE * spaces, stands_out)
    return lines


def _counted_out(text: str) -> str:
    """Markdown numbers a list by itself when every item is typed as "1."."""
    if re.search(r"^[ #*]*2[.)]", text, re.MULTILINE):
        return text
    first, *items = _FIRST_ITEM.split(text)
    return first + "".join(f"{number}{item}" for number, item in enumerate(items, 1))


def tree_lines(root: etree._Element) -> list[PrintedLine]:
    """Of an HTML tree."""
    lines: list[PrintedLine] = []
    texts: list[tuple[str, bool]] = []
    counts: list[int] = []
    label, emphasis = "", 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = local_name(element)
        if (tag in BLOCK_TAGS or tag == "br") and (text := "".join(text for text, _ in texts)).strip():
            stands_out = all(is_bold for text, is_bold in texts if text.strip())
            lines += _line(_GAP.split(label + text.strip()), 4 * _POINTS_A_SPACE * max(len(counts) - 1, 0), stands_out)
            texts, label = [], ""
        step = 1 if event == "start" else -1
        emphasis += step * bool(re.fullmatch(r"h[1-6]|b|strong", tag))
        if tag == "ol":
            counts = [*counts, whole_number(element.get("start"), 1) - 1] if event == "start" else counts[:-1]
        if event == "end":
            texts.append((_unwrapped(element.tail if element is not root else None), emphasis > 0))
        elif meaning_of(element, tag, frozenset()).is_unread:
            walk.skip_subtree()
        elif tag == "table" and holds_data(element):
            lines += _table_lines(element)
            walk.skip_subtree()
        else:
            if tag == "li" and local_name(parent := element.getparent()) == "ol" and counts:
                counts[-1] += 1
                label += f"{written(counts[-1], _list_style(parent))}. "
            texts.append((_unwrapped(element.text), emphasis > 0))
    return lines


def _unwrapped(text: str | None) -> str:
    return re.sub(r"[ \t]*\n\s*", " ", text or "").replace(GAP, "[…]")


def _list_style(ordered_list: etree._Element) -> str | None:
    styled = re.search(r"(?:lower|upper)-\w+", ordered_list.get("style", ""))
    return _LIST_STYLES.get(styled[0] if styled else ordered_list.get("type", ""))


def _table_lines(table: etree._Element) -> Iterator[PrintedLine]:
    for row in table.iter("tr"):
        cells = [[line.text for line in tree_lines(cell)] for cell in row.iterchildren("td", "th")]
        for level in zip_longest(*cells, fillvalue=""):
            yield from _line(level, 0, False)


def _line(texts: Sequence[str], indent: float, stands_out: bool) -> list[PrintedLine]:
    """One line, or none if it is blank."""
    count = len(texts)
    cells = tuple(Cell(text, at / count, (at + 1) / count) for at, text in enumerate(map(tidy, texts)) if text)
    return [PrintedLine(cells, indent, stands_out)] if cells else []

"""Reads sources without pages line by line, with the labels that their lists show."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from lxml import etree

from qacgen_resources.readers.markup.inline import apart_from, local_name, math_text, tagged_script, tidy
from qacgen_resources.readers.markup.list_labels import ListLabels
from qacgen_resources.readers.markup.meaning import BLOCK_TAGS, HEADING_RANKS, meaning_of
from qacgen_resources.readers.markup.tables import holds_data
from qacgen_resources.readers.markup.tree import GAP
from qacgen_resources.readers.printed import Cell, PrintedLine

_POINTS_A_SPACE = 6
_GAP = re.compile(r"\t|\s{3,}")
_SCRIPT = re.compile(r"<(su[bp])>([^<>]{1,200})</\1>")
_MARKS = re.compile(r"\[\d[^\[\]]*\]|\(?\d[\d.,]* [^\W\d]{3,}\.?\)?")
_ITALIC = re.compile(r"(?<![\w*\\])(?!(?<=[)\]])\*[^*]{1,200}\*\()([*_])(?=\w)([^*_]{1,200})(?<![ \\])\1(?![\w*])")
_BOLD_BRACKET = re.compile(r"(?<!\*)\*\*(\([^*()]{1,40}\))\*\*(?![\w(*])")
_POWER_OR_ARGUMENTS = re.compile(r"\w\*\*\w|[(,] ?\*\*\w+\)")
_STARS = re.compile(r"\*{2,3}")
_NO_POWER = re.compile(r"(?<!\*)(?!(?<=[\w)\]])\*\*(?:-?[\d(]|\w\b)|(?<= )\*\* )\*{2,3}")
_MARKUP = re.compile(
    r"(?<!_)__(?!_)|`|</?(?:b|i|u|em|strong|sub|sup|span|div|p|br)\b[^<>]{0,200}>|\\(?=[\W_])"
    r"|(?<![\w*)\]])[*_](?=[\w(\[])(?!_)|(?<=[\w.)\]])(?<!_)[*_](?![\w*(])"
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
            plain = _OPENING.sub("", _unmarked(line))
            cells = plain.strip("|").split("|") if plain.startswith("|") else _GAP.split(plain)
            spaces = len(wide := typed.expandtabs(4)) - len(wide.lstrip())
            lines += _line(cells, _POINTS_A_SPACE * spaces, stands_out)
    return lines


def _unmarked(line: str) -> str:
    plain = _BOLD_BRACKET.sub(r"\1", _ITALIC.sub(r"\2", line))
    scripted = _SCRIPT.sub(lambda found: _script(found[1], found[2], plain[: found.start()]), plain)
    return _MARKUP.sub("", _without_bold(scripted))


def _script(tag: str, text: str, before: str) -> str:
    """A question's marks may be raised or lowered. Unlike the (2) of a derivative, they need no base."""
    has_base = before[-1:].isalnum() or before.endswith((")", "]"))
    if _MARKS.fullmatch(text.strip()) or (not has_base and re.fullmatch(r"\(\d+\)", text.strip())):
        return text
    if tag == "sup" and text in ("a", "o") and re.fullmatch(r"\d\.", before[-2:]):
        return "ª" if text == "a" else "º"
    return tagged_script(tag, text, before)


def _without_bold(line: str) -> str:
    """Stars that look like the power in 2**3 stay, unless other stars lack a partner."""
    if line.count("**") == 1 and _POWER_OR_ARGUMENTS.search(line):
        return line
    plain, count = _NO_POWER.subn("", line)
    return _STARS.sub("", plain) if count % 2 else plain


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
    lists: list[ListLabels] = []
    label, emphasis = "", 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = local_name(element)
        if (tag in BLOCK_TAGS or tag == "br") and (text := "".join(text for text, _ in texts)).strip():
            stands_out = all(is_bold for text, is_bold in texts if text.strip())
            lines += _line(_GAP.split(label + text.strip()), 4 * _POINTS_A_SPACE * max(len(lists) - 1, 0), stands_out)
            texts, label = [], ""
        step = 1 if event == "start" else -1
        emphasis += step * (tag in (*HEADING_RANKS, "b", "strong"))
        if tag == "ol":
            lists = [*lists, ListLabels(element)] if event == "start" else lists[:-1]
        if event == "end":
            texts.append((_unwrapped(element.tail if element is not root else None), emphasis > 0))
        elif meaning_of(element, tag, frozenset()).is_unread:
            walk.skip_subtree()
        elif tag == "table" and holds_data(element):
            lines += _table_lines(element)
            walk.skip_subtree()
        elif tag in ("sup", "sub", "math"):
            before = next((text for text, _ in reversed(texts) if text), "")
            texts.append((_formula(element, tag, before), emphasis > 0))
            walk.skip_subtree()
        else:
            if tag == "li" and local_name(element.getparent()) == "ol" and lists:
                label += f"{lists[-1].label(element)} "
            texts.append((_unwrapped(element.text), emphasis > 0))
    return lines


def _formula(element: etree._Element, tag: str, before: str) -> str:
    if tag == "math":
        return apart_from(before, re.sub(r"\s+", " ", math_text(element)))
    return _script(tag, _unwrapped("".join(element.itertext())), before)


def _unwrapped(text: str | None) -> str:
    return re.sub(r"[ \t]*\n\s*", " ", text or "").replace(GAP, "[…]")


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

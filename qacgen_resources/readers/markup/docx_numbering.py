"""Counts out the numbers that Word puts before headings and list items, which the file does not hold as text."""

import re

from lxml import etree

from qacgen_resources.readers.pdf.numerals import written_like

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FIRST_ROMAN_WITH_A_D = 400


def value(element: etree._Element | None, path: str, attribute: str = "val") -> str | None:
    """An attribute of the element at a path such as "pPr/pStyle"; "" if it has none, and None if it is absent."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else str(found.get(W + attribute, ""))


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 5 else default


class Numbering:
    """The lists of one document. Ask for the paragraphs' labels in reading order."""

    def __init__(self, definitions: etree._Element) -> None:
        self._levels = {
            (shape.get(f"{W}abstractNumId"), whole_number(level.get(f"{W}ilvl"), 0)): level
            for shape in definitions.iter(f"{W}abstractNum")
            for level in shape.iter(f"{W}lvl")
        }
        self._lists = {used.get(f"{W}numId"): used for used in definitions.iter(f"{W}num")}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[str] = set()

    def label(self, list_id: str, depth: int) -> str | None:
        """Such as "2.1", "Chapter 3" or "-". None if the list does not exist."""
        used = self._lists.get(list_id)
        shape = value(used, "abstractNumId")
        level = self._levels.get((shape, depth))
        if level is None:
            return None
        if value(level, "numFmt") == "bullet":
            return "-"
        # Lists of one shape share their counters, unless one says where it starts.
        counts = {upper: count for upper, count in self._counts.get(shape, {}).items() if upper <= depth}
        counts[depth] = counts.get(depth, whole_number(value(level, "start"), 1) - 1) + 1
        if list_id not in self._begun:
            counts[depth] = whole_number(value(used, "lvlOverride/startOverride"), counts[depth])
        self._begun.add(list_id)
        self._counts[shape] = counts

        def counted(slot: re.Match[str]) -> str:
            upper = int(slot[1]) - 1
            definition = self._levels.get((shape, upper))
            return written(counts.get(upper, whole_number(value(definition, "start"), 1)), value(definition, "numFmt"))

        return re.sub(r"%(\d)", counted, value(level, "lvlText") or "")


def written(count: int, style: str | None) -> str:
    if count > 0 and style in ("upperLetter", "lowerLetter"):
        text = chr(ord("A") + (count - 1) % 26)
    elif 0 < count < _FIRST_ROMAN_WITH_A_D and style in ("upperRoman", "lowerRoman"):
        text = written_like(count, "I")
    else:
        return "" if style == "none" else str(count)
    return text.lower() if style.startswith("lower") else text

"""Counts out the labels that a browser puts before the items of a list."""

import re

from lxml import etree

from qacgen_resources.readers.markup.docx_numbering import whole_number, written

# The attribute in which an item from Word brings its label.
OWN_LABEL = "data-word-label"
_LIST_STYLES = {
    "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman",
    "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter", "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter", "lower-roman": "lowerRoman", "upper-roman": "upperRoman",
}  # fmt: skip


class ListLabels:
    """Of one <ul> or <ol>. Ask for the items' labels in order."""

    def __init__(self, element: etree._Element) -> None:
        self._is_ordered = element.tag == "ol"
        self._count = whole_number(element.get("start"), 1) - 1
        styled = re.search(r"(?:lower|upper)-\w+", element.get("style", ""))
        self._style = _LIST_STYLES.get(styled[0] if styled else element.get("type", ""))

    def label(self, item: etree._Element) -> str:
        self._count = whole_number(item.get("value"), self._count + 1)
        return item.get(OWN_LABEL) or (f"{written(self._count, self._style)}." if self._is_ordered else "-")

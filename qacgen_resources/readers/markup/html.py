"""Reads an HTML page."""

import re
from pathlib import Path

from lxml import etree

from qacgen_resources.readers.document import Document
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.readers.markup.finishing import as_document
from qacgen_resources.readers.markup.inline import tidy
from qacgen_resources.readers.markup.meaning import emphasis_classes_in
from qacgen_resources.readers.markup.tree import tree_blocks
from qacgen_resources.settings.orchestrator import ReadingSettings

# XHTML may close any element at once; an HTML parser would take the rest of the page for its content.
_CLOSED_AT_ONCE = re.compile(
    r"<(title|script|style|textarea|iframe|a|span|div|p|t[dh]|i|b|em)(\s[^<>]*)?/>", re.IGNORECASE
)


def read_html(path: Path, settings: ReadingSettings) -> Document:
    text, warnings = decode(path.read_bytes())
    root, parse_warnings = parse_html(text)
    styles = emphasis_classes_in(" ".join(style.text or "" for style in root.iter("style")))
    mains = root.xpath("//main | //*[@role='main']")
    blocks = tree_blocks(mains[0] if len(mains) == 1 else root, styles)
    title = tidy(root.findtext("head/title") or "")
    return as_document(blocks, title, root.get("lang") or root.get("xml:lang"), (*warnings, *parse_warnings))


def parse_html(text: str) -> tuple[etree._Element, tuple[str, ...]]:
    """The tree, and a warning if the parser gave up before the end."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True)
    root = etree.fromstring(_CLOSED_AT_ONCE.sub(r"<\1\2></\1>", text).encode() or b" ", parser)
    fatal = parser.error_log.filter_from_fatals()
    warnings = (
        (f"The markup is nested too deeply or broken at line {fatal[0].line}; the rest was not read.",) if fatal else ()
    )
    return (etree.Element("html"), ()) if root is None else (root, warnings)

"""Reads plain text."""

import re
from pathlib import Path

from qacgen_resources.lake.rows.text import Block, Span
from qacgen_resources.readers.document import Document
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.readers.markup.finishing import as_document
from qacgen_resources.readers.markup.inline import running_text, tidy
from qacgen_resources.readers.markup.markdown import read_markdown
from qacgen_resources.readers.numbering import split_heading
from qacgen_resources.settings.orchestrator import ReadingSettings

_WIDEST_WRAP = 135
_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s")
_UNDERLINE = re.compile(r"^[ \t]*[-=*_~]{3,}[ \t]*$", re.MULTILINE)


def read_plain(path: Path, settings: ReadingSettings) -> Document:
    text, warnings = decode(path.read_bytes())
    if _is_markdown(text):
        return read_markdown(path, settings)
    groups = re.split(r"\n[^\S\n]*\n", _UNDERLINE.sub("", text))
    blocks = [block for group in groups for block in _blocks([line for line in group.split("\n") if line.strip()])]
    return as_document(blocks, None, None, warnings)


def _is_markdown(text: str) -> bool:
    """Where chapters are typed without a "#", the lines that have one are comments in code."""
    marked = [split_heading(line) for line in re.findall(r"^#{1,3} (\S.*)\n[ \t]*\n", text, re.MULTILINE)]
    if len(marked) < 2:
        return False
    if any(heading.label == "chapter" for heading in marked):
        return True
    # A list of contents repeats the marked titles, and a sentence about a chapter ends with a stop.
    titles = {heading.title for heading in marked}
    typed = map(split_heading, re.findall(r"(?:\A|\n\n)[ \t]*(\w.{,79})$", text, re.MULTILINE))
    return not any(
        label == "chapter" and title not in titles and not title[:1].islower() and not title.endswith((".", ",", ":"))
        for label, _, title in typed
    )


def _blocks(lines: list[str]) -> list[Block]:
    """Lines between two blank ones: a wrapped paragraph, a list, or a paragraph each if they are not wrapped."""
    if len(lines) > 1 and all(_ITEM.match(line) for line in lines):
        return [Block(kind="list", text="\n".join(map(tidy, lines)))]
    if any(len(line) > _WIDEST_WRAP for line in lines):
        paragraphs = lines
    else:
        titles = 0
        while titles < len(lines) - 1 and _is_title(lines[titles], lines[titles + 1]):
            titles += 1
        paragraphs = [*lines[:titles], running_text("\n".join(lines[titles:]))]
    return [_prose(text) for text in map(tidy, paragraphs) if text]


def _is_title(line: str, following: str) -> bool:
    label, number, _ = split_heading(line)
    return bool(label or "." in (number or "")) and len(line) < 60 and not following.lstrip()[0].islower()


def _prose(text: str) -> Block:
    lost = (Span(start=found.start(), end=found.end()) for found in re.finditer("\ufffd+", text))
    return Block(kind="prose", text=text, unreadable=tuple(lost))

"""Rewrites what kramdown, Pandoc and site generators add to Markdown, which CommonMark would leave in the text."""

import re
from functools import partial
from html import escape

from qacgen_resources.readers.markup.tree import GAP

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_FIELD = re.compile(r"""^(\w+):[ \t]+["']?(\w.*?)["']?[ \t]*$""", re.MULTILINE)
_CODE = re.compile(r"(^[ \t]*(`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t]*\2[`~]*[ \t]*$|\Z)|`[^`\n]+`)", re.MULTILINE)
_WRAPPER = r"</?(?:div|section|aside|figure|figcaption|details)\b[^<>\n]*>"
_TEX = r"\$(?<!\\\$)(?:\$(?:[^$\n]|\n(?![ \t]*\n))+\$\$|(?!\s)(?:[^$\n]|\n(?![ \t]*\n))+(?<![\s\\])\$(?!\d))"

# Each pattern takes a formula first, so that it cannot match inside one.
_REWRITES = [
    (re.compile(f"{_TEX}|{pattern}", re.MULTILINE), replacement)
    for pattern, replacement in (
        # Attribute lists, and kramdown's end-of-block mark
        (r"^[ \t]*\{:[^{}\n]*\}[ \t]*\n", ""),
        (r"\{:[ .#][^{}\n]*\}|(?<=[)\]*])\{:\}", ""),
        (
            r"\{(?:#[\w:.-]+|\.[a-z][\w-]*)(?: [^{}\n]*)?\}|(?<=\))\{\w+=[^{}\n]*\}|\{-\}(?=[ \t]*$)",
            "",
        ),
        (r"^\^[ \t]*$", ""),
        # Processing instructions that a converter turned into elements
        (r"<([a-z]+-pi)\b[^<>\n]*>[^<>\n]*</\1>", ""),
        # Cross-references whose text the site would have filled in
        (r"\[\\?\[link\\?\]\]\([^()\s]*\)|(?<=\()\[link\](?=\))", GAP),
        (
            r"\[\]\(#[^()\s]*\)|<link [^<>\n]*target-id[^<>\n]*/>|\\@ref\([\w:-]+\)",
            GAP,
        ),
        # CommonMark reads Markdown inside an element only after a blank line.
        (rf"^({_WRAPPER})[ \t]*$", r"\n\1\n"),
        # A blank line in an indented table would make code of the rows below it.
        (r"(?<=>)[ \t]*\n\s*\n[ \t]{2,}(?=</?(?:t[rdh]|thead|tbody|tfoot|table)\b)", "\n"),
        (r"^:{3,}[ \t]*$", "\n</div>\n"),
        (r"(?<=\n\n)Table: ([^\n]+)\n(?=\n)", r"<figcaption>\n\n\1\n\n</figcaption>\n"),
        # Pandoc's scripts; a letter or digit must stand before them
        (r"(?<=[^\W_])\^([\d+−-]{1,8})\^(?![\d{(])", r"<sup>\1</sup>"),
        # In x^n+y^n the second mark opens an exponent of its own.
        (r"(?<=[^\W_])\^([^\s^\\{}$()*/=]{1,8})\^(?![^\W_]|[{(])", r"<sup>\1</sup>"),
        (r"(?<=[^\W_])~([^\s~]{1,8})~(?!~)", r"<sub>\1</sub>"),
    )
]
_FENCED_DIV = re.compile(r"^:{3,}[ \t]*\{?\.?([\w-]+)[^\n\0]*$", re.MULTILINE)


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The one-line fields of a YAML header, and the text after it."""
    header = _FRONT_MATTER.match(text)
    return (dict(_FIELD.findall(header[1])), text[header.end() :]) if header else ({}, text)


def to_commonmark(text: str) -> str:
    """Code and formulas are left as they are."""
    pieces = _CODE.split(text)
    # One pass over the whole text, with a NUL for each piece of code, keeps the starts and ends of lines true.
    outside = _FENCED_DIV.sub(lambda found: f'<div class="{escape(found[1])}">', "\0".join(pieces[::3]))
    for pattern, replacement in _REWRITES:
        outside = pattern.sub(partial(_rewritten, replacement), outside)
    return "".join(before + code for before, code in zip(outside.split("\0"), [*pieces[1::3], ""], strict=True))


def _rewritten(replacement: str, found: re.Match[str]) -> str:
    return found[0] if "\0" in found[0] or found[0].startswith("$") else found.expand(replacement)

"""Rewrites what kramdown, Pandoc and site generators add to Markdown, which CommonMark would leave in the text."""

import re
from functools import partial
from html import escape

from qacgen_resources.readers.markup.tree import GAP

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_FIELD = re.compile(r"""^(\w+):[ \t]+["']?(\w.*?)["']?[ \t]*$""", re.MULTILINE)
_CODE = re.compile(r"(^[ \t]*(`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t]*\2[`~]*[ \t]*$|\Z)|`[^`\n]+`)", re.MULTILINE)
_WRAPPER = r"</?(?:div|section|aside|figure|figcaption|details)\b[^<>\n]*>"
_IN_DOLLARS = r"(?:[^$\n]|\n(?![ \t]*\n))"
_IN_BRACKETS = r"(?:[^\\\n]|\\[^()\[\]\n]|\\?\n(?![ \t]*\n))"
_HAS_COMMAND = rf"(?={_IN_BRACKETS}*?(?:\\[A-Za-z]{{2}}|[_^]\{{))"
_HAS_NO_WORD = rf"(?!{_IN_BRACKETS}*?(?:[^\W\d_]{{4}}|</|~\w{{1,8}}~))"
# Markdown escapes a bracket in the same way, as in \[1\] and \(see above\), so the inside must look like TeX.
_IS_FORMULA = rf"{_HAS_COMMAND}|(?={_IN_BRACKETS}*?[=^])|{_HAS_NO_WORD}(?={_IN_BRACKETS}*?(?:\||\w(?:_| ?\+ ?)\w))"
_IS_SPACED = r"(?=\s+(?!\\\])\S)(?!\s++(?:[^\W\d_]{2,}+[,.]?\s++){2,}\\\])"  # but for plain words: \[ see note \]
_OPENS_DISPLAY = rf"(?<!\\)\\\[(?:{_HAS_COMMAND}|{_IS_SPACED}|{_HAS_NO_WORD}(?={_IN_BRACKETS}*?(?:=|\^\w(?!\w?\^))))"
_SURE_TEX = re.compile(rf"(?<!\\)\\\((?:{_IS_FORMULA}){_IN_BRACKETS}+\\\)|{_OPENS_DISPLAY}{_IN_BRACKETS}+\\\]")
_LIKELY_TEX = re.compile(rf"{_SURE_TEX.pattern}|(?<!\\)\\\({_HAS_NO_WORD}{_IN_BRACKETS}+\\\)")
_OPENS_BLOCK = r"[ \t]*(?:(?:[-+*]|#{1,6}|\d+[.)])\s|[-=]+[ \t]*$|>)"
_TEX = re.compile(
    rf"\$(?<!\\\$)(?:\${_IN_DOLLARS}+\$\$|(?!\s){_IN_DOLLARS}+(?<![\s\\])\$(?!\d))|(?=\\)(?:{_LIKELY_TEX.pattern})"
)
_TABLE = re.compile(r"^.*\n(?=.*\|)(?=.*-)([ \t|:-]+)$(?:\n.*\|.*)*", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")

# Each pattern also takes a formula whole, so that it cannot match inside one.
_REWRITES = [
    (re.compile(f"{pattern}|(?P<tex>{_TEX.pattern})", re.MULTILINE), replacement)
    for pattern, replacement in (
        (rf"^( {{0,3}}|(?:> ?)+){_OPENS_DISPLAY}({_IN_BRACKETS}+)\\\][ \t]*$", r"\1$$\2$$"),
        # Inside a paragraph, a line such as "+ c" would cut a display in two. A blank line before it prevents that.
        (
            rf"\n([ \t>]*)(?=\$\${_IN_DOLLARS}+\$\$[ \t]*$)(?=\$\$[^$]*?\n(?:\1|(?!\1)){_OPENS_BLOCK})",
            r"\n\1\n\1",
        ),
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


def bracketed_tex(text: str) -> re.Pattern[str]:
    """What counts as TeX in this document: a bare letter or number does only if it has a clear formula too."""
    return _LIKELY_TEX if _SURE_TEX.search(_CODE.sub("", text)) else _SURE_TEX


def to_commonmark(text: str) -> str:
    """Code and formulas are left as they are."""
    pieces = _CODE.split(text)
    # One pass over the whole text, with a NUL for each piece of code, keeps the starts and ends of lines true.
    outside = _FENCED_DIV.sub(lambda found: f'<div class="{escape(found[1])}">', "\0".join(pieces[::3]))
    for pattern, replacement in _REWRITES:
        outside = pattern.sub(partial(_rewritten, replacement), outside)
    outside = _TABLE.sub(_with_whole_formulas, outside)
    return "".join(before + code for before, code in zip(outside.split("\0"), [*pieces[1::3], ""], strict=True))


def _with_whole_formulas(table: re.Match[str]) -> str:
    """Escapes the bars in formulas, in rows that have too many cells otherwise: |5$|6$| holds prices."""

    def mended(row: str) -> str:
        escaped = _TEX.sub(lambda formula: _BAR.sub(r"\\|", formula[0]), row)
        return escaped if _cell_count(row) > _cell_count(table[1]) >= _cell_count(escaped) else row

    return "\n".join(map(mended, table[0].split("\n")))


def _cell_count(row: str) -> int:
    return len(_BAR.split(row.strip().removeprefix("|").removesuffix("|")))


def _rewritten(replacement: str, found: re.Match[str]) -> str:
    return found[0] if "\0" in found[0] or found["tex"] else found.expand(replacement)

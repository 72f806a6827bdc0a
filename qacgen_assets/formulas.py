"""Shows the formulas in a text as MathML. All else, and any formula that can't be converted, stays text."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

_LONGEST = 1000
_SCRIPT = r"(?:\([^()\n]{1,30}\)|[-−+]?\d+(?:\.\d+)?(?:[+−](?![\w(]))?|[+−]|[^\W\d_]\b)"
_IN_PARAGRAPH = r"(?:(?!\n\n)[^$`])"
_COMMANDS = "[dt]?frac|sqrt|sum|prod|o?int|lim|cdot|times|left|begin|vec|hat|partial|math[a-z]+|[Dd]elta|theta|pi|alpha"
# The readers keep a displayed formula without its dollars: a paragraph with TeX in it, and no word of prose.
_BARE = (
    rf"(?:\A|(?<=\n\n))(?={_IN_PARAGRAPH}{{0,{_LONGEST}}}?(?:\\(?:{_COMMANDS})(?![a-z])|[_^]\{{))"
    rf"(?P<bare>(?:(?!(?<![\\\w{{])[^\W\d_]{{4}}){_IN_PARAGRAPH}){{1,{_LONGEST}}})(?=\n\n|\Z)"
)
# As in Markdown, "$5 and $10" holds no formula. The last kind is how the readers write raised and lowered characters.
_FORMULA = re.compile(
    rf"\$\$(?P<block>[^$]{{1,{_LONGEST}}})\$\$"
    rf"|(?<![\w$\\])\$(?=\S)(?P<inline>[^$\n]{{1,{_LONGEST}}})(?<=\S)\$(?!\d)"
    rf"|\\\((?P<bracketed>(?:(?!\\[()]).){{1,{_LONGEST}}})\\\)"
    rf"|{_BARE}"
    rf"|`[^`\n]{{1,200}}`"
    rf"|(?<=[\w)\]])\^(?P<sup>{_SCRIPT})"
    rf"|(?:(?<=[A-Z)\]])|(?<=[A-Z][a-z])|(?<=\b[^\W\d_]))_(?P<sub>{_SCRIPT})"
)
_TAGS = (
    "math", "mi", "mn", "mo", "ms", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle", "mpadded",
    "mphantom", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd",
)  # fmt: skip
_ATTRIBUTES = (
    "display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent", "accentunder", "linethickness",
    "lspace", "rspace", "minsize", "maxsize", "movablelimits", "largeop", "columnalign",
)  # fmt: skip


def with_formulas(text: str) -> Markup:
    parts, end = [], 0
    for found in _FORMULA.finditer(text):
        parts += [escape(text[end : found.start()]), _shown(found)]
        end = found.end()
    return Markup().join([*parts, escape(text[end:])])


def with_tex_brackets(text: str) -> str:
    """For programs that typeset TeX themselves, and know it by its brackets."""

    def bracketed(found: re.Match[str]) -> str:
        if displayed := found["block"] or found["bare"]:
            return rf"\[{displayed}\]"
        return rf"\({found['inline']}\)" if found["inline"] else found[0]

    return _FORMULA.sub(bracketed, text)


def outside_formulas(text: str, start: int, end: int) -> tuple[int, int]:
    """The range, widened so that it cuts no formula in two."""
    for found in _FORMULA.finditer(text):
        start = found.start() if found.start() < start < found.end() else start
        end = found.end() if found.start() < end < found.end() else end
    return start, end


def _shown(found: re.Match[str]) -> Markup:
    kind = found.lastgroup
    if kind is None:
        return escape(found[0])
    if kind in ("sup", "sub"):
        return Markup("<{0}>{1}</{0}>").format(kind, found[kind].removeprefix("(").removesuffix(")"))
    return _mathml(found[kind], kind in ("block", "bare")) or escape(found[0])


@lru_cache(maxsize=1024)
def _mathml(latex: str, is_block: bool) -> Markup | None:
    from latex2mathml.converter import convert_to_element

    # A macro can expand to any length.
    if re.search(r"\\(?:(?:re)?newcommand|newenvironment|def|let)(?![a-zA-Z])", latex):
        return None
    try:
        return _written(convert_to_element(latex, display="block" if is_block else "inline"))
    except Exception:  # The library has a dozen kinds of error with no common base.
        return None


def _written(element: Element) -> Markup:
    """The library's own output passes markup in `\\text{}` through, and links in `\\href{}`."""
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = Markup().join(Markup(' {}="{}"').format(*pair) for pair in element.items() if pair[0] in _ATTRIBUTES)
    content = Markup().join([unescape(element.text or ""), *map(_written, element)])
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, content)

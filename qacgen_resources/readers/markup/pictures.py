"""What a picture means to the sentence that it stands in."""

import re
from itertools import islice

from lxml import etree

from qacgen_resources.readers.markup.meaning import HIDDEN_STYLE, class_of_parent

_FORMULA_CLASS = re.compile(r"\b(?:math|tex|latex|equation|formula)\b", re.IGNORECASE)
_DELIMITED_TEX = re.compile(r"\$\$?(.+?)\$?\$|\\[(\[](.+)\\[)\]]|(\\begin\{.+\})")
_NO_FORMULA = re.compile(r"[A-Za-z ]{5,}[\d ,_-]*|.*\.(?:png|gif|jpe?g|svg)", re.IGNORECASE)
# As in "$x$ against $y$", where the first dollar is closed early, and "$5 or 7$", which has words and no TeX.
# Other short words are functions and units, as in "$sin x$" and "$2 cm$".
_MERELY_IN_DOLLARS = re.compile(
    r"[^{\\]*\$|(?=.*\S \S)(?=.*(?:[^\W\d]{4}|\b(?:or|and|to|of|the|vs)\b))[^\\^_{=+<>(/|*-]*$"
)
_BESIDE_THE_TEXT = re.compile(r"left|right|float|emoji|icon|spacer", re.IGNORECASE)


def pictured_tex(picture: etree._Element) -> str | None:
    """The source of a formula that is shown as a picture, which converters keep as its alternative text."""
    if _is_read_elsewhere(picture):
        return None
    text = " ".join(picture.get("alt", "").split())
    around = (name for element in islice(picture.iterancestors(), 2) for name in element.get("class", "").split())
    is_formula = _FORMULA_CLASS.search(picture.get("class", "")) or any(map(_FORMULA_CLASS.fullmatch, around))
    if found := _DELIMITED_TEX.fullmatch(text):
        is_plain = found[1] and not is_formula and _MERELY_IN_DOLLARS.match(found[1])
        return None if is_plain else (found[1] or found[2] or found[3]).strip()
    return text if is_formula and text and not _NO_FORMULA.fullmatch(text) else None


def stands_for_words(picture: etree._Element, before: str) -> bool:
    """Whether a picture is part of a sentence, which would say something else without it."""
    layout = " ".join(picture.get(name, "") for name in ("align", "class", "style"))
    is_a_pixel = "1" in (picture.get("width"), picture.get("height"))
    if _BESIDE_THE_TEXT.search(layout) or is_a_pixel or _is_read_elsewhere(picture):
        return False
    last = before.rstrip(" ")[-1:]
    return bool(last) and (last.isalnum() or last in ",(=") and bool((picture.tail or "").strip())


def _is_read_elsewhere(picture: etree._Element) -> bool:
    """MathJax and MediaWiki set a formula's picture beside its TeX or MathML."""
    before = picture.getprevious()
    if before is None or (before.tail or "").strip() or HIDDEN_STYLE.search(before.get("style", "")):
        return "MathJax_Preview" in class_of_parent(picture)
    return next(before.iter("math", "{*}math"), None) is not None

"""Flattens what stands inside a paragraph: scripts, MathML and spacing."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import cycle

from lxml import etree

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿ]+")
_SUBSCRIPTS = re.compile("[₀-₉₊₋]+")
_DROPPED = re.compile("[\xad\u200b\u2060-\u2064\ufeff\x00-\x08\x0e-\x1f\x7f-\x9f]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SIMPLE = re.compile(r"[−+\-–]?[^\W_]+|\d*[−+\-–*′]")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "º", "ª", "er")
_SPACED_OPERATORS = frozenset("=+−×·→⇌<>≤≥≈≠±")
_ATOM = r"(?:\d+(?:\.\d+)?|[^\W\d_])"
_ONE_VALUE = re.compile(rf"{_ATOM}(?:[_^]{_ATOM})*")
_FRACTIONS_AND_ROOTS = ("mfrac", "msqrt", "mroot", "f", "rad")
_WRAPPERS = ("mrow", "mstyle", "mpadded", "e", "box", "ins")
_JOINED_LINE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff\uff00-\uffef])")


def script(mark: str, text: str) -> str:
    """A superscript (mark "^") or subscript ("_"), as in 10^3, x_1 and x^(n+1)."""
    text = text.strip()
    if not text or text in "®™°":
        return text
    # x^2y is x squared times y.
    is_mixed = mark == "^" and any(map(str.isdecimal, text)) and any(map(str.isalpha, text))
    return mark + (text if _SIMPLE.fullmatch(text) and not is_mixed else f"({text})")


def tagged_script(tag: str, text: str, before: str) -> str:
    """The text of a <sup> or <sub>. The ending of "1st" is no exponent."""
    if text.rstrip() in _ORDINAL_ENDINGS and before.removesuffix(".")[-1:].isdigit():
        return text
    return script("^" if tag == "sup" else "_", text) + text[len(text.rstrip()) :]


def prescripts(below: str, above: str) -> str:
    """As in the isotope ^14_6C. The space keeps them off whatever stands before."""
    return f" {script('^', above)}{script('_', below)}"


def running_text(text: str) -> str:
    """Source text with its line breaks turned into spaces, except between Chinese or Japanese characters."""
    return (text if text.isascii() else _JOINED_LINE.sub("", text)).replace("\n", " ")


def tidy(text: str) -> str:
    """One line with single spaces, without ligatures or invisible characters."""
    text = _DROPPED.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _SUPERSCRIPTS.sub(lambda found: script("^", unicodedata.normalize("NFKC", found[0])), text)
        text = _SUBSCRIPTS.sub(lambda found: script("_", unicodedata.normalize("NFKC", found[0])), text)
    return " ".join(text.split())


def local_name(element: etree._Element) -> str:
    """The tag without its namespace or prefix; empty for a comment."""
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def math_text(element: etree._Element, depth: int = 0) -> str:
    """MathML on one line."""
    name = local_name(element)
    if name in ("annotation", "annotation-xml", "mphantom", ""):
        return ""
    if depth > 50 or not len(element):
        text = "".join(element.itertext()) if name == "mtext" else "".join(element.itertext()).strip()
        return f" {text} " if name == "mspace" or (name == "mo" and text in _SPACED_OPERATORS) else text
    children = [child for child in element if local_name(child)]
    parts = [math_text(child, depth + 1) for child in children]
    first, second, third, *_ = [*parts, "", "", ""]
    if name in ("msub", "msup", "msubsup", "mmultiscripts") and children:
        first = script_base(children[0], first)
    if name == "mmultiscripts":
        cut = [*map(local_name, children), "mprescripts"].index("mprescripts")
        after, before = (["".join(part.split()) for part in side] for side in (parts[1:cut], parts[cut + 1 :]))
        scripts = "".join(script(mark, part) for mark, part in zip(cycle("_^"), after))
        return "".join(map(prescripts, before[::2], before[1::2])) + first + scripts
    if name in ("msub", "munder", "msubsup", "munderover"):
        return first + script("_", "".join(second.split())) + script("^", "".join(third.split()))
    if name in ("msup", "mover"):
        return first + script("^", "".join(second.split()))
    if name == "mfrac" and re.fullmatch(r"0+(?:\.0*)?[a-z]*", element.get("linethickness", "")):
        return f"{first}; {second}"
    if name == "mfrac":
        return f"{grouped(first)}/{grouped(second)}"
    if name == "mroot":
        return root(first, second)
    if name == "msqrt":
        return root(side_by_side(children, parts))
    if name == "mfenced":
        return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
    if name in ("mtable", "mtr"):
        return ("; " if name == "mtable" else " ").join(parts)
    return side_by_side(children, parts)


def grouped(text: str) -> str:
    """In brackets, unless it is one number or letter, with or without scripts."""
    text = text.strip()
    return text if _ONE_VALUE.fullmatch(text) else f"({text})"


def root(base: str, degree: str = "") -> str:
    base = f"({base.strip()})" if "^" in base else grouped(base)
    return f"{base}^(1/{grouped(degree)})" if degree else f"√{base}"


def script_base(element: etree._Element, text: str) -> str:
    return f"({text})" if _is_fraction_or_root(element) else text


def side_by_side(elements: Sequence[etree._Element], texts: Sequence[str]) -> str:
    """Joins the parts of a MathML or Word formula, so that no fraction or root runs into its neighbour."""
    line = ""
    for index, (element, text) in enumerate(zip(elements, texts, strict=True)):
        if text and _is_fraction_or_root(element):
            before, after = line.rstrip(), "".join(texts[index + 1 :]).lstrip()
            touches_before = re.match(r"[\w)\]!′/÷\u2061\u2062]", before[-1:]) and not text.startswith("√")
            touches_after = re.match(r"[\w(\[√!\u2062]", after)
            is_mixed_number = re.fullmatch(r"\d+/\d+", text) and re.search(r"(?<![\w.^/])\d+\u2064?$", before)
            if is_mixed_number and not touches_after:
                text = f" {text}"
            elif touches_before or touches_after:
                text = f"({text})"
        line += text
    return line


def _is_fraction_or_root(element: etree._Element) -> bool:
    while local_name(element) in _WRAPPERS:
        inner = [child for child in element if not local_name(child).endswith("Pr")]
        if len(inner) != 1:
            return False
        element = inner[0]
    return local_name(element) in _FRACTIONS_AND_ROOTS


def apart_from(before: str, formula: str) -> str:
    """A typed 2 and the formula 1/2 after it are not 21/2."""
    return f" {formula}" if before[-1:].isdigit() and formula[:1].isdigit() else formula

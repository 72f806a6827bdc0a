"""Flattens what stands inside a paragraph: scripts, MathML and spacing."""

import re
import unicodedata

from lxml import etree

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿ]+")
_SUBSCRIPTS = re.compile("[₀-₉₊₋]+")
_DROPPED = re.compile("[\xad\u200b\u2060-\u2064\ufeff\x00-\x08\x0e-\x1f\x7f-\x9f]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SIMPLE = re.compile(r"[−+\-–]?[^\W_]+|\d*[−+\-–*′]")
_SPACED_OPERATORS = frozenset("=+−×·→⇌<>≤≥≈≠±")
_JOINED_LINE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff\uff00-\uffef])")


def script(mark: str, text: str) -> str:
    """A superscript (mark "^") or subscript ("_"), as in 10^3, x_1 and x^(n+1)."""
    text = text.strip()
    if not text or text in "®™°":
        return text
    return mark + (text if _SIMPLE.fullmatch(text) else f"({text})")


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
    parts = [math_text(child, depth + 1) for child in element if local_name(child)]
    first, second, third, *_ = [*parts, "", "", ""]
    if name in ("msub", "munder", "msubsup", "munderover"):
        return first + script("_", "".join(second.split())) + script("^", "".join(third.split()))
    if name in ("msup", "mover"):
        return first + script("^", "".join(second.split()))
    if name == "mfrac":
        return f"{grouped(first)}/{grouped(second)}"
    if name == "mroot":
        return f"{grouped(first)}^(1/{second})"
    if name == "msqrt":
        return "√" + grouped("".join(parts))
    if name == "mfenced":
        return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
    return {"mtable": "; ", "mtr": " "}.get(name, "").join(parts)


def grouped(text: str) -> str:
    """In brackets, unless it is a single word or number."""
    text = text.strip()
    return text if re.fullmatch(r"[\w.^]+", text) else f"({text})"

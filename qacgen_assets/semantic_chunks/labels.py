"""Reads the label that opens a paragraph, such as "Theorem 3.2" or "Proof."."""

import re

from qacgen_resources.lake.rows.text import Block
from qacgen_resources.language.names import LabelKind, label_kind

_OPENING = re.compile(
    r"(?:\d+(?:\.\d+)*\.?\s+)?(?P<word>(?i:worked |sample |try )?[^\s\d.:：(—–]+)\.?[ \t]*"
    r"(?P<number>(?:[A-Z][.-]?)?\d+(?:[.\-–]\d+)*[a-z]?|[IVX]+\b|[A-Z]\b(?=[.:]|$))?(?P<rest>.{0,60})",
    re.DOTALL,
)
_AFTER_NAME = re.compile(r"\s*\([^)]*(?:\)\s*(?P<next>.?)|$)")
# OCR reads the hollow square as the letter O.
_END_MARK = re.compile(r"(?:[.।] O|[□■∎◻◼▪♦◆◊]|\bQ\.?E\.?D\.?)[\s|]*$")


def opening_label(block: Block) -> LabelKind | None:
    """None for a sentence that merely starts with the word, as in "Theorem 3.2 shows that…"."""
    if block.kind in ("code", "table", "equation", "footnote"):
        return None
    found = _OPENING.match(block.text)
    if not found or found["word"][0].islower():
        return None
    kind = label_kind(found["word"])
    if kind is None or kind in ("part", "chapter", "appendix"):
        return None
    rest = found["rest"]
    if named := _AFTER_NAME.match(rest):
        return None if (named["next"] or "").islower() else kind
    is_set_off = not rest or rest.lstrip()[:1] in ".:：—–\n" or block.text[found.end("word")] == "."
    if found["number"]:
        following = rest.lstrip()[:1]
        return kind if is_set_off or not (following.islower() or following in ",)'’") else None
    if kind == "proof" and re.match(r"(?:of|de|del|du|von) [^.]{1,40}[.:]", rest):
        return kind
    is_emphasised = found["word"] in block.terms[:1] and rest[:1].isupper()
    return kind if kind != "caption" and (is_set_off or is_emphasised) else None


def has_end_mark(block: Block) -> bool:
    """Whether the block ends in the sign that closes a proof or an example."""
    return bool(_END_MARK.search(block.text[-12:]))

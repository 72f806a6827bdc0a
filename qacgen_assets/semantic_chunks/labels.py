"""Reads the label that opens a paragraph, such as "Theorem 3.2" or "Proof."."""

import re

from qacgen_assets.semantic_chunks.joined_text import JoinedText
from qacgen_resources.lake.rows.text import Block
from qacgen_resources.language.names import LabelKind, fold, label_kind

_OPENING = re.compile(
    r"(?:\d+(?:\.\d+)*\.?\s+)?(?P<word>(?i:worked |sample |try )?[^\s\d.:：(—–]+)\.?[ \t]*"
    r"(?P<number>(?:[A-Z][.-]?)?\d+(?:[.\-–]\d+)*[a-z]?|[IVX]+\b|[A-Z]\b(?=[.:]|$))?(?P<rest>.{0,60})",
    re.DOTALL,
)
_DIVISIONS = ("part", "chapter", "appendix")
_AFTER_NAME = re.compile(r"\s*\([^)]*(?:\)\s*(?P<next>.?)|$)")
_RUN_IN = re.compile(r"(?P<word>[^\W\d]+)(?P<number> (?:[A-Z][.-]?)?\d+(?:[.\-–]\d+)*)?(?: \([^()]*\))? (?=[^\W\d])")
_REMARKS = frozenset(
    fold("""note tip hint remark warning caution important nota consejo observación advertencia importante remarque
        astuce hinweis tipp bemerkung warnung dica observação примечание замечание""").split()
)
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
    if kind is None or kind in _DIVISIONS:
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


def with_label_set_off(block: Block) -> Block:
    """A label that only its type parts from the text, as in "Note The tide…", would pass for the sentence's start."""
    found = _RUN_IN.match(block.text) if block.kind in ("prose", "note") else None
    if not found or not block.text[found.end()].isupper() or block.text in block.terms:
        return block
    # An exercise is never quoted.
    is_label = found["word"][0].isupper() and (
        fold(found["word"]) in _REMARKS or label_kind(found["word"]) not in (None, "caption", "exercise", *_DIVISIONS)
    )
    if not is_label or not (found["number"] or block.terms[:1] == (found["word"],)):
        return block
    whole = JoinedText([block])
    spans = (0, found.end() - 1), (found.end(), len(block.text))
    parted = JoinedText([block.model_copy(update=dict(whole.slice(*span))) for span in spans])
    return block.model_copy(update=dict(parted.slice(0, len(parted.text))))


def has_end_mark(block: Block) -> bool:
    """Whether the block ends in the sign that closes a proof or an example."""
    return bool(_END_MARK.search(block.text[-12:]))

"""What must hold of a book's reading."""

import unicodedata

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, row_count, unique
from qacgen_resources.lake.rows.books import Reading

CHECKS = (
    Check("has_text", "The body has blocks of text.", [row_count(1), is_true("has_text", mostly=0.5)]),
    Check(
        "not_garbled", "Most body blocks are made of real characters.", [between("garbled_share", 0, 0.1, mostly=0.7)]
    ),
    Check(
        "has_chapters", "There is a body chapter, and keys are unique.", [row_count(1), unique("id")], frame="chapters"
    ),
)


def frames(reading: Reading) -> Frames:
    body = [chapter.key for chapter in reading.outline.chapters if chapter.kind == "body"]
    blocks = [
        {"has_text": bool(block.text.strip()), "garbled_share": _garbled_share(block.text)}
        for block in reading.blocks
        if block.chapter_key in body
    ]
    return {ROWS: frame(blocks), "chapters": frame([{"id": key} for key in body])}


def _garbled_share(text: str) -> float:
    """Replacement, control, private-use and unassigned characters are what a broken font mapping leaves."""
    odd = {c for c in set(text) if c == "\ufffd" or (unicodedata.category(c) in ("Cc", "Co", "Cn") and not c.isspace())}
    return sum(map(text.count, odd)) / (len(text) or 1)

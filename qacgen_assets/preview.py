"""Markdown in which text from books and models stays text."""

import re
from collections.abc import Iterable, Sequence

_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|&~#$!@]|(?<=\w):(?=//)|(?<=www)\.")


def plain(value: object, limit: int | None = None) -> str:
    text = " ".join(("" if value is None else str(value)).split())
    if limit and len(text) > limit:
        text = f"{text[: limit - 1]}…"
    return _PUNCTUATION.sub(lambda mark: f"\\{mark[0]}", text)


def code_block(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{text}\n{fence}"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]], cell_limit: int = 200) -> str:
    lines = [header, ["---"] * len(header), *([plain(cell, cell_limit) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)

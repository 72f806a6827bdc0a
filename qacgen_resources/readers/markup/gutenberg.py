"""Takes off what Project Gutenberg wraps around each of its books, in every format."""

import re

from qacgen_resources.lake.rows.text import Block

_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG")
_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|^End of (?:the )?Project Gutenberg")
_TITLE = re.compile(r"The Project Gutenberg e-?(?:Book|text)(?: of|,) (.+?)(?:, by .*)?$", re.IGNORECASE)


def without_wrapper(blocks: list[Block]) -> list[Block]:
    """Without the header and the licence, which would otherwise be the end of the last chapter."""
    start = next((index + 1 for index, block in enumerate(blocks[:60]) if _START.search(block.text)), 0)
    end = next((index for index in range(start, len(blocks)) if _END.search(blocks[index].text)), len(blocks))
    return blocks[start:end]


def own_title(title: str) -> str:
    found = _TITLE.match(title)
    return found[1] if found else title

"""The last step in reading any source without pages."""

import re

from qacgen_resources.lake.rows.text import Block
from qacgen_resources.readers.document import Document
from qacgen_resources.readers.markup.gutenberg import own_title, without_wrapper
from qacgen_resources.readers.markup.outline import outlined

_PLACEHOLDER = re.compile(r"untitled.*|unknown|(?:word )?document ?\d*|index", re.IGNORECASE)


def as_document(blocks: list[Block], title: str | None, language: str | None, warnings: tuple[str, ...]) -> Document:
    """`title` is the one in the file's metadata."""
    blocks, heading = outlined(without_wrapper(blocks))
    return Document(
        title=own_title(title) if title and not _PLACEHOLDER.fullmatch(title) else heading,
        language=language,
        pages=None,
        blocks=tuple(blocks),
        warnings=tuple(dict.fromkeys(warnings)),
    )

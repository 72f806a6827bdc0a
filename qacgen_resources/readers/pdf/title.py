"""Finds a book's title. The one in its metadata is often a file name or a template's."""

import re
from collections.abc import Sequence

import pypdfium2

from qacgen_resources.language.names import title_kind
from qacgen_resources.readers.pdf.model import BodyStyle, Paragraph
from qacgen_resources.readers.pdf.outline.candidates import match_key

_PLACEHOLDER = re.compile(
    r"\.(docx?|pdf|dvi|tex|indd|indb|qx[dp]|odt|rtf|html?|fm|ps|pptx?)$|^microsoft word|^[\w-]*_[\w-]*$|://"
    r"|^\(?(untitled|anonymous|unknown|title|about:blank|(document|layout|book|scan) ?\d*)\)?( document|-\d+)?$",
    re.I,
)
_TITLE_PAGES = 3


def declared_title(document: pypdfium2.PdfDocument) -> str:
    try:
        return " ".join(document.get_metadata_value("Title").replace("\x00", "").split())
    except UnicodeDecodeError:
        return ""


def book_title(declared: str, paragraphs: Sequence[Paragraph], body: BodyStyle) -> str | None:
    """The declared title if it is a real one, else the largest text of the first pages."""
    if match_key(declared) and not _PLACEHOLDER.search(declared):
        return declared
    opening = []
    for paragraph in paragraphs:
        if paragraph.page.number >= paragraphs[0].page.number + _TITLE_PAGES or paragraph.level in (0, 1):
            break
        if (
            title_kind(paragraph.text) is None
            and paragraph.size > 1.3 * body.size
            and paragraph.legible
            and len(match_key(paragraph.text)) > 3
        ):
            opening.append(paragraph)
    if not opening:
        return None
    largest = max(opening, key=lambda paragraph: paragraph.size)
    return " ".join(part.text for part in opening if part.page is largest.page and part.size == largest.size)[:200]

"""Reads a book's file into chapters of blocks. A format is one module and one line in `_read`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.text import Chapter, ParsedBook
from qacgen_resources.language import detect_language
from qacgen_resources.readers.chapters import group_chapters
from qacgen_resources.readers.document import Document
from qacgen_resources.readers.printed import Printed
from qacgen_resources.readers.source import KIND_BY_SUFFIX, SourceKind, source_kind
from qacgen_resources.settings.orchestrator import ReadingSettings

__all__ = ["SOURCE_SUFFIXES", "check_source", "read_book", "read_lines"]

SOURCE_SUFFIXES = frozenset(KIND_BY_SUFFIX)


def check_source(path: Path, settings: ReadingSettings) -> None:
    """Quickly refuses a file that is missing, empty, of no known kind, locked, damaged or over a limit."""
    kind = source_kind(path, settings, path.name)
    if kind == "pdf":
        from qacgen_resources.readers.pdf.reader import check_pdf

        check_pdf(path, settings)
    elif kind in ("epub", "docx"):
        from qacgen_resources.readers.markup.archive import open_archive

        with open_archive(path, settings):
            pass


def read_book(
    path: Path, settings: ReadingSettings, name: str | None = None, *, headings_suffice: bool = False
) -> ParsedBook:
    """`name` is the file's name for messages and the fallback title, when `path` is a stored copy."""
    name = name or path.name
    kind = source_kind(path, settings, name)
    with _called(name, path):
        document = _read(kind, path, settings)
    if not any(headings_suffice or block.kind != "heading" for block in document.blocks):
        raise InputError(" ".join([f"{name} has no text to read.", *(document.warnings[:1] or ["Check the file."])]))
    title = document.title or Path(name).stem.replace("_", " ")
    chapters = group_chapters(document.blocks, title)
    return ParsedBook(
        title=title,
        language=settings.language or _language(document, chapters),
        pages=document.pages,
        warnings=(*document.warnings, *_outline_warnings(document, chapters)),
        chapters=tuple(chapters),
    )


def read_lines(path: Path, settings: ReadingSettings, name: str | None = None) -> Printed:
    """The lines as they are printed. A PDF is read natively, whatever parser the settings name."""
    from qacgen_resources.readers.markup import decoding, docx, html
    from qacgen_resources.readers.markup.printed_lines import tree_lines, typed_lines
    from qacgen_resources.readers.pdf.printed_lines import pdf_lines

    name = name or path.name
    kind = source_kind(path, settings, name)
    with _called(name, path):
        if kind == "pdf":
            return pdf_lines(path, settings)
        if kind == "docx":
            return Printed(tree_lines(docx.docx_tree(path, settings, as_printed=True)[0]), None, ())
        if kind in ("html", "markdown", "text"):
            text, warnings = decoding.decode(path.read_bytes())
            return Printed(
                tree_lines(html.parse_html(text)[0]) if kind == "html" else typed_lines(text), None, warnings
            )
        document = _read(kind, path, settings)
    lines = [
        line._replace(page=block.first_page)
        for block in document.blocks
        for line in typed_lines(f"# {block.number or ''} {block.text}" if block.kind == "heading" else block.text)
    ]
    return Printed(lines, document.pages, document.warnings)


@contextmanager
def _called(name: str, path: Path) -> Iterator[None]:
    """Errors name the file as the user knows it."""
    try:
        yield
    except InputError as error:
        if name == path.name:
            raise
        raise InputError(str(error).replace(str(path), name).replace(path.name, name)) from error


def _read(kind: SourceKind, path: Path, settings: ReadingSettings) -> Document:
    if kind == "pdf" and settings.parser == "native":
        from qacgen_resources.readers.pdf.reader import read_pdf

        return read_pdf(path, settings)
    if kind in ("pdf", "marker"):
        from qacgen_resources.readers.marker import reader as marker

        return marker.read_pdf(path, settings) if kind == "pdf" else marker.read_marker_json(path, settings)
    from qacgen_resources.readers.markup import docx, epub, html, markdown, plain

    readers = {
        "docx": docx.read_docx,
        "epub": epub.read_epub,
        "html": html.read_html,
        "markdown": markdown.read_markdown,
        "text": plain.read_plain,
    }
    return readers[kind](path, settings)


def _language(document: Document, chapters: list[Chapter]) -> str:
    """Files often declare their template's language, so the declaration counts only where there is too little text."""
    body = [block for chapter in chapters if chapter.kind == "body" for block in chapter.blocks]
    prose = " ".join(block.text for block in body if block.kind in ("prose", "list"))
    if len(prose) < 200 and document.language:
        return document.language.replace("_", "-").partition("-")[0].lower()
    return detect_language(prose or " ".join(block.text for block in body))


def _outline_warnings(document: Document, chapters: list[Chapter]) -> list[str]:
    warnings = []
    if not any(block.level in (0, 1) for block in document.blocks):
        warnings.append("No chapter headings were found, so the document is read as one chapter.")
    numbers = [int(c.number) for c in chapters if c.kind == "body" and c.number and c.number.isdecimal()]
    missing = sorted(set(range(min(numbers), min(max(numbers), 500))) - set(numbers)) if numbers else []
    if missing:
        listed = ", ".join(map(str, missing[:10])) + (" and more" if len(missing) > 10 else "")
        warnings.append(f"The chapter numbers skip {listed}. If the file has them, they were read into the one before.")
    return warnings

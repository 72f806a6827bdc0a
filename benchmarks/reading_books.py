"""What the benchmarks share: books as qacgen reads them, their truths, and tables."""

import json
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import pypdfium2

from qacgen_assets.parsed_markdown.chapter_slugs import chapter_slugs
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.lake.rows.text import Chunk, ParsedBook
from qacgen_resources.readers import read_book
from qacgen_resources.settings.loading import load_settings
from qacgen_resources.settings.orchestrator import ChunkingSettings

SETTINGS = load_settings().orchestrator


@cache
def parsed(path: Path) -> ParsedBook:
    return read_book(path, SETTINGS.reading)


def chunked(book: ParsedBook, name: str, settings: ChunkingSettings = SETTINGS.chunking) -> dict[str, list[Chunk]]:
    """By chapter key."""
    return {
        key: chunk_chapter(chapter, book=name, chapter_key=key, language=book.language, settings=settings)
        for key, chapter in zip(chapter_slugs(book.chapters), book.chapters, strict=True)
    }


def passages(book: ParsedBook) -> list[Chunk]:
    return [chunk for chunks in chunked(book, "book").values() for chunk in chunks if chunk.level == "passage"]


def needs_ocr(path: Path) -> bool:
    """The scan and the garbled chapter, for which no independent extraction exists."""
    return path.name.startswith(("scanned_", "bn_"))


def truth(path: Path, kind: str) -> list[dict[str, Any]]:
    file = path.parent / "truth" / f"{path.stem}.{kind}.jsonl"
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()] if file.exists() else []


def copy_of_pages(path: Path, target: Path, pages: range | None = None) -> Path:
    """The pages alone, without bookmarks, page labels or metadata."""
    copy = pypdfium2.PdfDocument.new()
    copy.import_pages(pypdfium2.PdfDocument(path), list(pages) if pages else None)
    copy.save(target)
    return target


def letters(text: str) -> str:
    """Without case, spaces, punctuation and accents, in which extractors differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def print_head(*names: str) -> None:
    print()
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)

"""Reads and chunks a file as a run would, without a home."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qacgen_assets.parsed_markdown.chapter_slugs import chapter_slugs
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.lake.rows.text import Chapter, Chunk, ParsedBook
from qacgen_resources.readers import read_book
from qacgen_resources.settings.loading import Settings


@dataclass(frozen=True)
class Inspection:
    book: ParsedBook
    chunks: list[list[Chunk]]
    """Of all levels, for each of the book's chapters."""
    warnings: list[str]

    def as_json(self) -> dict[str, Any]:
        """The document that `qacgen inspect --json` prints."""
        book = self.book
        return {
            "title": book.title,
            "language": book.language,
            "pages": book.pages,
            "warnings": self.warnings,
            "chapters": [chapter.model_dump(mode="json", exclude={"blocks"}) for chapter in book.chapters],
            "chunks": [
                _passage_json(chunk, chapter)
                for chapter, chunks in zip(book.chapters, self.chunks, strict=True)
                for chunk in chunks
                if chunk.level == "passage"
            ],
        }


def inspect_file(path: Path, settings: Settings) -> Inspection:
    book = read_book(path, settings.orchestrator.reading)
    warnings = list(book.warnings)
    chunking = settings.orchestrator.chunking
    if chunking.splitter == "semantic":
        chunking = chunking.model_copy(update={"splitter": "sentence"})
        warnings.append("The semantic splitter needs the embedder, so these chunks are the sentence splitter's.")
    chunks = [
        chunk_chapter(chapter, book=path.stem, chapter_key=key, language=book.language, settings=chunking)
        for chapter, key in zip(book.chapters, chapter_slugs(book.chapters), strict=True)
    ]
    barren = [
        chapter.number or chapter.title
        for chapter, own in zip(book.chapters, chunks, strict=True)
        if chapter.kind == "body" and not any(chunk.is_evidence for chunk in own)
    ]
    if barren:
        warnings.append(f"These chapters have no text that questions can be written from: {', '.join(barren)}.")
    return Inspection(book, chunks, warnings)


def _passage_json(chunk: Chunk, chapter: Chapter) -> dict[str, Any]:
    first = min(chunk.pages, key=lambda start: start.page, default=None)
    return {
        "id": chunk.id,
        "chapter": chapter.number or chapter.title,
        "section": chunk.section,
        "kind": chunk.kind,
        "page": first.page if first else None,
        "page_end": max((start.page for start in chunk.pages), default=None),
        "page_label": first.label if first else None,
        "is_evidence": chunk.is_evidence,
        "text": chunk.text,
    }

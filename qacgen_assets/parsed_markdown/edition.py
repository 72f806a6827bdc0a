"""Reads an edition into the outline and the blocks that the lake keeps."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError
from upath import UPath

from qacgen_assets.book import Book
from qacgen_assets.parsed_markdown.chapter_keys import match_keys
from qacgen_assets.stages import Stage
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake import storage
from qacgen_resources.lake.rows.books import ChapterBlock, Outline, OutlineChapter, Reading
from qacgen_resources.lake.rows.text import Block, Chapter


def read_edition(book: Book, path: Path, name: str) -> Reading:
    """Writes nothing and loads no model."""
    from qacgen_assets.candidate_questions.plan import capacity
    from qacgen_assets.parsed_markdown.chapter_slugs import chapter_slugs
    from qacgen_assets.semantic_chunks.chunking import chunk_chapter
    from qacgen_resources.readers import read_book

    parsed = read_book(path, book.settings.orchestrator.reading, name, headings_suffice=not book.is_evidence)
    texts = [_text(chapter.blocks) for chapter in parsed.chapters]
    keys = match_keys(chapter_slugs(parsed.chapters), texts, _earlier_chapters(book))
    by_structure = book.settings.orchestrator.chunking.model_copy(update={"splitter": "structure"})

    def outlined(key: str, chapter: Chapter, text: str) -> OutlineChapter:
        chunks = []
        if chapter.kind == "body":
            chunks = chunk_chapter(
                chapter, book=book.id.book, chapter_key=key, language=parsed.language, settings=by_structure
            )
        return OutlineChapter(
            key=key,
            **chapter.model_dump(exclude={"blocks"}),
            text_version=content_hash(text),
            layout_version=content_hash(chapter.model_dump_json()),
            capacity=capacity(chunks, parsed.language) if chunks else 0,
        )

    chapters = tuple(map(outlined, keys, parsed.chapters, texts))
    blocks = tuple(
        ChapterBlock(chapter_key=key, **dict(block))
        for key, chapter in zip(keys, parsed.chapters, strict=True)
        for block in chapter.blocks
    )
    return Reading(outline=Outline(**parsed.model_dump(exclude={"chapters"}), chapters=chapters), blocks=blocks)


def read_stored_edition(book: Book) -> Reading:
    source = book.source
    assert source, "the caller has checked that raw_pdf is current"
    waiting = waiting_reading(book, source.sha256)
    try:
        return Reading.model_validate_json(waiting.read_bytes())
    except (FileNotFoundError, ValidationError):
        with storage.local_copy(book.lake.root / source.stored_as) as path:
            return read_edition(book, path, source.file)
    finally:
        storage.remove(waiting)


def waiting_reading(book: Book, sha256: str) -> UPath:
    """Where a launch leaves the reading that it made to check its input, so that no scan is read twice."""
    asked = (book.id.partition, sha256, book.settings_version(Stage.PARSED), book.data_version(Stage.PARSED))
    return book.lake.readings / f"{content_hash(*asked)}.json"


def stored_chapter(book: Book, chapter_key: str) -> Chapter:
    (chapter,) = (chapter for chapter in book.read_outline.chapters if chapter.key == chapter_key)
    return _with_blocks(chapter, book.rows(Stage.PARSED, ChapterBlock, chapter_key=chapter_key))


def _with_blocks(chapter: OutlineChapter, blocks: Iterable[Block]) -> Chapter:
    return Chapter(**chapter.model_dump(include=set(Chapter.model_fields)), blocks=tuple(blocks))


def _earlier_chapters(book: Book) -> dict[str, tuple[str, str]]:
    from qacgen_assets.parsed_markdown.chapter_slugs import chapter_slugs

    if book.outline is None:
        return {}
    blocks: dict[str, list[Block]] = {key: [] for key in book.chapter_keys}
    for block in book.sound_rows(Stage.PARSED, ChapterBlock) or []:
        blocks[block.chapter_key].append(block)
    slugs = chapter_slugs([_with_blocks(chapter, []) for chapter in book.outline.chapters])
    return {key: (slug, _text(blocks[key])) for key, slug in zip(book.chapter_keys, slugs, strict=True)}


def _text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)

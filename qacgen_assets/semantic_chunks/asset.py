import dagster as dg

from qacgen_assets.checking import check_specs
from qacgen_assets.parsed_markdown.edition import stored_chapter
from qacgen_assets.partitions import CHAPTER_TEXT, CHAPTERS
from qacgen_assets.preview import markdown_table
from qacgen_assets.run_config import ChunkingConfig
from qacgen_assets.semantic_chunks.checks import CHECKS, frames
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.embedder import open_embedder
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.text import Chunk


@dg.asset(
    partitions_def=CHAPTERS,
    deps=[CHAPTER_TEXT],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.CHUNKS, CHECKS),
)
def semantic_chunks(context: dg.AssetExecutionContext, home: HomeResource, config: ChunkingConfig) -> Events:
    """One row is a chunk, linked to its parent and its neighbours."""
    with open_step(context, home, config) as step:
        book, key = step.book, step.chapter_key
        chapter, language = stored_chapter(book, key), book.read_outline.language
        settings, embed = book.settings.orchestrator.chunking, open_embedder(book.settings, language).embed
        chunks = chunk_chapter(
            chapter, book=book.id.book, chapter_key=key, language=language, settings=settings, embed=embed
        )
        passages = [chunk for chunk in chunks if chunk.level == "passage"]
        yield from step.check(CHECKS, frames(chapter, chunks, settings))
        yield from step.materialize(
            # Pages and numbers are left out, so that a reprint stales nothing that was paid for.
            content_hash([(passage.id, passage.kind, passage.is_evidence) for passage in passages]),
            files={TABLE: book.store_table(Stage.CHUNKS, Chunk, chunks)},
            counts={"rows": len(chunks), "passages": len(passages), "evidence": sum(p.is_evidence for p in passages)},
            preview=markdown_table(
                ["Section", "Kind", "Page", "Text"],
                ([p.section, p.kind, p.first_page, p.text] for p in passages[:PREVIEW_ROWS]),
            ),
        )

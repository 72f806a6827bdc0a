import dagster as dg

from qacgen_assets.checking import check_specs
from qacgen_assets.embeddings.checks import CHECKS, frames
from qacgen_assets.embeddings.seal import changing_index, forget_index
from qacgen_assets.partitions import CHAPTERS
from qacgen_assets.preview import markdown_table
from qacgen_assets.run_config import EmbeddingConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.embedder import open_embedder
from qacgen_resources.hashing import content_hash


@dg.asset(
    partitions_def=CHAPTERS,
    deps=[Stage.CHUNKS.value],
    group_name="qacgen",
    kinds={"lancedb"},
    check_specs=check_specs(Stage.EMBEDDINGS, CHECKS),
)
def embeddings(context: dg.AssetExecutionContext, home: HomeResource, config: EmbeddingConfig) -> Events:
    """One row is the vector of a passage, or of a part of a long one, in LanceDB beside its words for BM25."""
    with open_step(context, home, config) as step:
        book, key = step.book, step.chapter_key
        step.require(Stage.CHUNKS, key)
        chunks, language = book.chunks(key), book.read_outline.language
        with changing_index(book) as index:
            # A book's table holds one embedder's vectors, so any one receipt speaks for all.
            now = book.reopened()
            receipt = next(filter(None, (now.receipt(Stage.EMBEDDINGS, other) for other in book.chapter_keys)), None)
            if receipt and receipt.settings != book.settings_version(Stage.EMBEDDINGS):
                forget_index(book)
                index.empty_book(book.id.course, book.id.book)
            embedder = open_embedder(book.settings, language)
            put = index.put_chapter(book.id.course, book.id.book, key, chunks, embedder, language)
            stored = index.chapter_frame(book.id.course, book.id.book, key)
        yield from step.check(CHECKS, frames(stored, chunks))
        yield from step.materialize(
            content_hash(put.model, book.data_version(Stage.CHUNKS, key)),
            files={},
            counts={"rows": put.vectors, "newly_embedded": put.embedded, "dimensions": put.dimensions},
            preview=markdown_table(
                ["Chunk", "Part", "Model", "Vector"],
                (
                    [row.chunk_id, row.part, row.model, f"{', '.join(f'{x:.3f}' for x in row.vector[:4])}, …"]
                    for row in stored.head(PREVIEW_ROWS).itertuples()
                ),
            ),
        )

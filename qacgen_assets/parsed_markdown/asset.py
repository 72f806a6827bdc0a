import dagster as dg

from qacgen_assets.checking import check_specs
from qacgen_assets.parsed_markdown.checks import CHECKS, frames
from qacgen_assets.parsed_markdown.edition import read_stored_edition
from qacgen_assets.partitions import BOOKS, CHAPTER_TEXT, sync_partitions
from qacgen_assets.preview import markdown_table
from qacgen_assets.run_config import ReadingConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import Events, HomeResource, open_step
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.books import ChapterBlock


@dg.asset(
    partitions_def=BOOKS,
    deps=[Stage.RAW.value],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.PARSED, CHECKS),
)
def parsed_markdown(context: dg.AssetExecutionContext, home: HomeResource, config: ReadingConfig) -> Events:
    """One row is a block of Markdown with its kind, heading path and pages."""
    with open_step(context, home, config) as step:
        book = step.book
        step.require(Stage.RAW)
        reading = read_stored_edition(book)
        chapters = reading.outline.chapters
        yield from step.check(CHECKS, frames(reading), advice="`qacgen inspect` shows how the file is read.")
        sync_partitions(context.instance, book, [chapter.key for chapter in chapters])
        for chapter in chapters if book.is_evidence else ():
            partition, tags = book.id.chapter_partition(chapter.key), {"dagster/data_version": chapter.layout_version}
            context.log_event(dg.AssetObservation(CHAPTER_TEXT.key, partition=partition, tags=tags))
        outline = reading.outline.model_dump_json()
        yield from step.materialize(
            content_hash(outline),
            files={
                TABLE: book.store_table(Stage.PARSED, ChapterBlock, reading.blocks),
                "outline": book.store(Stage.PARSED, ".json", outline.encode()),
            },
            counts={"rows": len(reading.blocks), "chapters": len(chapters), "pages": reading.outline.pages or 0},
            preview=markdown_table(
                ["Chapter", "Title", "Kind", "Page", "Sections"],
                ([c.number, c.title, c.kind, c.page, len(c.sections)] for c in chapters),
            ),
        )

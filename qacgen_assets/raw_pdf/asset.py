from pathlib import Path

import dagster as dg

from qacgen_assets.checking import check_specs
from qacgen_assets.partitions import BOOKS
from qacgen_assets.preview import markdown_table
from qacgen_assets.raw_pdf.checks import CHECKS, frames
from qacgen_assets.raw_pdf.intake import check_one_source, checked_sha256, place_in_raw, replacement_notes, store_source
from qacgen_assets.run_config import SourceConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import Events, HomeResource, open_step
from qacgen_resources.lake.rows.books import StoredFile


@dg.asset(partitions_def=BOOKS, group_name="qacgen", kinds={"pdf"}, check_specs=check_specs(Stage.RAW, CHECKS))
def raw_pdf(context: dg.AssetExecutionContext, home: HomeResource, config: SourceConfig) -> Events:
    """One row is a source file, kept for ever under its SHA-256."""
    with open_step(context, home, config) as step:
        book = step.book
        if config.file:
            file = Path(config.file).expanduser()
            sha256 = checked_sha256(book, file)
            check_one_source(book, file, sha256)
            for note in replacement_notes(book, file, sha256):
                context.log.warning(note)
            place_in_raw(book, file, sha256)
        source = store_source(book)
        yield from step.check(CHECKS, frames(book, source))
        yield from step.materialize(
            source.sha256,
            inputs={"file": source.sha256},
            files={
                "file": StoredFile(path=source.stored_as, sha256=source.sha256),
                "source": book.store(Stage.RAW, ".json", source.model_dump_json().encode()),
            },
            counts={"rows": 1, "bytes": source.size},
            preview=markdown_table(["File", "SHA-256"], [[source.file, source.sha256]]),
        )

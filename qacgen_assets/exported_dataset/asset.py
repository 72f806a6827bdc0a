from collections import Counter

import dagster as dg

from qacgen_assets.automation.planner import INDEXING, WRITING
from qacgen_assets.checking import check_specs
from qacgen_assets.embeddings.seal import seal_index
from qacgen_assets.exported_dataset.assembly import assemble
from qacgen_assets.exported_dataset.checks import CHECKS, frames
from qacgen_assets.exported_dataset.publishing import publish_dataset, to_jsonl
from qacgen_assets.judged_triplets.rejections import REJECTED, in_words, rejections
from qacgen_assets.partitions import BOOKS
from qacgen_assets.preview import markdown_table
from qacgen_assets.reviews.decisions import LOG_ENTRIES
from qacgen_assets.run_config import ExportConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_assets.unusable_replies import reopen_chapters, unusable_replies
from qacgen_resources.errors import QacgenError
from qacgen_resources.hashing import content_hash
from qacgen_resources.llm.request import TOO_LONG


@dg.asset(
    partitions_def=BOOKS,
    deps=[Stage.NEGATIVES.value],
    group_name="qacgen",
    kinds={"json", "parquet"},
    check_specs=check_specs(Stage.EXPORT, CHECKS),
)
def exported_dataset(context: dg.AssetExecutionContext, home: HomeResource, config: ExportConfig) -> Events:
    """One row is an item of a dataset version, which never changes once it is published."""
    with open_step(context, home, config) as step:
        book = step.book
        step.require(Stage.PARSED)
        step.require_phases(INDEXING, WRITING)
        step.require(Stage.NEGATIVES)
        seal_index(book)
        assembly, requested = assemble(book), sum(book.counts.values())
        items, withheld = assembly.items, assembly.left_out
        why = in_words(rejections(assembly.judged) + withheld) or "no text could carry a question"
        advice = "" if items else f"No item survived: {why}."
        if not items and withheld["discarded"]:
            advice += " Raise --questions, or undo a discard."
        elif not items and (unusable := unusable_replies(book)):
            if TOO_LONG in unusable:  # other replies would only come back from the cache
                reopen_chapters(book)
            advice += f" The model's replies were of no use ({unusable}). Check it and its server."
        yield from step.check(CHECKS, frames(assembly), advice=advice)
        if config.require_full_count and len(items) < requested:
            raise QacgenError(f"{book.id}: only {len(items)} of {requested} items ({why}), so nothing is published.")
        jsonl = to_jsonl(items)
        data_version = content_hash(jsonl.decode())
        version = publish_dataset(book, assembly, step.receipt(data_version), jsonl)
        yield from step.materialize(
            data_version,
            files=version.stored_files(),
            counts={
                "rows": len(items),
                "requested": requested,
                **Counter(f"{item.format} items" for item in items),
                LOG_ENTRIES: decided.counts[LOG_ENTRIES] if (decided := book.receipt(Stage.REVIEWS)) else 0,
                **{REJECTED + r: n for r, n in withheld.items()},
            },
            preview=markdown_table(
                ["Version", "Id", "Question", "Answer", "Page"],
                (
                    [version.name, i.id, i.question, i.answer, i.citations[0].page if i.citations else None]
                    for i in items[:PREVIEW_ROWS]
                ),
            ),
        )

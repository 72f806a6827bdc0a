import dagster as dg

from qacgen_assets.checking import check_specs
from qacgen_assets.judged_triplets.carry_forward import rests_on_whole_book
from qacgen_assets.judged_triplets.checks import CHECKS, frames
from qacgen_assets.judged_triplets.rejections import REJECTED, rejections
from qacgen_assets.partitions import CHAPTERS
from qacgen_assets.preview import markdown_table
from qacgen_assets.run_config import BudgetConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.items import JudgedItem


@dg.asset(
    partitions_def=CHAPTERS,
    deps=[Stage.CANDIDATES.value, Stage.EMBEDDINGS.value],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.JUDGED, CHECKS),
)
def judged_triplets(context: dg.AssetExecutionContext, home: HomeResource, config: BudgetConfig) -> Events:
    """One row is an accepted or rejected item, with all its attempts."""
    from qacgen_assets.judged_triplets.chapter_update import ChapterUpdate

    with open_step(context, home, config) as step:
        book, key = step.book, step.chapter_key
        step.require(Stage.EMBEDDINGS, key)
        step.require(Stage.CANDIDATES, key)
        update = ChapterUpdate(book, key, step.toolkit, step.tally.add_one)
        with update.items() as items:
            yield from step.check(CHECKS, frames(book, items, book.counts.get(key, 0)))
            table = book.store_table(Stage.JUDGED, JudgedItem, items)
            shown = sorted(items, key=lambda item: item.status != "accepted")[:PREVIEW_ROWS]
            yield from step.materialize(
                table.sha256[:16],
                files={TABLE: table},
                counts={
                    "rows": len(items),
                    "accepted": sum(item.status == "accepted" for item in items),
                    "newly_judged": sum(item.id not in update.carried_ids for item in items),
                    **{REJECTED + reason: count for reason, count in rejections(items).items()},
                },
                searched=tuple(book.chunk_tables().values()) if rests_on_whole_book(items) else (),
                preview=markdown_table(
                    ["Verdict", "Type", "Question", "Answer"],
                    ([", ".join(i.reasons) or i.status, i.question_type, i.question, i.answer] for i in shown),
                ),
            )

import dagster as dg

from qacgen_assets.automation.planner import DECISIONS, INDEXING, NOT_MADE, WRITING, stale_reasons
from qacgen_assets.book import kept_items
from qacgen_assets.checking import check_specs
from qacgen_assets.hard_negatives.carry_forward import earlier_negatives
from qacgen_assets.hard_negatives.checks import CHECKS, frames
from qacgen_assets.partitions import BOOKS, across_partitions
from qacgen_assets.preview import markdown_table
from qacgen_assets.run_config import NegativeConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.negatives import ItemNegatives


@dg.asset(
    partitions_def=BOOKS,
    deps=[across_partitions(Stage.JUDGED), Stage.REVIEWS.value],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.NEGATIVES, CHECKS),
)
def hard_negatives(context: dg.AssetExecutionContext, home: HomeResource, config: NegativeConfig) -> Events:
    """One row is an item's wrong answers and options, negative passages, pooled positives and measured hardness."""
    from qacgen_assets.hard_negatives.mining import mine_negatives

    with open_step(context, home, config) as step:
        book = step.book
        step.require_phases(INDEXING, WRITING)
        # Decisions that people make while this runs wait for the next version.
        if set(stale_reasons(book, Stage.REVIEWS)) - {NOT_MADE, f"{DECISIONS} changed"}:
            step.require(Stage.REVIEWS)
        reviewed = book.reviewed()
        items = {item.id: item for item in kept_items(book.judged(), reviewed)}
        accepted, tally = list(items.values()), step.tally
        rows = mine_negatives(
            accepted, book.all_chunks(), earlier_negatives(book), step.toolkit, lambda _: tally.add_one(), reviewed
        )
        yield from step.check(CHECKS, frames(rows, accepted, book.settings.agents.negatives))
        table = book.store_table(Stage.NEGATIVES, ItemNegatives, rows)
        yield from step.materialize(
            table.sha256[:16],
            files={TABLE: table},
            counts={
                "rows": len(rows),
                "option_sets": sum(bool(row.options) for row in rows),
                "wrong_answers": sum(len(row.wrong_answers) for row in rows),
                "negative_passages": sum(len(row.negative_passages) for row in rows),
                "pooled_positives": sum(len(row.pooled_positives) for row in rows),
            },
            preview=markdown_table(
                ["Question", "Answer", "Wrong answers"],
                (
                    [
                        items[row.item_id].question,
                        items[row.item_id].answer,
                        "; ".join(w.text for w in row.wrong_answers),
                    ]
                    for row in rows[:PREVIEW_ROWS]
                ),
            ),
        )

from collections import Counter

import dagster as dg

from qacgen_assets.automation.planner import INDEXING, WRITING
from qacgen_assets.checking import check_specs
from qacgen_assets.partitions import BOOKS, across_partitions
from qacgen_assets.preview import markdown_table
from qacgen_assets.reviews.checks import CHECKS, frames
from qacgen_assets.reviews.decisions import LOG_ENTRIES
from qacgen_assets.run_config import BudgetConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.reviews import ReviewedItem


@dg.asset(
    partitions_def=BOOKS,
    deps=[across_partitions(Stage.JUDGED)],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.REVIEWS, CHECKS),
)
def reviews(context: dg.AssetExecutionContext, home: HomeResource, config: BudgetConfig) -> Events:
    """One row is an item with the decision that stands on it in the book's append-only review log."""
    from qacgen_assets.reviews.verification import reviewed_items

    with open_step(context, home, config) as step:
        book = step.book
        step.require_phases(INDEXING, WRITING)
        rows = reviewed_items(book, lambda: step.toolkit)
        yield from step.check(CHECKS, frames(rows))
        table = book.store_table(Stage.REVIEWS, ReviewedItem, rows)
        yield from step.materialize(
            table.sha256[:16],
            files={TABLE: table},
            counts={"rows": len(rows), LOG_ENTRIES: len(book.reviews), **Counter(row.standing for row in rows)},
            preview=markdown_table(
                ["Decision", "Question", "Faults"],
                ([row.standing, row.item.question, ", ".join(row.faults)] for row in rows[-PREVIEW_ROWS:]),
            ),
        )

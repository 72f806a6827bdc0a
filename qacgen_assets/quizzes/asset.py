import dagster as dg
from pydantic import Field

from qacgen_assets.automation.planner import INDEXING
from qacgen_assets.checking import check_specs
from qacgen_assets.choices import choose
from qacgen_assets.exported_dataset.publishing import to_jsonl
from qacgen_assets.partitions import BOOKS, across_partitions
from qacgen_assets.preview import markdown_table
from qacgen_assets.quizzes.checks import CHECKS, frames
from qacgen_assets.run_config import BudgetConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.hashing import content_hash


class QuizConfig(BudgetConfig):
    request: str = Field("", description='In plain words, such as "five multiple-choice questions on osmosis".')
    fresh: bool = Field(False, description="Reuse no item that the book already has.")
    closest: bool = Field(True, description="Fill what falls short with items of other difficulties, levels or types.")
    writer: dict[str, str] = Field({}, description="`model`, `base_url` and `profile`, for this quiz alone.")
    quiz_id: str | None = Field(None, description="Of a quiz on several books, which each of them adds its share to.")


@dg.asset(
    partitions_def=BOOKS,
    deps=[across_partitions(Stage.EMBEDDINGS)],
    group_name="qacgen",
    kinds={"json", "parquet"},
    check_specs=check_specs(Stage.QUIZ, CHECKS),
)
def quizzes(context: dg.AssetExecutionContext, home: HomeResource, config: QuizConfig) -> Events:
    """One row is an item of a quiz that was asked for in plain words. The book's dataset stays as it is."""
    from qacgen_assets.quizzes.commission import commission_for
    from qacgen_assets.quizzes.making import make_part, publish_part
    from qacgen_assets.quizzes.shelf import claimed_id

    with open_step(context, home, config) as step, claimed_id(step.book, config.quiz_id) as quiz_id:
        book = step.book
        # Not remembered: another model would make the book's own items stale.
        book.request = choose(book.lake.settings, book.request, config.writer)
        step.require_phases(INDEXING)
        asked, on_item = commission_for(book, config.request), step.tally.add_one
        assembly, part = make_part(
            book, asked, quiz_id, step.toolkit, on_item, fresh=config.fresh, closest=config.closest
        )
        if part.shortfalls:
            step.toolkit.gateway.forget_empty_replies()
        yield from step.check(CHECKS, frames(assembly, part))
        data_version = content_hash(to_jsonl(assembly.items).decode())
        quiz = publish_part(book, quiz_id, assembly, part, step.receipt(data_version))
        yield from step.materialize(
            data_version,
            files=quiz.stored_files(),
            counts={"rows": len(assembly.items), "requested": quiz.manifest.requested, "reused": len(part.reused)},
            preview=markdown_table(
                ["Quiz", "Id", "Format", "Question"],
                ([quiz_id, item.id, item.format, item.question] for item in assembly.items[:PREVIEW_ROWS]),
            ),
        )

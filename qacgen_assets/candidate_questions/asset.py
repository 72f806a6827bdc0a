import dagster as dg

from qacgen_assets.candidate_questions.checks import CHECKS, frames
from qacgen_assets.checking import check_specs
from qacgen_assets.partitions import CHAPTERS
from qacgen_assets.preview import markdown_table
from qacgen_assets.run_config import QuestionConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, Events, HomeResource, open_step
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.items import Candidate


@dg.asset(
    partitions_def=CHAPTERS,
    deps=[Stage.CHUNKS.value],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.CANDIDATES, CHECKS),
)
def candidate_questions(context: dg.AssetExecutionContext, home: HomeResource, config: QuestionConfig) -> Events:
    """One row is a first draft of a question, with its evidence and the type that was asked for."""
    from qacgen_assets.candidate_questions.chapter_update import choose_chapter, updated_candidates

    with open_step(context, home, config) as step:
        key = step.chapter_key
        step.require(Stage.CHUNKS, key)
        book = step.book = choose_chapter(step.book, key, config.questions)
        candidates = updated_candidates(book, key, step.toolkit)
        yield from step.check(CHECKS, frames(candidates, book.chunks(key)))
        table = book.store_table(Stage.CANDIDATES, Candidate, candidates)
        yield from step.materialize(
            table.sha256[:16],
            files={TABLE: table},
            counts={"rows": len(candidates), "requested": book.counts.get(key, 0)},
            preview=markdown_table(
                ["Type", "Question", "Evidence"],
                ([c.target_type, c.question, c.evidence[0].quote] for c in candidates[:PREVIEW_ROWS]),
            ),
        )

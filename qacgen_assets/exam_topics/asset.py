import dagster as dg

from qacgen_assets.base_step import Events
from qacgen_assets.checking import check_specs
from qacgen_assets.course_step import open_course_step
from qacgen_assets.exam_topics.checks import CHECKS, frames
from qacgen_assets.exam_topics.rows import CAVEAT, Family, Paper, PaperQuestion, Topic
from qacgen_assets.exam_topics.stored import FAMILIES, PAPERS, QUESTIONS
from qacgen_assets.partitions import COURSES, across_partitions
from qacgen_assets.preview import markdown_table
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, HomeResource
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.book_store import TABLE


@dg.asset(
    partitions_def=COURSES,
    deps=[across_partitions(Stage.PARSED), across_partitions(Stage.EMBEDDINGS)],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.TOPICS, CHECKS),
)
def exam_topics(context: dg.AssetExecutionContext, home: HomeResource) -> Events:
    """One row is a topic that the course's past papers ask about, with its weight and the questions behind it."""
    from qacgen_assets.exam_topics.analysis import analyse

    with open_course_step(context, home) as step:
        found, store = analyse(step.course), step.course.store_table
        yield from step.check(CHECKS, frames(found))
        files = {
            TABLE: store(Stage.TOPICS, Topic, found.topics),
            PAPERS: store(Stage.TOPICS, Paper, found.papers),
            QUESTIONS: store(Stage.TOPICS, PaperQuestion, found.questions),
            FAMILIES: store(Stage.TOPICS, Family, found.families),
        }
        rows = ([t.title, t.place.book if t.place else "none", t.weight, t.marks] for t in found.topics[:PREVIEW_ROWS])
        yield from step.materialize(
            content_hash([file.sha256 for file in files.values()]),
            files=files,
            counts={
                "rows": len(found.topics),
                "unmapped": sum(topic.place is None for topic in found.topics),
                **{f"{name} found": len(getattr(found, name)) for name in (PAPERS, QUESTIONS, FAMILIES)},
            },
            preview=f"{markdown_table(['Topic', 'Book', 'Weight', 'Marks'], rows)}\n\n{CAVEAT}",
        )

from collections import Counter

import dagster as dg

from qacgen_assets.base_step import Events
from qacgen_assets.checking import check_specs
from qacgen_assets.concept_graph.checks import CHECKS, frames
from qacgen_assets.course_step import open_course_step
from qacgen_assets.partitions import COURSES, across_partitions
from qacgen_assets.preview import markdown_table
from qacgen_assets.stages import Stage
from qacgen_assets.step import PREVIEW_ROWS, HomeResource
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.graph import Edge, Node


@dg.asset(
    partitions_def=COURSES,
    deps=[across_partitions(Stage.CHUNKS), Stage.TOPICS.value],
    group_name="qacgen",
    kinds={"parquet"},
    check_specs=check_specs(Stage.GRAPH, CHECKS),
)
def concept_graph(context: dg.AssetExecutionContext, home: HomeResource) -> Events:
    """One row is a node of a course's graph, or an edge with its source and its confidence."""
    from qacgen_assets.concept_graph.building import course_graph
    from qacgen_assets.concept_graph.reader import EDGES, NODES
    from qacgen_assets.exam_topics.stored import topics_of

    with open_course_step(context, home) as step:
        course = step.course
        nodes, edges = course_graph(course, topics_of(course))
        yield from step.check(CHECKS, frames(nodes, edges))
        files = {
            NODES: course.store_table(Stage.GRAPH, Node, nodes),
            EDGES: course.store_table(Stage.GRAPH, Edge, edges),
        }
        topics = sorted((node for node in nodes if node.kind == "topic"), key=lambda topic: -topic.weight)
        kinds = Counter(edge.kind for edge in edges)
        yield from step.materialize(
            content_hash([file.sha256 for file in files.values()]),
            files=files,
            counts={
                "rows": len(nodes) + len(edges),
                "topics": len({topic.id for topic in topics}),
                "prerequisites": kinds["prerequisite"],
                "siblings": kinds["sibling"],
            },
            preview=markdown_table(
                ["Topic", "Passages", "Book", "Definition"],
                ([topic.label, f"{topic.weight:g}", topic.book, topic.definition] for topic in topics[:PREVIEW_ROWS]),
            ),
        )

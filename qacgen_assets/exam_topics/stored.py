"""Reads what the asset stored. It loads no model, and no Dagster."""

from qacgen_assets.course import Course
from qacgen_assets.exam_topics.rows import ExamTopics, Family, Paper, PaperQuestion, Topic
from qacgen_assets.exam_topics.weights import ranked_topics
from qacgen_assets.stages import Stage

PAPERS, QUESTIONS, FAMILIES = "papers", "questions", "families"


def topics_of(course: Course, examiner: str | None = None) -> ExamTopics | None:
    """None if the course has no papers, or they have not been weighed in this corpus version."""
    if not (papers := course.table(Stage.TOPICS, Paper, PAPERS)):
        return None
    questions, families = (
        course.table(Stage.TOPICS, PaperQuestion, QUESTIONS),
        course.table(Stage.TOPICS, Family, FAMILIES),
    )
    topics = (
        course.table(Stage.TOPICS, Topic) if examiner is None else ranked_topics(papers, questions, families, examiner)
    )
    return ExamTopics(papers=tuple(papers), questions=tuple(questions), families=tuple(families), topics=tuple(topics))

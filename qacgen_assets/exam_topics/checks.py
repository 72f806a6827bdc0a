"""What must hold of a course's papers and topics."""

from collections import Counter

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, unique
from qacgen_assets.exam_topics.rows import ExamTopics

CHECKS = (
    Check(
        "counted_once",
        "Each question without parts stands behind exactly one topic, and no other question does.",
        [unique("id"), is_true("is_counted_once")],
        frame="questions",
    ),
    Check("weights_in_range", "Weights are from 0 to 1.", [between("weight", 0, 1)]),
    Check(
        "papers_split",
        "Each paper has questions, found with a mean confidence of 0.7 or more.",
        [between("confidence", 0.7)],
        blocking=False,
        frame="papers",
    ),
    Check(
        "mostly_mapped",
        "At least half of the topics are sections of the course's books.",
        [is_true("is_mapped", mostly=0.5)],
        blocking=False,
    ),
)


def frames(found: ExamTopics) -> Frames:
    counted = Counter(evidence.question_id for topic in found.topics for evidence in topic.evidence)
    parents = {question.parent_id for question in found.questions}
    return {
        ROWS: frame([{"id": t.id, "weight": t.weight, "is_mapped": t.place is not None} for t in found.topics]),
        "questions": frame(
            [{"id": q.id, "is_counted_once": counted[q.id] == (q.id not in parents)} for q in found.questions]
        ),
        "papers": frame([{"id": paper.paper, "confidence": paper.confidence or 0.0} for paper in found.papers]),
    }

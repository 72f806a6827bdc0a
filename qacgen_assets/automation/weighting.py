"""Turns `--weight-by` and `--like` into the steering that a book remembers."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from qacgen_assets.automation.planner import INDEXING, plan_phase
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.embeddings.corpus import is_published
from qacgen_assets.raw_pdf.intake import file_name
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import BookRequest
from qacgen_resources.lake.rows.steering import Steering

EXAMS, SIZE = "exams", "size"


@dataclass(frozen=True)
class Weighting:
    """What was asked for, checked."""

    by_exams: bool
    log_name: str | None
    queries: Counter[str]


@dataclass(frozen=True)
class Weights:
    """A weighting, worked out for one book in one corpus version."""

    weighting: Weighting
    corpus_version: str
    steering: dict[str, Steering]
    notes: tuple[str, ...]

    def applied_to(self, request: BookRequest) -> BookRequest:
        weight_by = EXAMS if self.weighting.by_exams and self.steering else None
        like = self.weighting.log_name if self.steering else None
        return request.model_copy(update={"steering": self.steering, "weight_by": weight_by, "like": like})


def checked_weighting(book: Book, weight_by: str | None, like: Path | None) -> Weighting:
    from qacgen_assets.exam_topics.query_log import read_queries

    lake, course = book.lake.with_raw_listed(), book.id.course
    sources = (Book(lake, book_id) for book_id in lake.raw_files() if book_id.course == course)
    if weight_by == EXAMS and not any(source.kind == "paper" for source in sources):
        raise InputError(
            f"--weight-by exams: the course `{course}` has no past paper.\n"
            f"Add one with `qacgen run FILE --course {course} --kind paper --year YYYY`."
        )
    queries = read_queries(like.expanduser()) if like else Counter()
    return Weighting(weight_by == EXAMS, file_name(like) if like else None, queries)


def weights_for(book: Book, weighting: Weighting, is_new_edition: bool, earlier: Weights | None) -> Weights | None:
    """None if that must wait until the book is indexed, or the papers are mapped to it.

    With both, the papers give the weights and the queries the phrasing.
    """
    from qacgen_assets.exam_topics.emphasis import exam_steering, log_steering

    course = Course(book.lake, book.id.course)
    if not (weighting.by_exams or weighting.log_name):
        return Weights(weighting, course.version, {}, ())
    if is_new_edition or plan_phase(book, INDEXING) or not is_published(book, course):
        return None
    if weighting.by_exams and not course.made(Stage.TOPICS):
        return None
    if earlier and (earlier.weighting, earlier.corpus_version) == (weighting, course.version):
        return earlier
    steering, notes = log_steering(course, book, weighting.queries) if weighting.log_name else ({}, [])
    if weighting.by_exams:
        styles = {key: each.style for key, each in steering.items()}
        steering = {
            key: each.model_copy(update={"style": styles.get(key) or next(iter(styles.values()), None)})
            for key, each in exam_steering(course, book).items()
        }
    if not steering:
        source = "the past papers" if weighting.by_exams else weighting.log_name
        notes = [*notes, f"nothing in {source} is about this book, so its items are spread by size."]
    return Weights(weighting, course.version, steering, tuple(f"{book.id}: {note}" for note in notes))

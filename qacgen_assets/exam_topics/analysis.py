"""From a course's sources to its topics."""

from collections.abc import Sequence

from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.families import grouped, leaves_of
from qacgen_assets.exam_topics.rows import ExamTopics, Family, Paper, PaperQuestion
from qacgen_assets.exam_topics.section_map import SectionMap, gauge
from qacgen_assets.exam_topics.splitting.paper import split_paper
from qacgen_assets.exam_topics.syllabus import syllabus_entries, syllabus_match
from qacgen_assets.exam_topics.weights import ranked_topics
from qacgen_assets.stages import Stage
from qacgen_resources.errors import QacgenError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake import storage
from qacgen_resources.lake.rows.base import Row


class _Split(Row):
    paper: Paper
    questions: tuple[PaperQuestion, ...]


def analyse(course: Course) -> ExamTopics:
    splits = _without_copies([(book, _split(course, book)) for book in course.sources("paper")])
    papers, questions = [split.paper for split in splits], [q for split in splits for q in split.questions]
    families, placed = _families(course, questions) if questions else ([], {})
    questions = [placed.get(question.id, question) for question in questions]
    topics = ranked_topics(papers, questions, families)
    return ExamTopics(papers=tuple(papers), questions=tuple(questions), families=tuple(families), topics=tuple(topics))


def _without_copies(splits: Sequence[tuple[Book, _Split]]) -> list[_Split]:
    """A file that was added twice counts once. The copy stays in the list, with a warning and no questions."""
    first: dict[tuple[str | None, int | None], str] = {}
    kept = []
    for book, split in splits:
        original = first.setdefault((book.source.sha256 if book.source else None, split.paper.year), book.id.book)
        warnings = (f"This is the same file as {original}, so it is not counted again.",)
        copy = _Split(paper=split.paper.model_copy(update={"warnings": warnings}), questions=())
        kept.append(split if original == book.id.book else copy)
    return kept


def _split(course: Course, book: Book) -> _Split:
    """Kept, so that adding a paper reads no scan again."""
    if (source := book.source) is None:
        raise QacgenError(f"{book.id}: its stored file is damaged. `qacgen run` stores it again.")
    made_from = (book.id.book, source.model_dump(), book.year, book.examiner, book.settings_version(Stage.PARSED))
    kept = (
        course.folder
        / Stage.TOPICS
        / "papers"
        / f"{content_hash(made_from, course.settings_version(Stage.TOPICS))}.json"
    )
    try:
        return _Split.model_validate_json(kept.read_bytes())
    except (FileNotFoundError, ValueError):
        pass
    with storage.local_copy(course.lake.root / source.stored_as) as path:
        reading = book.settings.orchestrator.reading
        paper, rows = split_paper(
            path, reading, paper=book.id.book, file=source.file, year=book.year, examiner=book.examiner
        )
    split = _Split(paper=paper, questions=tuple(rows))
    storage.publish(kept, split.model_dump_json().encode())
    return split


def _families(course: Course, questions: Sequence[PaperQuestion]) -> tuple[list[Family], dict[str, PaperQuestion]]:
    sections, embedder, asked = SectionMap(course), gauge(course.language), leaves_of(questions)
    vectors = sections.vectors.of(list(asked.values()), embedder)
    leaves = [question for question in questions if question.id in asked]
    families, placed = grouped(leaves, vectors, sections.matches(list(asked.values())))
    if entries := syllabus_entries(block for syllabus in course.sources("syllabus") for block in syllabus.blocks()):
        listed, entry_vectors = list(filter(None, sections.matches(entries))), sections.vectors.of(entries, embedder)
        rows = {question.id: row for row, question in enumerate(leaves)}
        for at, family in enumerate(families):
            own = vectors[[rows[question_id] for question_id in family.question_ids]]
            families[at] = family.model_copy(
                update={"syllabus": syllabus_match(family.place, own, listed, entry_vectors)}
            )
    return families, placed

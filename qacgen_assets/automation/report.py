"""The JSON documents of `run` and `status`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from qacgen_assets.automation.course_planner import plan_course
from qacgen_assets.automation.launch import Outcome
from qacgen_assets.automation.planner import plan
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.embeddings.corpus import is_published
from qacgen_assets.judged_triplets.rejections import recorded_rejections
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import usage_of_all_launches
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.versions import DATASET, Version
from qacgen_resources.llm.usage import Usage

Document = dict[str, Any]


def run_report(outcomes: Sequence[Outcome], usage: Usage) -> Document:
    chapters = [_chapters(outcome) for outcome in outcomes]
    return {
        "datasets": [_dataset(outcome) for outcome in outcomes if outcome.has_dataset],
        "sources": [_source(outcome.book) for outcome in outcomes if not outcome.failure],
        "chapters": {
            kind: [label for of_book in chapters for label in of_book[kind]] for kind in ("generated", "reused")
        },
        "rejected": dict(sum((recorded_rejections(outcome.book) for outcome in outcomes), Counter()).most_common()),
        "usage": asdict(usage),
    }


def status_report(lake: Lake) -> Document:
    lake = lake.with_raw_listed()
    in_raw, courses = lake.raw_files(), {name: Course(lake, name) for name in lake.courses()}
    return {
        "home": str(lake.root),
        "books": [_book_status(courses[book_id.course], book_id, book_id in in_raw) for book_id in lake.books()],
        "courses": [_course_status(course) for course in courses.values()],
        "usage": asdict(usage_of_all_launches(lake)),
    }


def _source(book: Book) -> Document:
    return {"book": book.id.book, "course": book.id.course, **_details(book)}


def _details(book: Book) -> Document:
    return {"kind": book.kind, "year": book.year, "examiner": book.examiner}


def _course_status(course: Course) -> Document:
    return {
        "course": course.name,
        "corpus_version": course.corpus and course.corpus.number,
        "published_at": course.corpus and course.corpus.published_at,
        "sources": list(course.entries),
        "stale": [{"asset": work.stages[0].value, "reasons": list(work.reasons)} for work in plan_course(course)],
    }


def _dataset(outcome: Outcome) -> Document:
    book = outcome.book
    receipt = book.receipt(Stage.EXPORT)
    assert receipt, "a launch that did not fail has exported"
    path = book.lake.root / receipt.files[DATASET].path
    return {
        "book": book.id.book,
        "course": book.id.course,
        "version": path.parent.name,
        "new": outcome.is_new_version,
        "path": str(path),
        "items": receipt.counts["rows"],
        "requested": receipt.counts["requested"],
        "rejected": dict(recorded_rejections(book).most_common()),
        "formats": {
            name: {
                # A receipt from before there were formats counts only rows.
                "items": receipt.counts.get(
                    f"{name} items", receipt.counts["rows"] * (book.request.formats == ("open",))
                ),
                "requested": sum(book.quotas(key)[name] for key in book.counts),
            }
            for name in book.request.formats
        },
    }


def _chapters(outcome: Outcome) -> dict[str, list[str]]:
    book = outcome.book
    chosen = [chapter for chapter in book.outline.chapters if chapter.key in book.counts] if book.outline else []
    unfinished = {work.chapter_key for work in plan(book)} if outcome.failure else set()
    return {
        "generated": [chapter.label for chapter in chosen if chapter.key in outcome.generated],
        "reused": [chapter.label for chapter in chosen if chapter.key not in {*outcome.generated, *unfinished}],
    }


def _book_status(course: Course, book_id: BookId, is_in_raw: bool) -> Document:
    book = Book(course.lake, book_id)
    outline = book.outline
    labels = {chapter.key: chapter.label for chapter in outline.chapters} if outline else {}
    status: Document = {
        "book": book_id.book,
        "course": book_id.course,
        "title": outline and outline.title,
        "source": book.source and book.source.model_dump(include={"file", "sha256"}),
        "state": "removed",
        "error": None,
        "model": None,
        "formats": [],
        **dict.fromkeys(("kind", "year", "examiner", "weight_by", "like")),
        "chapters": [],
        "stale": [],
        "versions": [_version(version) for version in book.versions.all()],
    }
    try:
        works = plan(book) if is_in_raw else []
        status |= _details(book) | book.request.model_dump(include={"weight_by", "like"})
        if book.is_evidence:
            status |= {"model": book.settings.endpoint("generator").model, "formats": list(book.request.formats)}
        for chapter in outline.chapters if outline and book.is_evidence else ():
            if chapter.kind == "body":
                receipt = book.receipt(Stage.JUDGED, chapter.key) if chapter.key in book.counts else None
                counts = {
                    "requested": book.counts.get(chapter.key, 0),
                    "items": receipt.counts["accepted"] if receipt else 0,
                }
                status["chapters"].append(
                    {"key": chapter.key, "chapter": chapter.label, "title": chapter.title, **counts}
                )
    except QacgenError as error:
        return status | {"state": "error", "error": str(error)}
    except PermissionError as error:
        return status | {"state": "error", "error": f"{error.filename}: {error.strerror}."}
    if fault := book.raw_fault:
        return status | {"state": "error", "error": fault}
    status["stale"] = [
        {"asset": work.stages[0].value, "chapter": labels.get(work.chapter_key or ""), "reasons": list(work.reasons)}
        for work in works
    ]
    if is_in_raw and book.corpus_entry() and not is_published(book, course):
        status["stale"].append({"asset": "corpus", "chapter": None, "reasons": ["not published yet"]})
    return status | ({"state": "stale" if status["stale"] else "current"} if is_in_raw else {})


def _version(version: Version) -> Document:
    entry = {"version": version.name, "path": str(version.folder / DATASET), "damaged": not version.is_sound()}
    try:
        return entry | version.manifest.model_dump(include={"created_at", "items", "requested"})
    except Damaged:
        return entry | dict.fromkeys(("created_at", "items", "requested"))

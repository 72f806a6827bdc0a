"""Finds the course that a command means, and opens it for searching."""

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from qacgen.access import EVERY_COURSE, Grant
from qacgen_assets.automation.book_selection import is_unasked
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import DEFAULT_COURSE

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Retriever


def find_course(lake: Lake, name: str | None, grant: Grant = EVERY_COURSE) -> str:
    """Without a name: the only course, or else the default one. A course that is not granted does not exist."""
    courses = [course for course in lake.courses() if grant.allows(course)]
    place = f" in {lake.root}" if grant.is_total else ""
    if not courses and not grant.is_total:
        raise InputError("This token grants no course that has books. Ask for another.")
    if not courses:
        raise InputError(f"{lake.root} has no books. Add one with `qacgen run FILE`, or name another --home.")
    if name is None and len(own := _without_an_unasked_sample(lake, courses) or courses) == 1:
        return own[0]
    if (course := DEFAULT_COURSE if name is None else unicodedata.normalize("NFC", name)) in courses:
        return course
    cause = "Name a course with --course" if name is None else f"{name}: no such course"
    raise InputError(f"{cause}. The courses{place} are: {', '.join(courses)}.")


def _without_an_unasked_sample(lake: Lake, courses: Sequence[str]) -> list[str]:
    files = lake.raw_files()
    asked = {each.course for each in lake.books() if not (each in files and is_unasked(Book(lake, each), files[each]))}
    return [course for course in courses if course in asked]


def searchable_course(lake: Lake, name: str) -> Course:
    course = Course(lake, name)
    if course.sources() and not course.books:
        raise InputError(
            f"The course `{name}` has only papers or a syllabus, which are not searched. "
            f"Add a book with `qacgen run FILE --course {name}`."
        )
    if not course.books:
        raise InputError(f"No book of the course `{name}` is indexed. Add one with `qacgen run FILE --course {name}`.")
    return course


def course_retriever(lake: Lake, name: str) -> "Retriever":
    """Each of its searches reads the corpus version that is the latest when it starts."""
    return searchable_course(lake, name).retriever(following=True)

"""Opens one course of a home for searching."""

from typing import TYPE_CHECKING

from qacgen_assets.book import Book
from qacgen_assets.toolkit_for_run import open_index
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import DEFAULT_COURSE
from qacgen_resources.settings.agents import EMBEDDED

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Retriever


def find_course(lake: Lake, name: str | None) -> str:
    """Without a name: the home's only course, or else its default one."""
    courses = sorted({book.course for book in lake.books()})
    if not courses:
        raise InputError(f"{lake.root} has no books. Add one with `qacgen run FILE`, or name another --home.")
    if name is None and len(courses) == 1:
        return courses[0]
    if (course := DEFAULT_COURSE if name is None else name) in courses:
        return course
    cause = "Name a course with --course" if name is None else f"{name}: no such course"
    raise InputError(f"{cause}. The courses in {lake.root} are: {', '.join(courses)}.")


def course_retriever(lake: Lake, course: str) -> "Retriever":
    from qacgen_resources.embedder import open_embedder
    from qacgen_resources.index.retriever import Retriever

    books = [Book(lake, book_id) for book_id in lake.books() if book_id.course == course]
    # The retriever opens the embedded embedders by itself, but must be given one that a book chose on an endpoint.
    chosen = (book.settings for book in books if book.settings.agents.models.embedder.model != EMBEDDED)
    settings = next(chosen, lake.settings)
    retriever = Retriever(open_index(lake), course, settings.agents.retrieval, open_embedder(settings, "en"))
    if not retriever.books():
        raise InputError(f"No book of the course `{course}` is indexed. `qacgen run --course {course}` indexes them.")
    return retriever

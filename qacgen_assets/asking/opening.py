"""Opens a course for a request."""

from collections.abc import Mapping

from qacgen_assets.book import Book
from qacgen_assets.choices import choose, settings_for
from qacgen_assets.course import Course
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.settings import Settings


def open_course(lake: Lake, name: str) -> Course:
    course = Course(lake, name)
    if not course.books:
        raise InputError(f"No book of the course `{name}` is indexed. Add one with `qacgen run FILE --course {name}`.")
    return course


def settings_with(book: Book, options: Mapping[str, str | None]) -> Settings:
    """The book's own, under a request's `model`, `base_url` and `profile`, which the book does not remember."""
    return settings_for(book.lake.settings, choose(book.lake.settings, book.request, options))

"""Opens a course for a request."""

from collections.abc import Mapping
from copy import copy

from qacgen_assets.book import Book
from qacgen_assets.choices import choose, settings_for
from qacgen_assets.course import Course
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.llm.ledger import MemoryLedger
from qacgen_resources.llm.reply_store import MemoryReplyStore
from qacgen_resources.settings import Settings
from qacgen_resources.settings.loading import ROLES
from qacgen_resources.toolkit import Toolkit, check_language


def open_course(lake: Lake, name: str) -> Course:
    course = Course(lake, name)
    if not course.books:
        raise InputError(f"No book of the course `{name}` is indexed. Add one with `qacgen run FILE --course {name}`.")
    return course


def settings_with(book: Book, options: Mapping[str, str | None]) -> Settings:
    """The book's own, under a request's `model`, `base_url` and `profile`, which the book does not remember."""
    return settings_for(book.lake.settings, choose(book.lake.settings, book.request, options))


def require_usable(settings: Settings, book: Book) -> None:
    """Raises InputError if the models don't know the book's language, or their endpoint does not answer."""
    check_language(settings, book.read_outline.language)
    if not all(settings.endpoint(role).is_own_model for role in ROLES):
        from qacgen_resources.llm.gateway import Gateway

        Gateway(settings, MemoryReplyStore(), MemoryLedger(settings.orchestrator.budget)).check_reachable()


def toolkit_on(course: Course, book: Book, settings: Settings, launch_id: str) -> Toolkit:
    """In the book's language, which need not be that of most of the course."""
    in_its_language = copy(course)
    in_its_language.language = book.read_outline.language
    return in_its_language.toolkit(settings, launch_id)

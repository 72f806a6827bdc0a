"""What all pages share: finding the course or book of an address, reading a request's JSON, and filling a template."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from qacgen.studio.gate import GRANT, no_course, visible_courses
from qacgen.studio.state import Studio
from qacgen.studio.wording import COURSE_PAGES, EDGE_SOURCES, KINDS, counted, dollars, in_words
from qacgen.terminal import duration
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.formulas import with_formulas
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake.names import BookId, name_from

COURSE = "/courses/{course}"
BOOK = "/books/{course}/{book}"
_MOST_JSON_BYTES = 2**20

BodyT = TypeVar("BodyT", bound=BaseModel)


def studio_of(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


def course_of(request: Request) -> Course:
    name = request.path_params["course"]
    if name not in visible_courses(request) or name != name_from(name):
        raise no_course(name)
    return Course(studio_of(request).lake_now(), name)


def book_of(request: Request) -> Book:
    studio, book_id = studio_of(request), BookId(request.path_params["course"], request.path_params["book"])
    known = [*studio.books(), *studio.runs, *(upload.book.id for upload in list(studio.uploads.values()))]
    if book_id in known:
        return Book(studio.lake, book_id)
    if book_id.course not in {*visible_courses(request), *(each.course for each in known)}:
        raise no_course(book_id.course)
    raise HTTPException(404, f"There is no book {book_id} in this home.")


def published_book(request: Request, name: str) -> Book:
    """As its course's corpus version has it, whatever an ingest has done since."""
    if (book := course_of(request).source(name)) is None:
        raise HTTPException(404, f"The course has no source called {name} now.")
    return book


def address(place: BookId | str, *path: object, **query: object) -> str:
    """Of a page of a book, or of the course with that name."""
    start = ("books", place.course, place.book) if isinstance(place, BookId) else ("courses", place)
    parts = "/".join(quote(str(part), safe="") for part in (*start, *path))
    return f"/{parts}?{urlencode({name: value for name, value in query.items() if value})}".rstrip("?")


def title_of(book: Book) -> str:
    """A paper's first line seldom tells it from the next year's."""
    if book.source and not book.is_evidence:
        return book.source.file
    return book.outline.title if book.outline else book.id.book


def page(request: Request, template: str, book: Book | None = None, status: int = 200, **values: Any) -> Response:
    run = book and studio_of(request).runs.get(book.id)
    shared = {
        "book": book,
        "title": book and title_of(book),
        "course": book.id.course if book else request.path_params.get("course") if status == 200 else None,
        "is_owner": request.scope[GRANT].is_total,
        "is_running": bool(run and run.is_running),
        "has_study": bool(book and book.receipt(Stage.RUBRIC)),
        "here": template,
    }
    html = _templates().get_template(f"{template}.html").render(shared | values)
    # Half of a surrogate pair can come out of a model's JSON.
    return HTMLResponse(html.encode(errors="replace"), status)


async def limited(request: Request, most_bytes: int, refusal: str) -> AsyncIterator[bytes]:
    """The request's body."""
    declared, received = int(request.headers.get("content-length", 0)), 0
    if declared > most_bytes:
        raise HTTPException(413, refusal)
    async for piece in request.stream():
        if (received := received + len(piece)) > most_bytes:
            raise HTTPException(413, refusal)
        yield piece


def taking(
    shape: type[BodyT], handler: Callable[[Request, BodyT], Response]
) -> Callable[[Request], Awaitable[Response]]:
    """An endpoint that checks its JSON, and leaves the work to a thread."""

    async def endpoint(request: Request) -> Response:
        body = b"".join([piece async for piece in limited(request, _MOST_JSON_BYTES, "That is too much text.")])
        try:
            given = shape.model_validate(json.loads(body))
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"{in_words(str(next(iter(fault['loc']), 'request')))}: {fault['msg']}.") from error
        except (ValueError, RecursionError) as error:
            raise InputError("The request is not JSON.") from error
        return await run_in_threadpool(handler, request, given)

    return endpoint


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("qacgen.studio"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "formulas": with_formulas,
        "words": in_words,
        "counted": counted,
        "dollars": dollars,
        "duration": duration,
        "thousands": "{:,}".format,
        "percent": "{:.0%}".format,
    }
    environment.globals |= {"address": address, "title_of": title_of, "BookId": BookId, "KINDS": KINDS}
    environment.globals |= {"COURSE_PAGES": COURSE_PAGES, "EDGE_SOURCES": EDGE_SOURCES}
    return environment

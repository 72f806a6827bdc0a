"""Choosing what to write, seeing what it will take, and following the run."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from qacgen.studio.gate import grant_of
from qacgen.studio.model_choice import ModelChoice, hosted_models
from qacgen.studio.responses import BOOK, address, book_of, page, studio_of, taking
from qacgen.studio.wording import FORMATS
from qacgen_assets.automation.chapter_selection import exact_name
from qacgen_assets.automation.counts import chapter_counts
from qacgen_assets.automation.order import Order, Quote, quote
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.rows.books import Outline

_FIRST_QUESTIONS = 20
_FIRST_FORMATS = ("open", "mcq")


class Plan(ModelChoice):
    chapters: list[str]
    formats: list[str]
    questions: Annotated[int, Field(ge=1, le=100_000)]
    weight_by: str | None = None


def plan(request: Request) -> Response:
    book = _book_now(request)
    upload = _upload(request, book)
    if not (upload.book if upload else book).is_evidence:
        return _without_items(request, book)
    outline, is_new = _outline(book, upload), book.request.usual_count is None
    counts = chapter_counts(book.request, outline, _FIRST_QUESTIONS)
    return page(
        request,
        "plan",
        book,
        title=outline.title,
        outline=outline,
        counts=counts,
        questions=sum(counts.values()) or _FIRST_QUESTIONS,
        formats=FORMATS,
        chosen_formats=_FIRST_FORMATS if is_new else book.request.formats,
        endpoint=book.settings.agents.models.chat,
        has_papers=bool(Course(book.lake, book.id.course).sources("paper")),
        by_exams="exams" in (request.query_params.get("weight_by"), book.request.weight_by),
        upload=request.query_params.get("upload"),
        is_publishing="publishing" in request.query_params,
        is_new_edition=bool(upload and upload.reading and book.source),
    )


def estimate(request: Request, asked: Plan) -> Response:
    quoted = _quoted(request, asked)
    stored = book_of(request)
    chapters = stored.outline.chapters if stored.outline and stored.latest_version else ()
    dropped = [each.label for each in chapters if each.key in stored.counts and each.key not in asked.chapters]
    hosts, at_stake = hosted_models(quoted.book.settings), _items_at_stake(stored, quoted)
    return page(request, "estimate", quoted=quoted, dropped=dropped, at_stake=at_stake, hosts=hosts)


def start(request: Request, asked: Plan) -> Response:
    quoted = _quoted(request, asked)
    quoted.check_endpoints()
    studio_of(request).start(quoted.order, asked.max_cost_usd)
    return JSONResponse({"go": address(quoted.book.id, "run")})


def index(request: Request) -> Response:
    """Takes the book into its course, and writes no items."""
    book = book_of(request)
    upload = _upload(request, book)
    file, kind = (upload.order.file, upload.order.kind) if upload else (None, None)
    studio_of(request).start(Order(book.id, file, kind=kind, index_only=True))
    return JSONResponse({"go": address(book.id, "run")})


def publish(request: Request) -> Response:
    """If items would have to be written too, the estimate comes first."""
    studio, book = studio_of(request), book_of(request)
    quoted = quote(studio.lake_now(), Order(book.id))
    if quoted.estimate.items:
        return JSONResponse({"go": address(book.id, "plan", publishing="1")})
    studio.start(quoted.order)
    return JSONResponse({"go": address(book.id, "run")})


def progress(request: Request) -> Response:
    book = book_of(request)
    if (run := studio_of(request).runs.get(book.id)) is None:
        return RedirectResponse(address(book.id))
    state, upload = run.state(), run.task.order.file and run.task.order.file.parent.name
    flagged = studio_of(request).queue(book.id).counts()["flagged"] if state["report"] and book.is_evidence else 0
    return page(request, "run", book, run=state, upload=upload, flagged=flagged)


def stop(request: Request) -> Response:
    book = book_of(request)
    if run := studio_of(request).runs.get(book.id):
        run.stop()
    return JSONResponse({"go": address(book.id, "run")})


def _items_at_stake(book: Book, quoted: Quote) -> int:
    """Of the latest version, those that the estimate does not keep."""
    with suppress(Damaged):
        if book.latest_version:
            manifest, estimate = book.latest_version.manifest, quoted.estimate
            return max(min(manifest.items, manifest.requested) - (estimate.requested - estimate.items), 0)
    return 0


def _book_now(request: Request) -> Book:
    """With the settings that its run would have."""
    return Book(studio_of(request).lake_now(), book_of(request).id)


def _without_items(request: Request, book: Book) -> Response:
    """A paper or a syllabus leaves nothing to plan."""
    return RedirectResponse(address(book.id)) if book.outline else page(request, "unread", book)


def _upload(request: Request, book: Book) -> Quote | None:
    studio = studio_of(request)
    if "upload" in request.query_params:
        upload = studio.uploads.get(request.query_params["upload"])
        if upload is None or upload.book.id != book.id:
            raise InputError("The studio no longer has this file. Add the book again.")
        return upload
    # A file that someone put into raw/ has to be read too.
    return None if book.outline else studio.read(book.id.partition, Order(book.id))


def _outline(book: Book, upload: Quote | None) -> Outline:
    return upload.reading.outline if upload and upload.reading else book.read_outline


def _quoted(request: Request, asked: Plan) -> Quote:
    book = _book_now(request)
    upload = _upload(request, book)
    if not (asked.chapters and asked.formats):
        raise InputError(f"Tick at least one {'format' if asked.chapters else 'chapter'}.")
    body = {chapter.key for chapter in _outline(book, upload).chapters if chapter.kind == "body"}
    order = Order(
        book.id,
        upload.order.file if upload else None,
        chapters="all" if set(asked.chapters) == body else ",".join(map(exact_name, asked.chapters)),
        questions=asked.questions,
        formats=",".join(asked.formats),
        options=asked.options(grant_of(request), book.settings.agents.models.chat),
        kind=upload.order.kind if upload else None,
        weight_by=_new_weighting(book, asked),
    )
    return quote(book.lake, order, upload)


def _new_weighting(book: Book, asked: Plan) -> str | None:
    """None to leave it as it is. Given again, it would drop a log of queries, for which the form has no field."""
    is_unchanged = asked.weight_by == (book.request.weight_by or "size")
    return None if is_unchanged and (book.request.like or not book.request.weight_by) else asked.weight_by


ROUTES = [
    Route(f"{BOOK}/plan", plan),
    Route(f"{BOOK}/estimate", taking(Plan, estimate), methods=["POST"]),
    Route(f"{BOOK}/run", progress),
    Route(f"{BOOK}/run", taking(Plan, start), methods=["POST"]),
    Route(f"{BOOK}/index", index, methods=["POST"]),
    Route(f"{BOOK}/publish", publish, methods=["POST"]),
    Route(f"{BOOK}/stop", stop, methods=["POST"]),
]

"""What Ask and Quiz share: a request in plain words that is started, followed and stopped."""

from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qacgen.studio.gate import grant_of
from qacgen.studio.model_choice import ModelChoice, hosted_models
from qacgen.studio.responses import COURSE, address, course_of, studio_of, taking
from qacgen.studio.runs import Run
from qacgen.studio.tasks import Ask
from qacgen_assets.asking.opening import settings_with
from qacgen_assets.course import Course
from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError

_LONGEST = 2000


class PlainRequest(ModelChoice):
    text: str


def request_routes(kind: type[Ask], path: str) -> list[Route]:
    return [
        Route(f"{COURSE}/{path}", taking(PlainRequest, partial(_start, kind, path)), methods=["POST"]),
        Route(f"{COURSE}/{path}/{{request}}/stop", partial(_stop, kind, path), methods=["POST"]),
    ]


def run_of(request: Request, kind: type[Ask]) -> Run[Ask]:
    run = studio_of(request).requests.of(course_of(request).name, kind).get(request.path_params["request"])
    if run is None:
        raise HTTPException(404, "The studio no longer has this request. Make it again.")
    return run


def form_values(request: Request, course: Course, kind: type[Ask]) -> dict[str, Any]:
    """The form offers the model and the spending cap of the last request."""
    earlier = studio_of(request).requests.of(course.name, kind)
    last = next(iter(earlier.values()), None) if grant_of(request).is_total else None
    options = last.task.options if last else {}
    return {
        "has_books": bool(course.books),
        "earlier": earlier,
        "options": options,
        "max_cost_usd": last.max_cost_usd if last else None,
        "hosts": hosted_models(*(settings_with(book, options) for book in course.books)),
        "key_variable": course.lake.settings.agents.models.chat.api_key_env,
        "longest": _LONGEST,
        "text": request.query_params.get("text", ""),
    }


def _start(kind: type[Ask], path: str, request: Request, asked: PlainRequest) -> Response:
    studio, course = studio_of(request), course_of(request)
    text = encodable(asked.text).strip()
    if not 0 < len(text) <= _LONGEST:
        raise InputError(f"Write a request of up to {_LONGEST:,} characters.")
    options = asked.options(grant_of(request))
    for book in course.books:
        settings_with(book, options)  # Refuses a bad model now, and not after the wait.
    key = studio.requests.start(kind(course.name, text, options), asked.max_cost_usd)
    return JSONResponse({"go": address(course.name, path, key)})


def _stop(kind: type[Ask], path: str, request: Request) -> Response:
    run = run_of(request, kind)
    run.stop()
    return JSONResponse({"go": address(run.task.course, path, request.path_params["request"])})

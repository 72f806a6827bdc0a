"""The studio as an ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from qacgen.access import Tokens
from qacgen.studio.gate import gated
from qacgen.studio.guard import Guard
from qacgen.studio.pages import (
    ask,
    course,
    downloads,
    graph,
    library,
    lineage,
    overview,
    passage,
    plan,
    quiz,
    review,
    study,
    topics,
    uploads,
)
from qacgen.studio.responses import page
from qacgen.studio.state import Studio
from qacgen_assets.automation.failures import as_run_failure
from qacgen_resources.errors import InputError, QacgenError

_PAGES = (
    library,
    uploads,
    course,
    ask,
    quiz,
    topics,
    graph,
    plan,
    overview,
    review,
    passage,
    lineage,
    downloads,
    study,
)
ROUTES = [route for module in _PAGES for route in module.ROUTES]


def build_app(studio: Studio, tokens: Tokens | None = None) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        for book_id in studio.lake.books():
            studio.prepare(book_id)
        try:
            yield
        finally:
            studio.close()

    app = Starlette(
        routes=[*map(gated, ROUTES), Mount("/static", StaticFiles(packages=[("qacgen.studio", "static")]))],
        exception_handlers=dict.fromkeys((HTTPException, QacgenError, OSError, Exception), _explain),
        lifespan=lifespan,
    )
    app.state.studio = studio
    return Guard(app, tokens)


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, QacgenError | OSError):
        status, message = 400 if isinstance(error, InputError) else 500, str(as_run_failure(error))
    else:
        status, message = 500, "Something went wrong in the studio. The window that started it shows the details."
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "error", status=status, message=message)
    return JSONResponse({"error": message}, status)

"""Holds every route to the courses that a request's token grants.

A route whose path names a course is open to that course's tokens. Any other is closed to all but a token for every
course, so a new route is safe unless it is added to `_FILTER_THEMSELVES`.
"""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from qacgen.access import Grant
from qacgen.studio.state import Studio

GRANT = "qacgen.grant"
_FILTER_THEMSELVES = {"/"}


def grant_of(request: Request) -> Grant:
    grant: Grant = request.scope[GRANT]
    return grant


def visible_courses(request: Request) -> list[str]:
    """A course that a token names is there before it has a source."""
    studio: Studio = request.app.state.studio
    named = grant_of(request).courses
    return sorted(studio.courses() if named is None else named)


def gated(route: Route) -> Route:
    return Route(route.path, _Gate(route.app, route.path in _FILTER_THEMSELVES), methods=route.methods)


class _Gate:
    def __init__(self, app: ASGIApp, filters_itself: bool) -> None:
        self._app = app
        self._filters_itself = filters_itself

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        grant, course = grant_of(request), request.path_params.get("course")
        if course is not None and not grant.allows(course):
            raise no_course(course)
        if course is None and not (grant.is_total or self._filters_itself):
            raise HTTPException(404)
        await self._app(scope, receive, send)


def no_course(name: str) -> HTTPException:
    """For one that is missing and one that is not granted alike."""
    return HTTPException(404, f"There is no course called {name}.")

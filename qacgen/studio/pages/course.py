"""A course's sources."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qacgen.studio.responses import COURSE, address, course_of, page, studio_of
from qacgen.studio.source_cards import source_cards


def sources(request: Request) -> Response:
    name = course_of(request).name
    return page(request, "course", cards=source_cards(studio_of(request), [name])[name])


def update(request: Request) -> Response:
    """Makes the topics and the graph, which calls no chat model."""
    name = course_of(request).name
    studio_of(request).update_course(name)
    return JSONResponse({"go": address(name, "topics" if request.query_params.get("then") == "topics" else "graph")})


ROUTES = [Route(COURSE, sources), Route(f"{COURSE}/update", update, methods=["POST"])]

"""The home's courses and their books."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from qacgen.studio.gate import visible_courses
from qacgen.studio.responses import page, studio_of
from qacgen.studio.source_cards import source_cards


def library(request: Request) -> Response:
    return page(request, "library", shelves=source_cards(studio_of(request), visible_courses(request)))


ROUTES = [Route("/", library)]

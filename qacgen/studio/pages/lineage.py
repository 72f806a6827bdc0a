"""An item's history, and the way from there to its runs in the Dagster UI."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qacgen.studio.responses import BOOK, book_of, page, studio_of
from qacgen_assets.lineage.history import history_in
from qacgen_resources.errors import InputError


def lineage(request: Request) -> Response:
    studio, book, item_id = studio_of(request), book_of(request), request.path_params["item"]
    history = history_in(book, item_id, studio.holdings, studio.queue(book.id).desk.history(item_id))
    if history is None:
        raise InputError("This item is in no published version, and a lineage is written with the version.")
    return page(request, "lineage", book, history=history)


def waiting(request: Request) -> Response:
    return page(request, "dagster")


def open_run(request: Request) -> Response:
    ui = studio_of(request).dagster.address()
    return JSONResponse({"go": ui and f"{ui}/runs/{request.path_params['run']}"})


ROUTES = [
    Route(f"{BOOK}/items/{{item}}", lineage),
    Route("/dagster/runs/{run:uuid}", waiting),
    Route("/dagster/runs/{run:uuid}", open_run, methods=["POST"]),
]

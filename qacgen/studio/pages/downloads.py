"""Each export of a version, as a file to save."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from qacgen.studio.responses import BOOK, address, book_of, page, studio_of
from qacgen_assets.automation.chapter_selection import exact_name
from qacgen_assets.exported_dataset.lookup import book_version
from qacgen_assets.exports.exporting import download
from qacgen_assets.exports.formats import FORMATS
from qacgen_assets.exports.selection import Selection
from qacgen_resources.errors import InputError


def downloads(request: Request) -> Response:
    book = book_of(request)
    if book.latest_version is None:
        return RedirectResponse(address(book.id))
    queue = studio_of(request).queue(book.id)
    return page(
        request,
        "downloads",
        book,
        manifest=book.latest_version.manifest,
        versions=[version.name for version in reversed(book.versions.all())],
        formats=FORMATS,
        exact_name=exact_name,
        has_reviews=queue.has_kept_dataset_items(),
        unpublished=queue.desk.unpublished(),
    )


def file(request: Request) -> Response:
    book, asked = book_of(request), request.query_params
    version = book_version(book.lake, book.id, asked.get("version") or None)
    return attachment(*download([version], asked.get("format", ""), selection_of(request)))


def selection_of(request: Request) -> Selection:
    asked = request.query_params
    if (limit := asked.get("limit", "")) and not (limit.isdecimal() and len(limit) < 10 and int(limit)):
        raise InputError("Give the number of items as a whole number from 1, or leave it empty.")
    return Selection(
        chapters=",".join(filter(None, asked.getlist("chapter"))) or None,
        limit=int(limit) if limit else None,
        formats=tuple(filter(None, asked.getlist("item_format"))),
        reviewed_only=bool(asked.get("reviewed_only")),
    )


def attachment(name: str, content: bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


ROUTES = [Route(f"{BOOK}/downloads", downloads), Route(f"{BOOK}/export", file)]

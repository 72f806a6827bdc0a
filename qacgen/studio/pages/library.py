"""The home's books, and the way in for a new one."""

import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qacgen.studio.responses import address, limited, page, studio_of
from qacgen.studio.state import Studio
from qacgen_assets.automation.batch import SAMPLE
from qacgen_assets.book import Book
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId, name_from
from qacgen_resources.shipped_files import shipped


def library(request: Request) -> Response:
    studio = studio_of(request)
    book_ids = sorted({*studio.lake.books(), *(book_id for book_id, run in studio.runs.items() if run.is_running)})
    return page(request, "library", shelf=[_card(studio, Book(studio.lake, book_id)) for book_id in book_ids])


async def upload(request: Request) -> Response:
    """The body is the file. Nothing enters the home before its run starts."""
    studio = studio_of(request)
    most = studio.lake.settings.orchestrator.reading.max_file_mb
    given = PurePosixPath(request.query_params.get("name", "").replace("\\", "/"))
    file = studio.upload_folder() / f"{name_from(given.stem)}{given.suffix and '.' + name_from(given.suffix)}"
    try:
        with file.open("wb") as content:
            async for piece in limited(request, most * 2**20, f"The file is over the limit of {most:,} MB. Split it."):
                content.write(piece)
        return await run_in_threadpool(_read, request, file)
    except BaseException:
        shutil.rmtree(file.parent)
        raise


def sample(request: Request) -> Response:
    return _read(request, Path(shutil.copy(shipped(SAMPLE), studio_of(request).upload_folder())))


def _read(request: Request, file: Path) -> Response:
    studio, asked = studio_of(request), request.query_params
    course, name = asked.get("course", "").strip() or DEFAULT_COURSE, asked.get("book", "").strip() or file.stem
    book_id = BookId(name_from(course), name_from(name))
    try:
        studio.read(file.parent.name, book_id, file)
    except InputError as error:
        raise InputError(str(error).replace(str(file), file.name)) from error
    return JSONResponse({"go": address(book_id, "plan", upload=file.parent.name)})


def _card(studio: Studio, book: Book) -> dict[str, Any]:
    manifest = None
    with suppress(Damaged):
        manifest = book.latest_version and book.latest_version.manifest
    run = studio.runs.get(book.id)
    return {"id": book.id, "outline": book.outline, "manifest": manifest, "is_running": bool(run and run.is_running)}


ROUTES = [
    Route("/", library),
    Route("/uploads", upload, methods=["POST"]),
    Route("/uploads/sample", sample, methods=["POST"]),
]

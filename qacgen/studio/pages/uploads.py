"""The way in for a new source."""

import re
import shutil
from dataclasses import replace
from itertools import chain, count
from pathlib import Path, PurePosixPath

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qacgen.studio.responses import COURSE, address, course_of, limited, studio_of
from qacgen.studio.state import Studio
from qacgen_assets.automation.book_selection import SAMPLE
from qacgen_assets.automation.order import Order
from qacgen_assets.book import Book
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.kinds import EVIDENCE_KINDS, checked_kind
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId, checked_name, name_from
from qacgen_resources.shipped_files import shipped

_ROOM_FOR_A_NAME = 25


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
    """A paper or a syllabus costs nothing and leaves nothing to choose, so its run starts at once."""
    studio, order = studio_of(request), _order(request, file)
    if _is_evidence(order) or not request.query_params.get("book"):
        order = replace(order, book_id=_own_id(studio, order, file))
    try:
        quoted = studio.read(file.parent.name, order)
    except InputError as error:
        raise InputError(str(error).replace(str(file), file.name)) from error
    if quoted.book.is_evidence:
        return JSONResponse({"go": address(order.book_id, "plan", upload=file.parent.name)})
    studio.start(order, in_turn=True)
    return JSONResponse({"go": address(order.book_id.course)})


def _order(request: Request, file: Path) -> Order:
    asked = {name: value.strip() for name, value in request.query_params.items() if value.strip()}
    course = course_of(request).name if request.path_params else _typed(asked.get("course", DEFAULT_COURSE), "Course")
    if (year := asked.get("year")) and not (year.isdecimal() and len(year) == 4):
        raise InputError("Give the year in full, such as 2019.")
    book_id = BookId(course, _typed(asked["book"], "Short name") if "book" in asked else name_from(file.stem))
    return Order(
        book_id, file, kind=asked.get("kind"), year=int(year) if year else None, examiner=asked.get("examiner")
    )


def _typed(name: str, field: str) -> str:
    """Without their punctuation, C++ and C# would be one course."""
    return checked_name(re.sub(r"[\s-]+", "-", name), field)


def _is_evidence(order: Order) -> bool:
    return order.kind is None or checked_kind(order.kind) in EVIDENCE_KINDS


def _own_id(studio: Studio, order: Order, file: Path) -> BookId:
    """Only a book or notes have new editions: each year's paper may be called exam.pdf, and so may a book."""
    taken, sha256 = set(studio.books()), storage.sha256_of(file)
    stem = order.book_id.book[:_ROOM_FOR_A_NAME]
    names = chain([order.book_id.book], (f"{stem}-{end}" for end in chain(filter(None, [order.year]), count(2))))

    def is_free(book_id: BookId) -> bool:
        book = Book(studio.lake, book_id)
        if book_id not in taken:
            return True
        if book.is_evidence:
            return _is_evidence(order)
        # The same file, added again with its kind, corrects what was said of it.
        return bool(order.kind and book.source and book.source.sha256 == sha256)

    return next(filter(is_free, (replace(order.book_id, book=name) for name in names)))


ROUTES = [
    Route("/uploads", upload, methods=["POST"]),
    Route("/uploads/sample", sample, methods=["POST"]),
    Route(f"{COURSE}/uploads", upload, methods=["POST"]),
]

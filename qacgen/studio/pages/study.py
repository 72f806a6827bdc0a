"""The book's latest rubric study."""

import json

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from qacgen.studio.responses import BOOK, book_of, page
from qacgen_assets.book import Book
from qacgen_assets.rubric_report.files import PLOT, REPORT
from qacgen_assets.rubric_report.report import summary_lines
from qacgen_assets.stages import Stage


def study(request: Request) -> Response:
    book = book_of(request)
    report = json.loads(_load(book, REPORT))
    return page(request, "study", book, report=report, summary=summary_lines(report))


def plot(request: Request) -> Response:
    return Response(_load(book_of(request), PLOT), media_type="image/svg+xml")


def _load(book: Book, name: str) -> bytes:
    if (receipt := book.receipt(Stage.RUBRIC)) is None:
        raise HTTPException(404, "This book has no rubric study. `qacgen rubric` makes one.")
    return book.lake.load(receipt.files[name])


ROUTES = [Route(f"{BOOK}/study", study), Route(f"{BOOK}/study.svg", plot)]

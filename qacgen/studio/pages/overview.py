"""A book at a glance, and what changed between its versions."""

from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from qacgen.studio.pages.topics import source_page
from qacgen.studio.responses import BOOK, address, book_of, page, studio_of
from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.stored import REPORT, report_folder
from qacgen_assets.lineage.differences import Change, differences
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.versions import Version

_CHANGES_A_PAGE = 50


def overview(request: Request) -> Response:
    studio, book = studio_of(request), book_of(request)
    if book.outline is None:
        return RedirectResponse(address(book.id, "run" if book.id in studio.runs else "plan"))
    if not book.is_evidence:
        return source_page(request, book)
    latest, queue = book.latest_version, studio.queue(book.id)
    return page(
        request,
        "overview",
        book,
        manifest=latest and latest.manifest,
        summary=latest and studio.summary(latest),
        counts=queue.counts(),
        unpublished=queue.desk.unpublished(),
        has_baselines=bool(latest and (report_folder(latest) / REPORT).exists()),
        versions=[_listed(version) for version in reversed(book.versions.all())],
    )


def changes(request: Request) -> Response:
    book, asked = book_of(request), request.query_params
    new = book.versions.named(request.path_params["version"])
    old = book.versions.named(asked["since"]) if asked.get("since") else _before(book, new)
    groups: dict[str, list[Change]] = studio_of(request).once(
        ("changes", old and old.folder, new.folder), lambda: differences(old.items() if old else [], new.items())
    )
    filled = (name for name in ("changed", "added", "retired", "moved") if groups[name])
    group = asked["group"] if asked.get("group") in groups else next(filled, "kept")
    start = int(asked["start"][:9]) if asked.get("start", "").isdecimal() else 0
    return page(
        request,
        "changes",
        book,
        new=new.name,
        old=old and old.name,
        others=[version.name for version in book.versions.all() if version.name != new.name],
        totals={name: len(members) for name, members in groups.items()},
        group=group,
        shown=groups[group][start : start + _CHANGES_A_PAGE],
        start=start,
        step=_CHANGES_A_PAGE,
    )


def baselines(request: Request) -> Response:
    report = report_folder(book_of(request).versions.named(request.path_params["version"])) / REPORT
    if not report.exists():
        raise HTTPException(404, "This version has no report of retrieval baselines.")
    # It has styles of its own, and needs nothing else.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    return HTMLResponse(report.read_bytes(), headers={"content-security-policy": policy})


def _before(book: Book, version: Version) -> Version | None:
    versions = book.versions.all()
    place = [each.name for each in versions].index(version.name)
    return versions[place - 1] if place else None


def _listed(version: Version) -> dict[str, Any]:
    with suppress(Damaged):
        return {"name": version.name, "manifest": version.manifest}
    return {"name": version.name, "manifest": None}


ROUTES = [
    Route(BOOK, overview),
    Route(f"{BOOK}/versions/{{version}}", changes),
    Route(f"{BOOK}/versions/{{version}}/baselines", baselines),
]

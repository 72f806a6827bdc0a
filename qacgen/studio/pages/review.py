"""The review queue, the decisions made in it, and the pictures of the book's pages."""

from functools import partial
from typing import Any, Literal

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from qacgen.studio.evidence import shown_evidence
from qacgen.studio.queue import LABELS, QUIZ, TABS, View
from qacgen.studio.responses import BOOK, address, book_of, page, published_book, studio_of, taking
from qacgen_assets.reviews.desk import Conflict, Entry
from qacgen_resources.hashing import content_hash


class Decision(BaseModel):
    item: str
    action: Literal["accept", "edit", "discard", "undo"]
    revision: int
    wording: str | None = None
    """Of the text that the page showed. A run can change an item's text without touching its revision."""
    changes: dict[str, Any] = {}


def review(request: Request) -> Response:
    studio, book = studio_of(request), book_of(request)
    if book.outline is None or not book.is_evidence:
        return RedirectResponse(address(book.id))
    queue, view = studio.queue(book.id), _view(request)
    window = queue.window(view, request.query_params.get("item"))
    book, entry = queue.desk.book, window.current
    query = _query(view)
    return page(
        request,
        "review",
        book,
        window=window,
        view=view,
        tabs={name: title for name, (title, _) in TABS.items()},
        labels=queue.labels,
        query=query,
        link=partial(address, book.id, "review", **query),
        unpublished=queue.desk.unpublished(),
        entry=entry,
        wording=entry and _wording(entry),
        history=queue.desk.history(entry.id) if entry else [],
        evidence=entry and shown_evidence(book, entry.judged.evidence, studio.pdf(book)),
    )


def decide(request: Request, asked: Decision) -> Response:
    studio, book = studio_of(request), book_of(request)
    queue, view = studio.queue(book.id), _view(request)
    desk = queue.desk
    try:
        if asked.wording and asked.wording != _wording(current := desk.entry(asked.item)):
            raise Conflict(current)
        if asked.action == "edit":
            entry = desk.edit(asked.item, asked.revision, asked.changes, studio.reviewer)
        else:
            entry = getattr(desk, asked.action)(asked.item, asked.revision, studio.reviewer)
    except Conflict as conflict:
        theirs = conflict.current
        now = {"revision": theirs.revision, "wording": _wording(theirs), "standing": theirs.standing}
        return JSONResponse({"error": str(conflict), "text": theirs.text.model_dump(), **now}, 409)
    # An edit stays in sight, so that its formulas can be seen as they will be shown.
    following = entry.id if asked.action in ("undo", "edit") else queue.window(view, entry.id).next
    return JSONResponse({"revision": entry.revision, "go": address(book.id, "review", **_query(view), item=following)})


def picture(request: Request) -> Response:
    book = book_of(request)
    if book.source and book.source.sha256 != request.path_params["sha256"]:
        book = published_book(request, book.id.book)  # Answers cite that edition until the new one is whole.
    pdf = studio_of(request).pdf(book)
    if pdf is None or book.source is None or book.source.sha256 != request.path_params["sha256"]:
        raise HTTPException(404, "That edition is no longer the book’s. Reload the page.")
    kept = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(pdf.picture(request.path_params["number"]), media_type="image/png", headers=kept)


def _view(request: Request) -> View:
    asked = request.query_params
    tab = asked["show"] if asked.get("show") in TABS else "todo"
    labels = tuple((name, asked[name]) for name in (*LABELS, QUIZ) if asked.get(name))
    return View(tab, asked.get("q", "")[:200].strip(), labels)


def _query(view: View) -> dict[str, str]:
    return {"show": "" if view.tab == "todo" else view.tab, "q": view.search, **dict(view.labels)}


def _wording(entry: Entry) -> str:
    return content_hash(entry.text.model_dump(), [quote.quote for quote in entry.judged.evidence])


ROUTES = [
    Route(f"{BOOK}/review", review),
    Route(f"{BOOK}/decisions", taking(Decision, decide), methods=["POST"]),
    Route(f"{BOOK}/pages/{{sha256}}/{{number:int}}.png", picture),
]

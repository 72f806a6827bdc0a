"""A question to a course, and its answer beside the page that it cites."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from qacgen.studio.evidence import shown_evidence
from qacgen.studio.pages.requesting import form_values, request_routes, run_of
from qacgen.studio.responses import COURSE, course_of, page, published_book, studio_of
from qacgen.studio.tasks import Ask
from qacgen_resources.lake.rows.items import Evidence


def form(request: Request) -> Response:
    return page(request, "ask", run=None, evidence=None, **form_values(request, course_of(request), Ask))


def answer(request: Request) -> Response:
    course, run = course_of(request), run_of(request, Ask)
    state, studio = run.state(), studio_of(request)
    citations: list[dict[str, Any]] = state["report"]["citations"] if state["report"] else []
    chosen = next((at for at in range(len(citations)) if str(at + 1) == request.query_params.get("cite")), 0)
    cited = published_book(request, citations[chosen]["book"]) if citations else None
    quotes = [
        Evidence(**{key: each[key] for key in ("chunk_id", "chapter_key", "start", "quote")}) for each in citations
    ]
    return page(
        request,
        "ask",
        run=state,
        asked=run.task.text,
        key=request.path_params["request"],
        chosen=chosen,
        cited=cited,
        evidence=cited and shown_evidence(cited, [quotes[chosen]], studio.pdf(cited)),
        **form_values(request, course, Ask),
    )


ROUTES = [Route(f"{COURSE}/ask", form), Route(f"{COURSE}/ask/{{request}}", answer), *request_routes(Ask, "ask")]

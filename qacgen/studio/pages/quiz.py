"""A quiz from a request in plain words: its progress, its items and its downloads."""

from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from qacgen.studio.pages.downloads import attachment, selection_of
from qacgen.studio.pages.requesting import form_values, request_routes, run_of
from qacgen.studio.responses import COURSE, address, course_of, page, studio_of
from qacgen.studio.tasks import MakeQuiz
from qacgen_assets.course import Course
from qacgen_assets.exports.exporting import download
from qacgen_assets.exports.formats import FORMATS
from qacgen_assets.quizzes.reviewed import UNSEEN_EDITS, open_quiz, quiz_versions
from qacgen_assets.quizzes.shelf import course_quizzes, part_of
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.names import BookId

_QUIZZES_A_PAGE = 25


def form(request: Request) -> Response:
    course = course_of(request)
    return page(request, "quiz", run=None, **_shelf(request, course), **form_values(request, course, MakeQuiz))


def progress(request: Request) -> Response:
    course, run = course_of(request), run_of(request, MakeQuiz)
    state = run.state()
    if state["report"] and state["report"]["id"]:
        return RedirectResponse(address(course.name, "quizzes", state["report"]["id"]))
    values = {"asked": run.task.text, "key": request.path_params["request"], "quizzes": [], "older": None}
    return page(request, "quiz", run=state, **values, **form_values(request, course, MakeQuiz))


def items(request: Request) -> Response:
    course = course_of(request)
    quiz = open_quiz(course.lake, course.name, request.path_params["quiz"])
    edited = sorted({item["book"] for item in quiz.items if item.get("review") and item["review"]["edited"]})
    unchecked = [book for book in edited if studio_of(request).queue(BookId(course.name, book)).desk.unpublished()]
    # That warning names a command, for which the page has a button.
    notices = [warning.removeprefix(f"{quiz.id}: ") for warning in quiz.warnings if UNSEEN_EDITS not in warning]
    shown = quiz.model_dump(mode="json")
    return page(request, "quiz_items", quiz=shown, formats=FORMATS, notices=notices, unchecked=unchecked)


def file(request: Request) -> Response:
    course = course_of(request)
    versions, _ = quiz_versions(course.lake, course.name, request.path_params["quiz"])
    return attachment(*download(versions, request.query_params.get("format", ""), selection_of(request)))


def _shelf(request: Request, course: Course) -> dict[str, Any]:
    shares = course_quizzes(course.lake, course.name)
    ids = list(reversed(shares))
    ids = ids[ids.index(first) :] if (first := request.query_params.get("from", "")) in ids else ids
    quizzes = []
    for quiz_id in ids[:_QUIZZES_A_PAGE]:
        listed = {"id": quiz_id, "request": "Damaged", "count": 0}
        with suppress(Damaged):
            count = sum(share.manifest.items for share in shares[quiz_id])
            listed |= {"request": part_of(shares[quiz_id][0]).request, "count": count}
        quizzes.append(listed)
    return {"quizzes": quizzes, "older": next(iter(ids[_QUIZZES_A_PAGE:]), None)}


ROUTES = [
    Route(f"{COURSE}/quiz", form),
    Route(f"{COURSE}/quiz/{{request}}", progress),
    *request_routes(MakeQuiz, "quiz"),
    Route(f"{COURSE}/quizzes/{{quiz}}", items),
    Route(f"{COURSE}/quizzes/{{quiz}}/export", file),
]

"""What a course's past papers stress, and each of their questions on its page."""

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qacgen.studio.evidence import shown_wording
from qacgen.studio.responses import BOOK, COURSE, address, book_of, course_of, page, studio_of, taking
from qacgen_assets.automation.order import Order
from qacgen_assets.book import Book
from qacgen_assets.exam_topics.rows import CAVEAT
from qacgen_assets.exam_topics.stored import topics_of


class Details(BaseModel):
    year: int | None = None
    examiner: str | None = None


def topics(request: Request) -> Response:
    course, examiner = course_of(request), request.query_params.get("examiner") or None
    found = topics_of(course, examiner)
    examined = {topic.place.book for topic in found.topics if topic.place} if found else set()
    return page(
        request,
        "topics",
        found=found,
        questions={question.id: question for question in found.questions} if found else {},
        examiners=sorted({paper.examiner for paper in found.papers if paper.examiner}) if found else [],
        examiner=examiner,
        caveat=CAVEAT,
        books=[book for book in course.books if book.id.book in examined],
        has_papers=bool(course.sources("paper")),
        update=studio_of(request).course_run(course.name),
    )


def source_page(request: Request, book: Book) -> Response:
    """The overview of a paper or a syllabus."""
    found = topics_of(course_of(request)) if book.kind == "paper" else None
    questions = [question for question in found.questions if question.paper == book.id.book] if found else []
    wanted = request.query_params.get("question")
    chosen = next((question for question in questions if wanted in (None, question.id)), None)
    if wanted and chosen is None:
        raise HTTPException(404, "This paper has no such question now.")
    number, text = (chosen.page or 1, chosen.text) if chosen else (1, "")
    pdf = studio_of(request).pdf(book)
    return page(
        request,
        "source",
        book,
        paper=next((paper for paper in found.papers if paper.paper == book.id.book), None) if found else None,
        questions=questions,
        chosen=chosen,
        blocks=[] if questions else book.blocks(),
        evidence=pdf and shown_wording(pdf, number, text, book.read_outline.language),
    )


def change_details(request: Request, asked: Details) -> Response:
    book = book_of(request)
    if book.is_evidence:
        raise HTTPException(404, "Only a paper or a syllabus has a year and an examiner to change.")
    studio_of(request).start(Order(book.id, year=asked.year, examiner=asked.examiner or ""), in_turn=True)
    return JSONResponse({"go": address(book.id.course)})


def remove(request: Request) -> Response:
    book = book_of(request)
    if book.is_evidence:
        raise HTTPException(404, "Only a paper or a syllabus can be removed here.")
    studio_of(request).remove(book)
    return JSONResponse({"go": address(book.id.course)})


ROUTES = [
    Route(f"{COURSE}/topics", topics),
    Route(f"{BOOK}/details", taking(Details, change_details), methods=["POST"]),
    Route(f"{BOOK}/remove", remove, methods=["POST"]),
]

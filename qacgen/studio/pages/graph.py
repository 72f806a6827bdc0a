"""A picture of a course's concept graph, and what each of its links rests on."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from qacgen.studio.graph_picture import picture_of
from qacgen.studio.graph_views import GraphViews
from qacgen.studio.responses import COURSE, course_of, page, studio_of
from qacgen_assets.concept_graph.reader import graph_of
from qacgen_assets.stages import Stage

_MOST_FOUND = 30


def graph(request: Request) -> Response:
    studio, course, asked = studio_of(request), course_of(request), request.query_params
    books = {book.id.book: book for book in course.books}
    if not (books and (receipt := course.made(Stage.GRAPH))):
        return page(request, "graph", views=None, books=books, update=studio.course_run(course.name))
    views = studio.once(("graph", course.name, receipt.run_id), lambda: GraphViews(graph_of(course)))
    search = asked.get("q", "")[:200].strip()
    found = views.search(search) if search else []
    topic = views.nodes.get(asked["topic"]) if "topic" in asked else next(iter(found), None)
    if "topic" in asked and not (topic and topic.kind == "topic"):
        raise HTTPException(404, "The graph has no such topic now.")
    book = books.get(asked.get("book", "")) or books.get((topic and topic.book) or "") or next(iter(books.values()))
    chapter = book.read_outline.chapter(asked.get("chapter", ""))
    if topic:
        view = views.around(topic)
    elif chapter:
        view = views.of_chapter(book.id.book, chapter.key)
    else:
        view = views.of_book(book.id.book, book.read_outline)
    return page(
        request,
        "graph",
        views=views,
        view=view,
        picture=picture_of(view),
        books=books,
        shown_book=book,
        chapter=chapter,
        search=search,
        found=found[:_MOST_FOUND],
    )


ROUTES = [Route(f"{COURSE}/graph", graph)]

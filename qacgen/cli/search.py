"""`qacgen search`."""

import textwrap
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from qacgen.cli.options import Config, Course, Home, Json, print_json
from qacgen.terminal import say
from qacgen_assets.page_names import page_in_words
from qacgen_resources.errors import InputError

if TYPE_CHECKING:
    from qacgen_resources.index.operations import Passage


def search(
    query: Annotated[str, Argument(metavar="QUERY", help="A question, or words. Put quotes around it.")],
    course: Course = None,
    book: Annotated[str | None, Option(metavar="ID", help="Search this book alone.")] = None,
    k: Annotated[int, Option("-k", "--limit", metavar="N", help="The most passages to show, up to 100.")] = 5,
    mode: Annotated[
        Literal["hybrid", "keyword", "vector"], Option(help="Hybrid is the search that the answerer uses.")
    ] = "hybrid",
    hops: Annotated[
        int, Option(min=0, max=2, metavar="N", help="Add up to two passages from this far in the concept graph.")
    ] = 0,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Find the passages of a course's books that best match a query."""
    from qacgen.course import find_course, searchable_course
    from qacgen_assets.concept_graph.reader import graph_of
    from qacgen_assets.concept_graph.widening import linked_hits
    from qacgen_resources.index.operations import as_passages, hybrid_search, keyword_search, vector_search
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    if not query.strip():
        raise InputError("QUERY is empty. Give a question, or words to search for.")
    lake = Lake(load_settings(home, config))
    if book is None:
        course = find_course(lake, course)
    else:
        book_id = lake.find_book(book, course)
        course, book = book_id.course, book_id.book
    find = {"hybrid": hybrid_search, "keyword": keyword_search, "vector": vector_search}[mode]
    corpus = searchable_course(lake, course)
    retriever = corpus.retriever()
    passages = find(retriever, query, k, book)
    if hops:
        seen = {passage.chunk_id for passage in passages}
        passages += as_passages(linked_hits(graph_of(corpus), retriever, query, seen=seen, hops=hops, book=book))
    if as_json:
        print_json({"course": course, "query": query, "results": [passage.model_dump() for passage in passages]})
    else:
        say("\n\n".join(_shown(rank, passage) for rank, passage in enumerate(passages, 1)) or "No passage matches.")


def _shown(rank: int, passage: "Passage") -> str:
    place = filter(
        None, (passage.book, " > ".join(passage.heading_path), page_in_words(passage.page, passage.page_label))
    )
    return f"{rank}. {', '.join(place)} (score {passage.score:.2f})\n{textwrap.indent(passage.text, '   ')}"

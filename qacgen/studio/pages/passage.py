"""One passage of a book on its page, for links from topics, refusals and the graph."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from qacgen.studio.evidence import shown_evidence
from qacgen.studio.responses import BOOK, page, published_book, studio_of
from qacgen_assets.book import Book
from qacgen_resources.lake.keyed_table import KeyedTable
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans


def passage(request: Request) -> Response:
    """By `chunk`, or the first of a `chapter` and `section`. `find` marks only the sentence with those words."""
    book, asked = published_book(request, request.path_params["book"]), request.query_params
    chunk, words = _chunk(book, asked), asked.get("find", "").casefold()
    spans = sentence_spans(chunk.text, book.read_outline.language) if words else []
    start, end = next((span for span in spans if words in chunk.text[slice(*span)].casefold()), (0, len(chunk.text)))
    quote = Evidence(chunk_id=chunk.id, chapter_key=chunk.chapter_key, start=start, quote=chunk.text[start:end])
    return page(request, "passage", book, evidence=shown_evidence(book, [quote], studio_of(request).pdf(book)))


def _chunk(book: Book, asked: Mapping[str, str]) -> Chunk:
    chunks = KeyedTable(Chunk, map(book.lake.load, book.chunk_tables().values()), "id")
    wanted = [asked.get(name) for name in ("chunk", "chapter", "section")]
    for level, *place in chunks.select("level", "id", "chapter_key", "section"):
        if level == "passage" and all(want in (None, has) for want, has in zip(wanted, place, strict=True)):
            return chunks[place[0]]
    raise HTTPException(404, "This edition of the book has no such passage.")


ROUTES = [Route(f"{BOOK}/passage", passage)]

"""The operations on a course that agents, tools and commands share. Their results are rows, ready for JSON."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from qacgen_resources.errors import InputError
from qacgen_resources.index.fusion import best_first
from qacgen_resources.index.retriever import Hit, Retriever
from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.text import Chunk, ChunkKind

if TYPE_CHECKING:
    from qacgen_resources.index.book_table import BookTable

MAX_RESULTS = 100


class SectionOutline(Row):
    id: str
    section: str | None
    """The printed number, or the title if there is none."""
    title: str
    page: int | None


class ChapterOutline(Row):
    id: str
    title: str
    page: int | None
    sections: tuple[SectionOutline, ...]


class BookOutline(Row):
    book: str
    language: str
    chapters: tuple[ChapterOutline, ...]


class Passage(Row):
    book: str
    chunk_id: str
    section: str | None
    heading_path: tuple[str, ...]
    kind: ChunkKind
    page: int | None
    page_end: int | None
    page_label: str | None
    text: str
    score: float | None
    """Null unless a search found the passage."""


class CitationCheck(Row):
    verified: bool
    reason: Literal["not_found", "wrong_page"] | None
    chunk_id: str | None = None
    page: int | None = None
    page_end: int | None = None
    """Where the quote really stands, also when the cited page is wrong."""


def read_curriculum_structure(retriever: Retriever, book: str | None = None) -> list[BookOutline]:
    """The chapters and sections of one book, or of all in the course."""
    retriever = retriever.pinned()
    tables = [_table(retriever, name) for name in (retriever.books() if book is None else [book])]
    return [BookOutline(book=table.book, language=table.language, chapters=_outline(table.chunks)) for table in tables]


def read_section_content(retriever: Retriever, book: str, section: str) -> list[Passage]:
    """The passages of a section or chapter, named by its id, printed number or title."""
    chunks = _table(retriever, book).chunks
    headings = [chunk for chunk in chunks if chunk.level != "passage"]
    wanted = section.strip().casefold()
    named = [heading for heading in headings if heading.id == section] or [
        heading for heading in headings if wanted in (heading.text.casefold(), (heading.section or "\n").casefold())
    ]
    # The index holds no chapter numbers, but a chapter's sections begin with its number.
    parents = {heading.parent_id for heading in headings if (heading.section or "").casefold().startswith(f"{wanted}.")}
    named = named or [heading for heading in headings if heading.id in parents]
    # A section that bears its chapter's title is a part of that chapter, not a rival.
    named = [heading for heading in named if heading.parent_id not in {other.id for other in named}]
    if len(named) != 1:
        close = get_close_matches(section[:200], [heading.text for heading in headings], n=1)
        hint = f" Did you mean `{close[0]}`?" if close and not named else ""
        count = f"{len(named)} sections" if named else "no section"
        raise InputError(f"`{book}` has {count} named `{section[:80]}`.{hint} Use an id from the curriculum structure.")
    inside = {named[0].id, *(heading.id for heading in headings if heading.parent_id == named[0].id)}
    return [_passage(chunk) for chunk in chunks if chunk.level == "passage" and chunk.parent_id in inside]


def vector_search(retriever: Retriever, query: str, k: int = 5, book: str | None = None) -> list[Passage]:
    """The passages nearest in meaning, scored by cosine."""
    _check_search(retriever, k, book)
    return as_passages(retriever.vector_search(query, k, book=book))


def keyword_search(retriever: Retriever, query: str, k: int = 5, book: str | None = None) -> list[Passage]:
    """The passages that best match the query's words, scored by BM25. No character is an operator."""
    _check_search(retriever := retriever.pinned(), k, book)
    # Not by the retriever's search, which embeds the query too: this one must work while the embedder is away.
    tables = {name: _table(retriever, name) for name in (retriever.books() if book is None else [book])}
    scores = [((name, found), score) for name, table in tables.items() for found, score in table.lexical(query, k)]
    return [
        _passage(tables[name].stored([found])[found].chunk, score) for (name, found), score in best_first(scores)[:k]
    ]


def hybrid_search(retriever: Retriever, query: str, k: int = 5, book: str | None = None) -> list[Passage]:
    """Both searches, fused and reranked as the settings say, scored from 0 to 1."""
    _check_search(retriever, k, book)
    return as_passages(retriever.search(query, book=book, k=k))


def verify_citation(retriever: Retriever, book: str, quote: str, page: int | None = None) -> CitationCheck:
    """Whether the book has these very words, and at least some of them on `page`, the position in the PDF."""
    elsewhere = None
    for place in _table(retriever, book).text.places(quote):
        if page is None or (place.page and place.page_end and place.page <= page <= place.page_end):
            return CitationCheck(verified=True, reason=None, **vars(place))
        elsewhere = elsewhere or CitationCheck(verified=False, reason="wrong_page", **vars(place))
    return elsewhere or CitationCheck(verified=False, reason="not_found")


def _table(retriever: Retriever, book: str) -> "BookTable":
    if table := retriever.table(book):
        return table
    books = ", ".join(retriever.books())
    raise InputError(f"This course has no book `{book[:80]}`. " + (f"It has: {books}." if books else "It is empty."))


def _check_search(retriever: Retriever, k: int, book: str | None) -> None:
    if not 1 <= k <= MAX_RESULTS:
        raise InputError(f"k is {k}. Ask for 1 to {MAX_RESULTS} results.")
    if book is not None:
        _table(retriever, book)


def _outline(chunks: Sequence[Chunk]) -> tuple[ChapterOutline, ...]:
    chapters = []
    for _, group in groupby((chunk for chunk in chunks if chunk.level != "passage"), lambda chunk: chunk.chapter_key):
        chapter, *sections = group
        outlines = [SectionOutline(id=s.id, section=s.section, title=s.text, page=s.first_page) for s in sections]
        chapters.append(
            ChapterOutline(id=chapter.id, title=chapter.text, page=chapter.first_page, sections=tuple(outlines))
        )
    return tuple(chapters)


def as_passages(hits: Sequence[Hit]) -> list[Passage]:
    return [_passage(hit.chunk, hit.score) for hit in hits]


def _passage(chunk: Chunk, score: float | None = None) -> Passage:
    return Passage(
        book=chunk.book,
        chunk_id=chunk.id,
        section=chunk.section,
        heading_path=chunk.heading_path,
        kind=chunk.kind,
        page=chunk.first_page,
        page_end=chunk.pages[-1].page if chunk.pages else None,
        page_label=chunk.pages[0].label if chunk.pages else None,
        text=chunk.text,
        score=score,
    )

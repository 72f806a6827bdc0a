"""Joins verdicts, negatives and today's pages into the items of a dataset."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from qacgen_assets.book import Book
from qacgen_assets.exported_dataset.pages import Pages
from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.books import ChapterBlock, Source
from qacgen_resources.lake.rows.dataset import Context, DatasetItem, HardNegative, ItemMetadata, NegativeContext
from qacgen_resources.lake.rows.items import JudgedItem, ModelCall
from qacgen_resources.lake.rows.negatives import ItemNegatives
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.usage import Usage

NOT_ON_PAGE = "quote_not_on_page"


@dataclass(frozen=True)
class Assembly:
    source: Source
    judged: list[JudgedItem]
    negatives: list[ItemNegatives]
    items: list[DatasetItem]
    withheld: list[DatasetItem]
    """Accepted, but with a quote that was not found on its page."""


def assemble(book: Book) -> Assembly:
    source = book.source
    assert source, "the caller has checked that raw_pdf is current"
    judged, negatives = book.judged(), book.rows(Stage.NEGATIVES, ItemNegatives)
    negatives_of = {row.item_id: row for row in negatives}
    chunks = {chunk.id: chunk for chunk in book.all_chunks()}
    pages = Pages(book.rows(Stage.PARSED, ChapterBlock))
    labels = {chapter.key: chapter.label for chapter in book.read_outline.chapters}
    places = {chunk_id: place for place, chunk_id in enumerate(chunks)}
    accepted = {item.id: item for item in judged if item.status == "accepted"}.values()
    in_reading_order = sorted(accepted, key=lambda item: (places[item.evidence[0].chunk_id], item.evidence[0].start))
    items, withheld = list[DatasetItem](), list[DatasetItem]()
    for item in in_reading_order:
        row = _item(item, negatives_of[item.id], labels[item.chapter_key], chunks, pages, source)
        (items if all(citation.verified for citation in row.citations) else withheld).append(row)
    return Assembly(source, judged, negatives, items, withheld)


def usage_of(judged: Iterable[JudgedItem], negatives: Iterable[ItemNegatives]) -> Usage:
    """A request that several items share counts once."""
    calls = {call.request_hash: call for call in _calls(judged, negatives)}.values()
    return sum((Usage(1, 0, call.input_tokens, call.output_tokens, call.cost_usd) for call in calls), Usage())


def _calls(judged: Iterable[JudgedItem], negatives: Iterable[ItemNegatives]) -> Iterator[ModelCall]:
    yield from (call for item in judged for attempt in item.attempts for call in attempt.calls)
    yield from (call for row in negatives for call in row.calls)


def _item(
    item: JudgedItem, negatives: ItemNegatives, chapter: str, chunks: dict[str, Chunk], pages: Pages, source: Source
) -> DatasetItem:
    evidence = item.evidence if item.answerable else ()
    relevance = {quote.chunk_id: quote.relevance for quote in evidence}
    shared = {"id", "book", "format", "language", "question", "question_type", "difficulty", "cognitive_level"}
    return DatasetItem(
        **item.model_dump(include=shared | {"answerable", "answer", "expression"}),
        chapter=chapter,
        context=tuple(_context(chunks[chunk_id], score) for chunk_id, score in relevance.items()),
        citations=tuple(pages.citation(quote, chunks[quote.chunk_id]) for quote in evidence),
        hard_negatives=tuple(
            HardNegative(text=wrong.text, strategy=wrong.strategy, plausibility=wrong.plausibility)
            for wrong in negatives.wrong_answers
        ),
        negative_contexts=tuple(
            NegativeContext(chunk_id=chunk.id, text=chunk.text, page=_first_page(chunk))
            for chunk in (chunks[passage.chunk_id] for passage in negatives.negative_passages)
        ),
        pooled_positives=tuple(
            _context(chunks[passage.chunk_id], passage.answerability) for passage in negatives.pooled_positives
        ),
        hardness=negatives.hardness,
        ragas_scores=item.scores.ragas,
        constitutional_scores=item.scores.constitution,
        metadata=ItemMetadata(
            **item.model_dump(include={"generated_at", "generation_time_seconds", "model", "profile", "scored_by"}),
            iterations=len(item.attempts),
            cost_usd=usage_of([item], [negatives]).cost_usd,
            source_sha256=source.sha256,
        ),
    )


def _context(chunk: Chunk, relevance: float | None) -> Context:
    page = _first_page(chunk)
    return Context(chunk_id=chunk.id, text=chunk.text, page=page, section=chunk.section, relevance_score=relevance)


def _first_page(chunk: Chunk) -> int | None:
    return chunk.pages[0].page if chunk.pages else None

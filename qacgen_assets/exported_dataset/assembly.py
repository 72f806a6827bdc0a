"""Joins verdicts, reviews, negatives and today's pages into the items of a dataset."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from qacgen_assets.assessment.parts import TOO_FEW_OPTIONS
from qacgen_assets.book import Book, kept_items
from qacgen_assets.exported_dataset.pages import Pages
from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.books import ChapterBlock, Source
from qacgen_resources.lake.rows.dataset import (
    Citation,
    Context,
    DatasetItem,
    HardNegative,
    ItemMetadata,
    ItemReview,
    NegativeContext,
    Part,
)
from qacgen_resources.lake.rows.items import Evidence, JudgedItem
from qacgen_resources.lake.rows.negatives import Hardness, ItemNegatives, WrongAnswer
from qacgen_resources.lake.rows.reviews import ItemText, ReviewedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.no_answer import no_answer
from qacgen_resources.llm.usage import Usage

NOT_ON_PAGE = "quote_not_on_page"
_AS_JUDGED = {
    "id", "book", "format", "language", "question", "question_type", "difficulty", "cognitive_level", "answerable",
    "expression", "stimulus",
}  # fmt: skip


@dataclass(frozen=True)
class Assembly:
    source: Source
    judged: list[JudgedItem]
    reviewed: list[ReviewedItem]
    kept: list[JudgedItem]
    """Accepted by a person, or by the critic and not overruled."""
    negatives: list[ItemNegatives]
    items: list[DatasetItem]
    withheld: list[DatasetItem]
    """Kept, but with a quote that was not found on its page, or without options."""

    @property
    def left_out(self) -> Counter[str]:
        """What is missing for another reason than the critic's verdict."""
        accepted = {item.id for item in self.judged if item.status == "accepted"}
        overruled = (row.standing for row in self.reviewed if not row.is_kept and row.item.id in accepted)
        return Counter([*filter(None, map(fault_of, self.withheld)), *overruled])


def assemble(book: Book) -> Assembly:
    return assembled(book, book.judged(), book.reviewed(), book.rows(Stage.NEGATIVES, ItemNegatives))


def assembled(
    book: Book,
    judged: list[JudgedItem],
    reviewed: Mapping[str, ReviewedItem],
    negatives: list[ItemNegatives],
    *,
    in_reading_order: bool = True,
) -> Assembly:
    assembler, negatives_of = Assembler(book), {row.item_id: row for row in negatives}
    places = {chunk.id: place for place, chunk in enumerate(book.all_chunks())}
    kept = kept_items(judged, reviewed)
    as_read = sorted(kept, key=lambda item: (places[item.evidence[0].chunk_id], item.evidence[0].start))
    items, withheld = list[DatasetItem](), list[DatasetItem]()
    for item in as_read if in_reading_order else kept:
        row = assembler.item(item, negatives_of[item.id], reviewed.get(item.id))
        (withheld if fault_of(row) else items).append(row)
    return Assembly(assembler.source, judged, list(reviewed.values()), kept, negatives, items, withheld)


def usage_of(judged: Iterable[JudgedItem], later: Iterable[ItemNegatives | ReviewedItem]) -> Usage:
    """A request that several items share counts once, and one that its grammar settled not at all."""
    steps = [*(attempt.calls for item in judged for attempt in item.attempts), *(row.calls for row in later)]
    calls = {call.request_hash: call for step in steps for call in step if call.seconds or call.input_tokens}.values()
    return sum((Usage(1, 0, call.input_tokens, call.output_tokens, call.cost_usd) for call in calls), Usage())


class Assembler:
    """Also shows a reviewer an item that has no negatives yet, or whose passages the book has lost."""

    def __init__(self, book: Book) -> None:
        assert book.source, "a book that has items has a source"
        self.source = book.source
        self._chunks = {chunk.id: chunk for chunk in book.all_chunks()}
        self._pages = Pages(book.rows(Stage.PARSED, ChapterBlock))
        self._labels = {chapter.key: chapter.label for chapter in book.read_outline.chapters}

    def item(self, item: JudgedItem, negatives: ItemNegatives | None, reviewed: ReviewedItem | None) -> DatasetItem:
        evidence = item.evidence if item.answerable else ()
        near = self._contexts({p.chunk_id: None for p in negatives.negative_passages} if negatives else {})
        # A person saw these very options, so they stay whatever is mined later.
        choices = reviewed.text if reviewed else negatives
        return DatasetItem(
            **item.model_dump(include=_AS_JUDGED),
            **(choices.model_dump(include={"options", "answer_index", "option_reasons"}) if choices else {}),
            # A stored unanswerable item in another language than English or Spanish may have no answer.
            answer=item.answer if item.answerable else item.answer or no_answer(item.language),
            chapter=self._labels[item.chapter_key],
            context=self._contexts({quote.chunk_id: quote.relevance for quote in evidence}),
            citations=self._citations(evidence),
            hard_negatives=_hard_negatives(negatives.wrong_answers, choices or negatives) if negatives else (),
            negative_contexts=tuple(NegativeContext(chunk_id=c.chunk_id, text=c.text, page=c.page) for c in near),
            pooled_positives=self._contexts(
                {passage.chunk_id: passage.answerability for passage in negatives.pooled_positives} if negatives else {}
            ),
            hardness=negatives.hardness if negatives else Hardness(),
            ragas_scores=item.scores.ragas,
            constitutional_scores=item.scores.constitution,
            metadata=ItemMetadata(
                **item.model_dump(include={"generated_at", "generation_time_seconds", "model", "profile", "scored_by"}),
                iterations=len(item.attempts),
                cost_usd=usage_of([item], [row for row in (negatives, reviewed) if row]).cost_usd,
                source_sha256=self.source.sha256,
            ),
            parts=tuple(
                Part(
                    **part.model_dump(include={"question", "answer", "marks", "cognitive_level"}),
                    citations=self._citations(part.evidence),
                )
                for part in item.parts
            ),
            review=_review(reviewed) if reviewed and reviewed.is_kept else None,
        )

    def _contexts(self, relevance: dict[str, float | None]) -> tuple[Context, ...]:
        return tuple(_context(self._chunks[key], score) for key, score in relevance.items() if key in self._chunks)

    def _citations(self, evidence: Sequence[Evidence]) -> tuple[Citation, ...]:
        return tuple(
            self._pages.citation(quote, chunk)
            if (chunk := self._chunks.get(quote.chunk_id))
            else Citation(page=None, page_end=None, page_label=None, quote=quote.quote, verified=False)
            for quote in evidence
        )


def fault_of(item: DatasetItem) -> str | None:
    if not all(citation.verified for citation in item.citations):
        return NOT_ON_PAGE
    return TOO_FEW_OPTIONS if item.format == "mcq" and not item.options else None


def _hard_negatives(mined: Sequence[WrongAnswer], choices: ItemText | ItemNegatives) -> tuple[HardNegative, ...]:
    """A reviewer may have rewritten an option, or made it the key."""
    offered = {text for place, text in enumerate(choices.options) if place != choices.answer_index}
    return tuple(
        HardNegative(text=wrong.text, strategy=wrong.strategy, plausibility=wrong.plausibility)
        for wrong in mined
        if wrong.text in offered or not choices.options
    )


def _review(row: ReviewedItem) -> ItemReview:
    return ItemReview(edited=row.is_edited, reviewer=row.reviewer, reviewed_at=row.reviewed_at, faults=row.faults)


def _context(chunk: Chunk, relevance: float | None) -> Context:
    page = chunk.first_page
    return Context(chunk_id=chunk.id, text=chunk.text, page=page, section=chunk.section, relevance_score=relevance)

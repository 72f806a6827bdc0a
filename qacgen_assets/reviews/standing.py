"""What a decision comes to in today's edition of the book."""

from collections.abc import Collection, Sequence
from functools import cached_property

from rapidfuzz.fuzz import partial_ratio_alignment

from qacgen_assets.book import Book
from qacgen_assets.judged_triplets.carry_forward import evidence_finder
from qacgen_assets.judged_triplets.evidence_finder import with_evidence
from qacgen_assets.quizzes.shelf import quiz_tables
from qacgen_assets.reviews.wording import with_text
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.keyed_table import KeyedTable
from qacgen_resources.lake.rows.items import Evidence, JudgedItem, Scores
from qacgen_resources.lake.rows.reviews import ItemText, Review, ReviewedItem, Standing
from qacgen_resources.lake.versions import JUDGED
from qacgen_resources.language.sentences import sentence_spans

_STANDING_AFTER: dict[str, Standing] = {"accept": "accepted", "edit": "edited", "discard": "discarded"}
_LEAST_LIKENESS = 70


class Standings:
    def __init__(self, book: Book, judged_ids: Collection[str]) -> None:
        """`judged_ids` are the dataset's."""
        self._book = book
        self._judged_ids = judged_ids
        self._finder = evidence_finder(book)

    def of(self, review: Review) -> ReviewedItem | None:
        """None if its chapter or format is not wanted now. An edit comes back unverified, so without scores."""
        item, standing = self.placed(review.item), _STANDING_AFTER[review.action]
        if standing != "discarded" and not self.evidence_stands(review):
            standing = "evidence_changed"
        is_unwanted = item.status == "accepted" and item.format not in self._book.request.formats
        if review.item_id in self._judged_ids:
            item = item.model_copy(update={"quiz": None})
        if not item.quiz and (is_unwanted or item.chapter_key not in self._book.counts):
            item = item.model_copy(update={"quiz": self._quiz_of.get(item.id)})
            if not item.quiz:
                return None
        if item.chapter_key not in self._book.chapter_keys:
            return None
        reworded = with_text(item, review.text)
        if review.has_new_evidence or (reworded.question, reworded.answer) != (item.question, item.answer):
            reworded = reworded.model_copy(update={"scores": Scores(), "reasons": ()})
        return ReviewedItem(
            **review.model_dump(include={"number", "reviewer", "reviewed_at", "is_edited", "has_new_evidence"}),
            standing=standing,
            item=reworded,
            text=review.text,
            faults=reworded.reasons,
        )

    def placed(self, item: JudgedItem) -> JudgedItem:
        """With its quotes in today's chunks. A reworded one takes its new wording, and a lost one stays."""
        return with_evidence(item, lambda quote: self._finder.find(quote) or [self._reworded(quote) or quote]) or item

    def is_in_book(self, evidence: Sequence[Evidence]) -> bool:
        return self._finder.find_all(evidence) is not None

    @cached_property
    def _quiz_of(self) -> dict[str, str]:
        return dict(KeyedTable(JudgedItem, quiz_tables(self._book, JUDGED), "id").select("id", "quiz"))

    def evidence_stands(self, review: Review) -> bool:
        # The pipeline keeps a reviewed item, unless it is unanswerable and new text answers it.
        is_answered = review.item_id not in self._judged_ids and review.book_text != self._book.body_version
        return self.is_in_book(review.item.evidence) and (review.item.answerable or not is_answered)

    def _reworded(self, quote: Evidence) -> Evidence | None:
        chunks = self._book.chunks(quote.chapter_key) if quote.chapter_key in self._book.chapter_keys else []
        matches = [
            (match.score, chunk, match.dest_start, match.dest_end)
            for chunk in chunks
            if is_searchable(chunk) and 2 * len(chunk.text) >= len(quote.quote)
            if (match := partial_ratio_alignment(quote.quote, chunk.text, score_cutoff=_LEAST_LIKENESS))
        ]
        if not matches:
            return None
        _, chunk, first, last = max(matches, key=lambda match: match[0])
        spans = [
            (start, end)
            for start, end in sentence_spans(chunk.text, self._book.read_outline.language)
            if 2 * (min(end, last) - max(start, first)) >= min(end - start, last - first)
        ]
        if not spans:
            return None
        start, end = spans[0][0], spans[-1][1]
        return Evidence(chunk_id=chunk.id, chapter_key=chunk.chapter_key, start=start, quote=chunk.text[start:end])


def verified_as(row: ReviewedItem) -> tuple[str, ItemText, tuple[str, ...]]:
    """All that the verdict on an edit rests on."""
    return row.item.id, row.text, tuple(quote.quote for quote in row.item.evidence)


def with_verdict(row: ReviewedItem, verified: ReviewedItem) -> ReviewedItem:
    item = row.item.model_copy(update={"scores": verified.item.scores, "scored_by": verified.item.scored_by})
    return row.model_copy(update={"item": item, "faults": verified.faults, "calls": verified.calls})

"""Gives each accepted item its wrong answers, options, negative passages, pooled labels and measured hardness."""

import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from qacgen_assets.assessment.fingerprint import options_fingerprint
from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.hardness import answers_closed_book, evidence_rank, word_overlap
from qacgen_assets.hard_negatives.option_layout import with_options
from qacgen_assets.hard_negatives.options import distractors
from qacgen_assets.hard_negatives.part_answers import wrong_in_one_part
from qacgen_assets.hard_negatives.passages import Pool, judge_pool
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_assets.hard_negatives.wrong_answers import is_unsupported, wrong_answers
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import JudgedItem, ModelCall
from qacgen_resources.lake.rows.negatives import Hardness, ItemNegatives, JudgedPassage, WrongAnswer
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.verifier.by_critic import verdicts_added_to

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Hit
    from qacgen_resources.toolkit import Toolkit

SEARCH_DEPTH = 50


def mine_negatives(
    items: Sequence[JudgedItem],
    chunks: Sequence[Chunk],
    previous: Sequence[ItemNegatives],
    toolkit: "Toolkit",
    on_item: Callable[[ItemNegatives], object] | None = None,
    reviewed: Collection[str] = (),
) -> list[ItemNegatives]:
    """One row for each accepted item, in order. `chunks` are the whole book's.

    `previous` are rows mined under the same settings. While the book's passages stand, such a row is returned as it
    is; in a new edition only passages that it has not seen are judged. No writer is called for the `reviewed` ids,
    so that publishing a person's decisions is quick.
    """
    miner, earlier = Miner(chunks, toolkit), {row.item_id: row for row in previous}
    reporting = threading.Lock()

    def mine(item: JudgedItem) -> ItemNegatives:
        row = miner.row(item, earlier.get(item.id), may_ask_model=item.id not in reviewed)
        if on_item:
            with reporting:
                on_item(row)
        return row

    accepted = [item for item in items if item.status == "accepted"]
    rows = concurrently(mine, accepted, toolkit.gateway.concurrency("generator"))
    return with_options(rows, {item.id: item for item in accepted})


class Miner:
    def __init__(self, chunks: Sequence[Chunk], toolkit: "Toolkit") -> None:
        """`chunks` are the whole book's."""
        self.toolkit = toolkit
        self._passages = {chunk.id: chunk for chunk in chunks if chunk.level == "passage"}
        self._corpus = content_hash(sorted(self._passages))
        self._vocabulary = Vocabulary(chunks, toolkit)

    def subject(self, item: JudgedItem, may_ask_model: bool = True) -> Subject:
        texts = (self._passages[e.chunk_id].text if e.chunk_id in self._passages else e.quote for e in item.evidence)
        return Subject(item, tuple(dict.fromkeys(texts)), self._vocabulary, self.toolkit, may_ask_model)

    def can_have_options(self, item: JudgedItem, calls: list[ModelCall], *, lenient: bool) -> bool:
        """A trial of what `row` will do, which then finds its verdicts and replies remembered."""
        subject = replace(self.subject(item), calls=calls)
        # Most that fail do so here, before any passage is judged.
        if not distractors(subject, [], [], lenient):
            return False
        pool, _ = self._pool(subject, *self._searches(item), None)
        answering = [self._passages[verdict.chunk_id].text for verdict in pool.answering]
        return not answering or bool(distractors(subject, [], answering, lenient))

    def row(self, item: JudgedItem, old: ItemNegatives | None, *, may_ask_model: bool) -> ItemNegatives:
        """Without its options, whose order depends on the other rows."""
        item_hash = self._item_hash(item)
        old = old if old and old.item_hash == item_hash else None
        if old and old.corpus_hash == self._corpus:
            return old
        subject = self.subject(item, may_ask_model)
        lexical, dense = self._searches(item)
        with verdicts_added_to(subject.calls):
            pool, negative_passages = self._pool(subject, lexical, dense, old)
            wrong = self._wrong_answers(subject, old, pool) if item.answerable else []
            hardness = self._hardness(subject, lexical, dense, old) if item.answerable else Hardness()
        calls = {call.request_hash: call for call in [*(old.calls if old else ()), *subject.calls]}
        return ItemNegatives(
            item_id=item.id,
            item_hash=item_hash,
            corpus_hash=self._corpus,
            passages_hash=content_hash(subject.passages),
            wrong_answers=tuple(wrong),
            negative_passages=tuple(negative_passages),
            pooled_positives=tuple(pool.answering),
            non_answering=tuple(pool.non_answering),
            undecided=tuple(pool.undecided),
            hardness=hardness,
            calls=tuple(calls.values()),
            answer_index=old.answer_index if old and wrong else None,
        )

    @cached_property
    def _options_fingerprint(self) -> str:
        return options_fingerprint(self.toolkit.settings)

    def _item_hash(self, item: JudgedItem) -> str:
        quotes = [evidence.quote for evidence in item.evidence]
        of_options = [self._options_fingerprint] if item.format == "mcq" else []
        return content_hash(item.question, item.answer, item.expression, quotes, *of_options)

    def _searches(self, item: JudgedItem) -> tuple[Sequence["Hit"], Sequence["Hit"]]:
        retriever = self.toolkit.retriever
        lexical = retriever.keyword_search(item.question, SEARCH_DEPTH, book=item.book)
        return lexical, retriever.vector_search(item.question, SEARCH_DEPTH, book=item.book)

    def _pool(
        self, subject: Subject, lexical: Sequence["Hit"], dense: Sequence["Hit"], old: ItemNegatives | None
    ) -> tuple[Pool, list[JudgedPassage]]:
        known = (
            Pool(list(old.pooled_positives), list(old.non_answering), list(old.undecided)) if old else Pool([], [], [])
        )
        # Of four questions, a passage may answer one, and neither label would be true of it.
        return (known, []) if subject.item.parts else judge_pool(subject, lexical, dense, known, self._passages)

    def _hardness(
        self, subject: Subject, lexical: Sequence["Hit"], dense: Sequence["Hit"], old: ItemNegatives | None
    ) -> Hardness:
        closed_book = old.hardness.closed_book_correct if old else None
        may_ask = subject.may_ask_model and self.toolkit.settings.agents.negatives.closed_book
        if may_ask and not (old or subject.item.parts):
            closed_book = answers_closed_book(subject)
        return Hardness(
            word_overlap=word_overlap(subject),
            bm25_rank=evidence_rank(subject.item, lexical),
            dense_rank=evidence_rank(subject.item, dense),
            closed_book_correct=closed_book,
        )

    def _wrong_answers(self, subject: Subject, old: ItemNegatives | None, pool: Pool) -> list[WrongAnswer]:
        if subject.item.parts:
            is_same = old and old.passages_hash == content_hash(subject.passages)
            return list(old.wrong_answers) if old and is_same else wrong_in_one_part(subject)
        find = distractors if subject.item.format == "mcq" else wrong_answers
        answering = {verdict.chunk_id: self._passages[verdict.chunk_id].text for verdict in pool.answering}
        if not old:
            return find(subject, [], list(answering.values()))
        # New text can make a wrong answer right: that round the evidence, or that which answers the question too.
        checked = {verdict.chunk_id for verdict in old.pooled_positives}
        unseen = [text for chunk_id, text in answering.items() if chunk_id not in checked]
        if old.passages_hash != content_hash(subject.passages):
            unseen.append(" ".join(subject.passages))
        kept = [answer for answer in old.wrong_answers if is_unsupported(subject, answer, unseen)]
        return kept if len(kept) == len(old.wrong_answers) else find(subject, kept, list(answering.values()))

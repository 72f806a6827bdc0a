"""Gives each accepted item its wrong answers, negative passages, pooled labels and measured hardness."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.hardness import answers_closed_book, evidence_rank, word_overlap
from qacgen_assets.hard_negatives.passages import Pool, judge_pool
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_assets.hard_negatives.wrong_answers import is_unsupported, wrong_answers
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import Hardness, ItemNegatives, WrongAnswer
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.concurrently import concurrently

if TYPE_CHECKING:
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
    passages = {chunk.id: chunk for chunk in chunks if chunk.level == "passage"}
    corpus = content_hash(sorted(passages))
    earlier = {row.item_id: row for row in previous}
    vocabulary = Vocabulary(chunks, toolkit)
    reporting = threading.Lock()

    def mine(item: JudgedItem) -> ItemNegatives:
        row = earlier.get(item.id)
        if row and row.item_hash != _item_hash(item):
            row = None
        if not row or row.corpus_hash != corpus:
            texts = (passages[e.chunk_id].text if e.chunk_id in passages else e.quote for e in item.evidence)
            subject = Subject(item, tuple(dict.fromkeys(texts)), vocabulary, toolkit, item.id not in reviewed)
            row = _mine(subject, row, passages, corpus)
        if on_item:
            with reporting:
                on_item(row)
        return row

    accepted = [item for item in items if item.status == "accepted"]
    return concurrently(mine, accepted, toolkit.gateway.concurrency("generator"))


def _item_hash(item: JudgedItem) -> str:
    return content_hash(item.question, item.answer, item.expression, [evidence.quote for evidence in item.evidence])


def _mine(subject: Subject, old: ItemNegatives | None, passages: Mapping[str, Chunk], corpus: str) -> ItemNegatives:
    item, toolkit = subject.item, subject.toolkit
    lexical = toolkit.retriever.keyword_search(item.question, SEARCH_DEPTH, book=item.book)
    dense = toolkit.retriever.vector_search(item.question, SEARCH_DEPTH, book=item.book)
    known = Pool(list(old.pooled_positives), list(old.non_answering), list(old.undecided)) if old else Pool([], [], [])
    pool, negative_passages = judge_pool(subject, lexical, dense, known, passages)

    wrong: list[WrongAnswer] = []
    hardness = Hardness()
    if item.answerable:
        wrong = _wrong_answers(subject, old, pool, passages)
        closed_book = old.hardness.closed_book_correct if old else None
        if not old and subject.may_ask_model and toolkit.settings.agents.negatives.closed_book:
            closed_book = answers_closed_book(subject)
        hardness = Hardness(
            word_overlap=word_overlap(subject),
            bm25_rank=evidence_rank(item, lexical),
            dense_rank=evidence_rank(item, dense),
            closed_book_correct=closed_book,
        )
    calls = {call.request_hash: call for call in [*(old.calls if old else ()), *subject.calls]}
    return ItemNegatives(
        item_id=item.id,
        item_hash=_item_hash(item),
        corpus_hash=corpus,
        passages_hash=content_hash(subject.passages),
        wrong_answers=tuple(wrong),
        negative_passages=tuple(negative_passages),
        pooled_positives=tuple(pool.answering),
        non_answering=tuple(pool.non_answering),
        undecided=tuple(pool.undecided),
        hardness=hardness,
        calls=tuple(calls.values()),
    )


def _wrong_answers(
    subject: Subject, old: ItemNegatives | None, pool: Pool, passages: Mapping[str, Chunk]
) -> list[WrongAnswer]:
    answering = {verdict.chunk_id: passages[verdict.chunk_id].text for verdict in pool.answering}
    if not old:
        return wrong_answers(subject, [], list(answering.values()))
    # New text can make a wrong answer right: that round the evidence, or that which answers the question too.
    checked = {verdict.chunk_id for verdict in old.pooled_positives}
    unseen = [text for chunk_id, text in answering.items() if chunk_id not in checked]
    if old.passages_hash != content_hash(subject.passages):
        unseen.append(" ".join(subject.passages))
    kept = [answer for answer in old.wrong_answers if is_unsupported(subject, answer, unseen)]
    return kept if len(kept) == len(old.wrong_answers) else wrong_answers(subject, kept, list(answering.values()))

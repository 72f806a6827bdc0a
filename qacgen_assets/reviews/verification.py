"""Puts a person's edit before the critic that judged the model's wording."""

from collections.abc import Callable, Mapping
from functools import cache

from qacgen_assets.assessment.parts import as_questions, weakest
from qacgen_assets.assessment.scenario import scenario_faults
from qacgen_assets.book import Book
from qacgen_assets.hard_negatives.flaws import Choices, flaws_of
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_assets.judged_triplets.critic import Critic
from qacgen_assets.judged_triplets.rules import question_faults
from qacgen_assets.judged_triplets.unanswerable import still_unanswerable
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT, Submission, Verdict, contexts_of
from qacgen_assets.reviews.decisions import standing_decisions
from qacgen_assets.reviews.standing import Standings, verified_as, with_verdict
from qacgen_assets.stages import Stage
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.items import JudgedItem, ModelCall
from qacgen_resources.lake.rows.reviews import ReviewedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier import ACCEPTANCE_POINT
from qacgen_resources.verifier.by_critic import verdicts_added_to


def reviewed_items(book: Book, open_toolkit: Callable[[], Toolkit]) -> list[ReviewedItem]:
    """The log's standing decisions. A model is opened only for an edit that has not been verified yet."""
    receipt = book.receipt(Stage.REVIEWS)
    stands = receipt and receipt.settings == book.settings_version(Stage.REVIEWS)
    earlier = (book.sound_rows(Stage.REVIEWS, ReviewedItem) or []) if stands else []
    verified = {verified_as(row): row for row in earlier if row.needs_verifying}
    standings = Standings(book, {item.id for item in book.judged()})

    @cache
    def critic_of(chapter_key: str) -> Critic:
        return Critic(open_toolkit(), "\n".join(chunk.text for chunk in book.chunks(chapter_key)))

    rows = []
    for review in standing_decisions(book.reviews):
        if (row := standings.of(review)) is None:
            continue
        if row.needs_verifying:
            known = verified.get(verified_as(row))
            row = (
                with_verdict(row, known)
                if known
                else _verified(row, review.item, book, critic_of(row.item.chapter_key), open_toolkit())
            )
        rows.append(row)
    return rows


def _option_faults(row: ReviewedItem, chunks: Mapping[str, Chunk], toolkit: Toolkit) -> list[str]:
    item = row.item
    others = [option for place, option in enumerate(row.text.options) if place != row.text.answer_index]
    passages = " ".join(dict.fromkeys(chunks[quote.chunk_id].text for quote in item.evidence))
    scores = [judged(toolkit.verifier.support, (item.question, option, passages)) for option in others]
    faults = flaws_of(Choices(item.question, item.answer, others, item.language))
    if None in scores:
        return [*faults, UNREADABLE_VERDICT]
    return [*faults, "second_right_option"] if max(filter(None, scores), default=0) >= ACCEPTANCE_POINT else faults


def _verified(row: ReviewedItem, original: JudgedItem, book: Book, critic: Critic, toolkit: Toolkit) -> ReviewedItem:
    """Only what was rewritten is judged. The rest keeps the verdict that it had."""
    item = row.item
    chunks = {chunk.id: chunk for quote in item.evidence for chunk in book.chunks(quote.chapter_key)}

    def verdict_on(asked: JudgedItem) -> Verdict:
        if not item.answerable:
            passages = [chunk for chunk in book.all_chunks() if is_searchable(chunk)]
            [holds] = still_unanswerable([item], passages, toolkit)
            answered = [] if holds else [UNREADABLE_VERDICT if holds is None else "answerable_after_all"]
            return Verdict(reasons=question_faults(item.question, "", item.language) + answered)
        quotes = contexts_of(asked.evidence, toolkit.settings.profile)
        topic = "\n".join(chunks[asked.evidence[0].chunk_id].heading_path)
        return critic.review(
            Submission(asked.question, asked.answer, quotes, " ".join(quotes), asked.expression, topic)
        )

    with verdicts_added_to(calls := list[ModelCall]()):
        verdicts = [
            Verdict(original.scores, list(item.reasons) if not item.parts else [])
            if (now.question, now.answer) == (before.question, before.answer) and not row.has_new_evidence
            else verdict_on(now)
            for now, before in zip(as_questions([item]), as_questions([original]), strict=True)
        ]
        faults = [reason for verdict in verdicts for reason in verdict.reasons]
        calls += [call for verdict in verdicts for call in verdict.calls]
        if item.parts:
            faults += scenario_faults(item.stimulus or "", item)
        if row.text.options:
            faults += _option_faults(row, chunks, toolkit)
    item = item.model_copy(
        update={"scores": weakest([verdict.scores for verdict in verdicts]), "scored_by": critic.name}
    )
    return row.model_copy(update={"item": item, "faults": tuple(dict.fromkeys(faults)), "calls": tuple(calls)})

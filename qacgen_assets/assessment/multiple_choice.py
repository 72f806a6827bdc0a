"""Turns an accepted open item into a multiple-choice one, if it can have a short key and three sound wrong options."""

from collections.abc import Iterator
from dataclasses import replace

from qacgen_assets.hard_negatives.drafts import Subject, capitalised
from qacgen_assets.hard_negatives.frames import frames_of
from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.hard_negatives.option_writing import model_writes_options
from qacgen_assets.hard_negatives.options import has_enough_siblings
from qacgen_assets.hard_negatives.statements import BECAUSE
from qacgen_assets.hard_negatives.strategies.misconception import can_write_falsehoods
from qacgen_assets.hard_negatives.term_questions import (
    as_a_statement,
    asking_for_the_meaning,
    asking_for_the_term,
    term_asked_about,
)
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.critic import Critic
from qacgen_assets.judged_triplets.identity import item_id
from qacgen_assets.judged_triplets.verdict import Submission, contexts_of
from qacgen_assets.judged_triplets.wording import sentences_of
from qacgen_resources.lake.rows.items import Attempt, JudgedItem, ModelCall
from qacgen_resources.verifier import ACCEPTANCE_POINT
from qacgen_resources.verifier.by_critic import UnreadableVerdict, verdicts_added_to


def as_multiple_choice(
    item: JudgedItem, miner: Miner, calls: list[ModelCall], *, lenient: bool = True
) -> JudgedItem | None:
    """`hard_negatives` assembles the options; this only tries it, so that an item which would fail is replaced.

    Unless `lenient`, only the kinds of wrong option that are reliably tempting count.
    """
    if not item.answerable or item.parts:
        return None
    subject = miner.subject(item)
    with verdicts_added_to(calls):
        for tried in _wordings(subject, calls, lenient):
            new_id = item_id(tried.book, tried.evidence, "mcq", tried.question)
            tried = tried.model_copy(update={"id": new_id, "format": "mcq"})
            if miner.can_have_options(tried, calls, lenient=lenient):
                return tried
    return None


def _wordings(subject: Subject, calls: list[ModelCall], lenient: bool) -> Iterator[JudgedItem]:
    """Rules find three terms like a term, or three entries like an entry, more surely than any other options."""
    takes_any = lenient or can_write_falsehoods(subject.toolkit.settings)
    askings = () if model_writes_options(subject) else (asking_for_the_term, asking_for_the_meaning)
    worded = [replace(subject, item=item) for asking in askings if (item := asking(subject))]
    sure = list(filter(has_enough_siblings, worded))
    # With lesser options, a stray meaning stands out less than a stray term.
    for each in sure + [each for each in reversed(worded) if takes_any and each not in sure]:
        yield from _judged_again(each, calls)
    if takes_any or not term_asked_about(subject.item):
        yield _with_short_key(subject, calls)


def _judged_again(subject: Subject, calls: list[ModelCall], reference: str = "") -> Iterator[JudgedItem]:
    """The item with one more attempt, if the critic passes it. `reference` is the answer that it was cut from."""
    item, toolkit = subject.item, subject.toolkit
    question, answer = item.question, item.answer
    quotes = contexts_of(item.evidence, toolkit.settings.profile)
    # A first sentence still has its subject.
    statement = answer if reference.startswith(answer) else as_a_statement(item)
    verdict = Critic(toolkit, " ".join([*subject.passages, item.question])).review(
        Submission(question, statement, quotes, reference or answer)
    )
    calls += verdict.calls
    if verdict.reasons:
        return
    attempt = Attempt(
        number=len(item.attempts) + 1,
        question=question,
        answer=answer,
        answerer_reply=None,
        retrieved=(),
        calls=(),
        scores=verdict.scores,
        reasons=(),
        feedback=(),
    )
    yield item.model_copy(update={"scores": verdict.scores, "attempts": (*item.attempts, attempt)})


def _with_short_key(subject: Subject, calls: list[ModelCall]) -> JudgedItem:
    """The shortest form of the answer that the quotes still support."""
    item, toolkit = subject.item, subject.toolkit
    for key in dict.fromkeys(_keys(subject)):
        if key == item.answer:
            break
        # A capable model's first sentence may be true and only lead up to the answer, which the verifier can't tell.
        if toolkit.settings.profile == "thorough" and len(sentences_of(item.answer, item.language)) > 1:
            shortened = replace(subject, item=item.model_copy(update={"answer": key}))
            if passed := next(_judged_again(shortened, calls, item.answer), None):
                return passed
            continue
        try:
            support = by_parts.support(item.question, key, subject.quotes, toolkit)
        except UnreadableVerdict:
            continue
        if support >= max(toolkit.settings.profile_settings.gates.support, ACCEPTANCE_POINT):
            return item.model_copy(
                update={"answer": key, "scores": item.scores.model_copy(update={"support": support})}
            )
    return item


def _keys(subject: Subject) -> Iterator[str]:
    """Shortest first. Words that repeat the question would stand in all four options."""
    item, frames = subject.item, frames_of(subject)
    if len(frames) == 1:
        frame = frames[0]
        if frame.kind == "reason" and (link := BECAUSE.search(frame.before)) and link.start():
            yield f"{capitalised(link[0])}{frame.said}."
        elif "definition" in frame.kind and frame.before and item.question_type == "definition":
            yield f"{capitalised(frame.said)}."
    # Half of a comparison is no answer.
    if item.question_type not in ("comparison", "multi_hop", "calculation"):
        yield from sentences_of(item.answer, item.language)[:1]

"""Takes drafts from the strategies in turn, and keeps those that are shown to be wrong."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.sameness import may_mean_the_same
from qacgen_assets.hard_negatives.strategies import STRATEGIES, Strategy
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_resources.lake.rows.negatives import WrongAnswer

_DRAFTS_PER_ANSWER = 3
"""Bounds the verifier's work, once for the rules' drafts and once for the model's."""
_LEAST_LENGTH_RATIO = 0.2


def wrong_answers(subject: Subject, kept: Sequence[WrongAnswer], also_answering: Sequence[str]) -> list[WrongAnswer]:
    """Adds to `kept`. `also_answering` are other passages that answer the question, and may do so differently."""
    wanted = subject.toolkit.settings.agents.negatives.wrong_answers
    found = list(kept)
    seen = {_plain(subject.item.answer), *(_plain(answer.text) for answer in kept)}
    # A model costs the embedded profile seconds, and a replacement should cost a new edition nothing if it can.
    model_last = subject.toolkit.settings.profile == "lean" or bool(kept)
    rounds = [[s for s in STRATEGIES if s.asks_model == asks] for asks in (False, True)] if model_last else [STRATEGIES]
    drafts = chain.from_iterable(
        islice(in_turn(_screened(subject, strategy, seen) for strategy in round_), wanted * _DRAFTS_PER_ANSWER)
        for round_ in rounds
    )
    while len(found) < wanted and (answer := next(drafts, None)):
        if is_unsupported(subject, answer, [" ".join(subject.passages), *also_answering]):
            found.append(answer)
    return found


def is_unsupported(subject: Subject, answer: WrongAnswer, contexts: Sequence[str]) -> bool:
    """Of an explanation only the false sentence is judged, since its true ones would lift the score."""
    verifier, most = subject.toolkit.verifier, subject.toolkit.settings.agents.negatives.max_wrong_support
    for context in contexts:
        if answer.claim:
            score = judged(verifier.entailment, (answer.claim, context), subject.calls)
        else:
            score = judged(verifier.support, (subject.item.question, answer.text, context), subject.calls)
        if score is None or score > most:
            return False
    return True


def _screened(subject: Subject, strategy: Strategy, seen: set[str]) -> Iterator[WrongAnswer]:
    """The strategy's drafts that pass the rules."""
    item = subject.item
    for draft in strategy.drafts(subject):
        lengths = sorted(len(text) + 10 for text in (draft.text, item.answer))
        if _plain(draft.text) in seen or lengths[0] / lengths[1] < _LEAST_LENGTH_RATIO:
            continue
        seen.add(_plain(draft.text))
        old, new, question, right, wrong = subject.toolkit.embedder.embed(
            [draft.old, draft.new, item.question, item.answer, draft.text]
        )
        likeness = float(old @ new)
        if strategy.may_paraphrase and may_mean_the_same(draft.old, draft.new, likeness, item.language):
            continue
        on_topic = 1 - max(float(question @ right - question @ wrong), 0)
        plausibility = 0.5 * max(likeness, 0) + 0.3 * max(on_topic, 0) + 0.2 * lengths[0] / lengths[1]
        yield WrongAnswer(
            text=draft.text,
            strategy=strategy.name,
            plausibility=round(min(plausibility, 1), 3),
            claim=draft.claim if subject.is_explanation else None,
        )


def _plain(text: str) -> str:
    return " ".join(text.casefold().rstrip(".").split())

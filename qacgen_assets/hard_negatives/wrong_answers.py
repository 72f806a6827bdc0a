"""Takes drafts from the strategies in turn, and keeps those that are shown to be wrong."""

from collections.abc import Iterator, Sequence
from itertools import islice

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.sameness import may_mean_the_same
from qacgen_assets.hard_negatives.strategies import STRATEGIES, Strategy
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_resources.lake.rows.negatives import WrongAnswer
from qacgen_resources.llm.usage import is_own_model

_DRAFTS_PER_ANSWER = 3
"""Bounds the verifier's work, once for the rules' drafts and once for the model's."""
_LEAST_LENGTH_RATIO = 0.2
_OWN_MODEL_STRICTNESS = 2 / 3
"""Asked for a wrong answer, a small model often gives a right one from memory, on which the evidence is silent."""


def wrong_answers(subject: Subject, kept: Sequence[WrongAnswer], also_answering: Sequence[str]) -> list[WrongAnswer]:
    """Adds to `kept`. `also_answering` are other passages that answer the question, and may do so differently."""
    wanted = subject.toolkit.settings.agents.negatives.wrong_answers
    found = list(kept)
    if len(found) >= wanted:
        return found
    seen = {_plain(subject.item.answer), *(_plain(answer.text) for answer in kept)}

    def take(strategies: Sequence[Strategy]) -> None:
        drafts = in_turn(_screened(subject, strategy, seen) for strategy in strategies)
        for answer in islice(drafts, wanted * _DRAFTS_PER_ANSWER):
            if is_unsupported(subject, answer, [" ".join(subject.passages), *also_answering]):
                found.append(answer)
            if len(found) >= wanted:
                return

    is_lean = subject.toolkit.settings.profile == "lean"
    if not is_lean and not kept:
        take(STRATEGIES)
        return found
    # The model comes last where it is slow, and in a new edition, which should cost nothing if it can.
    take([strategy for strategy in STRATEGIES if not strategy.asks_model])
    if len(found) < wanted:
        take([strategy for strategy in STRATEGIES if strategy.asks_model])
    return found


def is_unsupported(subject: Subject, answer: WrongAnswer, contexts: Sequence[str]) -> bool:
    """Of an explanation only the false sentence is judged, since its true ones would lift the score."""
    verifier, most = subject.toolkit.verifier, subject.toolkit.settings.agents.negatives.max_wrong_support
    if answer.strategy == "misconception" and is_own_model(subject.toolkit.settings.endpoint("generator")):
        most *= _OWN_MODEL_STRICTNESS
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

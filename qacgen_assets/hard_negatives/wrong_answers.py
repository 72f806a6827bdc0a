"""Takes drafts from the strategies in turn, and keeps those that are shown to be wrong."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rapidfuzz.distance.Prefix import similarity as common_prefix

from qacgen_assets.hard_negatives.drafts import Draft, Subject, differing_words
from qacgen_assets.hard_negatives.frames import frames_of
from qacgen_assets.hard_negatives.sameness import may_mean_the_same
from qacgen_assets.hard_negatives.strategies import FROM_MODEL, LAST_RESORT, STRATEGIES, WEAK, Strategy
from qacgen_assets.hard_negatives.strategies.amounts import has_the_right_amount
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_resources.lake.rows.negatives import WrongAnswer
from qacgen_resources.language.sentences import is_in_brackets, sentence_spans

_DRAFTS_PER_ANSWER = 3
"""Bounds the verifier's work in each round."""
_LEAST_LENGTH_RATIO = 0.2
_LONGEST_NAME_WORDS = 5
_BY_WORDING = ("misattribution", "relation_inversion", "entity_swap")


def wrong_answers(
    subject: Subject, kept: Sequence[WrongAnswer], also_answering: Sequence[str], wanted: int | None = None
) -> list[WrongAnswer]:
    """Adds to `kept`. `also_answering` are other passages that answer the question, and may do so differently."""
    wanted = wanted or subject.toolkit.settings.agents.negatives.wrong_answers
    found = list(kept)
    # The model waits for the rules under `lean`, and in a new edition, which should cost nothing if it can.
    model_waits = subject.toolkit.settings.profile == "lean" or bool(kept)
    for drafts in rounds(subject, model_waits, [answer.text for answer in kept]):
        shown_wrong = (a for a in islice(drafts, wanted * _DRAFTS_PER_ANSWER) if is_wrong(subject, a, also_answering))
        found += islice(shown_wrong, max(wanted - len(found), 0))
    return found


def rounds(subject: Subject, model_waits: bool, known: Sequence[str] = ()) -> Iterator[Iterator[WrongAnswer]]:
    """Unverified drafts that pass the rules, the most tempting first. Nothing is made before it is taken."""
    seen = {_plain(text) for text in (subject.item.answer, *known)}
    crux = _crux(subject)
    beside_the_point: list[tuple[Strategy, Draft]] = []

    def central(strategy: Strategy) -> Iterator[tuple[Strategy, Draft]]:
        for draft in strategy.drafts(subject):
            place = common_prefix(draft.text, subject.item.answer)
            if not strategy.edits or (place in crux and not _is_in_an_aside(subject, place)):
                yield strategy, draft
            # Later on, another date or name leaves the answer as good as right, but a reversal does not.
            elif place >= crux.stop and strategy.name == "relation_inversion":
                beside_the_point.append((strategy, draft))

    def screened(drafts: Iterator[tuple[Strategy, Draft]]) -> Iterator[WrongAnswer]:
        for strategy, draft in drafts:
            if _plain(draft.text) not in seen and (
                answer := rated(subject, draft, strategy.name, strategy.may_paraphrase)
            ):
                seen.add(_plain(draft.text))
                yield answer

    for number in range(LAST_RESORT + 1):
        sources = [central(each) for each in STRATEGIES if _round_of(each, model_waits) == number]
        yield in_turn(map(screened, [*sources, iter(beside_the_point)] if number == WEAK else sources))


def is_wrong(subject: Subject, answer: WrongAnswer, also_answering: Sequence[str]) -> bool:
    """A borrowed statement is held against the quotes alone: their passage may say just that of its own subject."""
    own = subject.quotes if answer.source else " ".join(subject.passages)
    return is_unsupported(subject, answer, [own, *also_answering])


def is_unsupported(subject: Subject, answer: WrongAnswer, contexts: Sequence[str]) -> bool:
    """Of an explanation only the false sentence is judged, since its true ones would lift the score."""
    verifier, most = subject.toolkit.verifier, subject.toolkit.settings.agents.negatives.max_wrong_support
    # The words that two names share, as "cell" in "plant cell" and "animal cell", would lift it too.
    text = differing_words(subject.item.answer, answer.text)[1] if answer.source else answer.text
    for context in contexts:
        context = context.replace(answer.source, "") if answer.source else context
        if answer.claim:
            score = judged(verifier.entailment, (answer.claim, context))
        else:
            score = judged(verifier.support, (subject.item.question, text, context))
        if score is None or score > most:
            return False
    return True


def _round_of(strategy: Strategy, model_waits: bool) -> int:
    if model_waits:
        return FROM_MODEL if strategy.asks_model else strategy.round
    # A capable model's sentences seldom survive a swapped word, and a borrowed one tempts less than the model's own.
    return max(strategy.round, FROM_MODEL) if strategy.name in _BY_WORDING else strategy.round


def _crux(subject: Subject) -> range:
    """Where the answer does its answering. An edit before that only contradicts the question, which fools nobody."""
    item, frames = subject.item, frames_of(subject)
    if (
        len(frames) == 1
        and frames[0].before.strip()
        and (start := item.answer.find(frames[0].before + frames[0].said)) >= 0
    ):
        # From the space before it: a denial follows "is" or "will".
        return range(start + len(frames[0].before) - 1, start + len(frames[0].before + frames[0].said))
    if item.expression or item.question_type in ("comparison", "multi_hop"):
        return range(len(item.answer))
    return range(next((end for _, end in sentence_spans(item.answer, item.language)), 0))


def _is_in_an_aside(subject: Subject, place: int) -> bool:
    return subject.is_explanation and not subject.item.expression and is_in_brackets(subject.item.answer, place)


def rated(subject: Subject, draft: Draft, strategy: str, may_paraphrase: bool) -> WrongAnswer | None:
    """With its plausibility; None if a rule says that it may be right."""
    item = subject.item
    lengths = sorted(len(text) + 10 for text in (draft.text, item.answer))
    if lengths[0] / lengths[1] < _LEAST_LENGTH_RATIO:
        return None
    if has_the_right_amount(item, draft.text, may_paraphrase=may_paraphrase):
        return None
    old, new, question, right, wrong = subject.toolkit.embedder.embed(
        [draft.old, draft.new, item.question, item.answer, draft.text]
    )
    likeness = float(old @ new) if draft.likeness is None else draft.likeness
    if may_paraphrase and may_mean_the_same(draft.old, draft.new, likeness, item.language):
        return None
    is_a_borrowed_sentence = draft.source and draft.text.endswith(".") and len(draft.text.split()) > _LONGEST_NAME_WORDS
    on_topic = 1 - max(float(question @ right - question @ wrong), 0)
    plausibility = 0.5 * max(likeness, 0) + 0.3 * max(on_topic, 0) + 0.2 * lengths[0] / lengths[1]
    return WrongAnswer(
        text=draft.text,
        strategy="relation_inversion" if draft.is_turned else strategy,
        plausibility=round(min(plausibility, 1), 3),
        claim=draft.claim if subject.is_explanation or is_a_borrowed_sentence else None,
        source=draft.source,
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().rstrip(".").split())

"""Chooses a multiple-choice item's three wrong options: the most tempting set that has no flaw and is shown wrong."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice, product, starmap
from statistics import fmean

from rapidfuzz.fuzz import ratio

from qacgen_assets.hard_negatives.drafts import Subject, differing_words
from qacgen_assets.hard_negatives.flaws import LONGEST_NAME_WORDS, Choices, is_flawless, only_key_echoes
from qacgen_assets.hard_negatives.frames import defines_two_things, frames_of
from qacgen_assets.hard_negatives.option_writing import (
    model_writes_options,
    reviewed_by_critic,
    written_distractors,
    written_siblings,
)
from qacgen_assets.hard_negatives.sameness import is_plainly_the_same, may_mean_the_same
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.strategies import PLAUSIBLE, TEMPTING
from qacgen_assets.hard_negatives.strategies.misattribution import exchanged_descriptions
from qacgen_assets.hard_negatives.strategies.misconception import can_write_falsehoods
from qacgen_assets.hard_negatives.strategies.namesakes import namesakes
from qacgen_assets.hard_negatives.strategies.sibling_terms import sibling_meanings, sibling_terms
from qacgen_assets.hard_negatives.term_questions import meaning_asked, term_asked_about
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_assets.hard_negatives.wrong_answers import is_wrong, rated, rounds
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.negatives import OPTIONS, WrongAnswer
from qacgen_resources.language.words import content_words
from qacgen_resources.verifier import ACCEPTANCE_POINT

_DRAFTS_PER_ROUND = 10
_MOST_VERDICTS = 9
_SAME_ROOT = 85
_LENGTH_WORTH = 0.15
"""What it is worth, in plausibility, for the key to be as long among its options as chance would have it."""


def distractors(
    subject: Subject, kept: Sequence[WrongAnswer], also_answering: Sequence[str], lenient: bool = True
) -> list[WrongAnswer]:
    """Three, or none. `kept` are an earlier edition's that are still wrong."""
    verdicts = dict.fromkeys(kept, True)
    candidates = list(kept)
    for more in _candidates(subject, lenient):
        candidates += [each for each in more if each.text not in {known.text for known in candidates}]
        allowed = len(verdicts) + _MOST_VERDICTS
        for chosen in _ranked(subject, candidates):
            if any(verdicts.get(each) is False for each in chosen):
                continue
            for each in chosen:
                if each not in verdicts and len(verdicts) < allowed:
                    verdicts[each] = is_wrong(subject, each, also_answering) and not _fits_by_its_own_definition(
                        subject, each
                    )
                if not verdicts.get(each):
                    break
            else:
                return list(chosen)
    return []


def has_enough_siblings(subject: Subject) -> bool:
    """A check that needs no verifier, before a wording is judged."""
    return next(_ranked(subject, _of_siblings(subject) + _of_namesakes(subject)), None) is not None


def _candidates(subject: Subject, lenient: bool) -> Iterator[list[WrongAnswer]]:
    """In instalments, of which a later one is made only if those before gave no sound set."""
    of_siblings = _of_siblings(subject)
    if not model_writes_options(subject):
        yield of_siblings
    tempting = _by_rule(subject, TEMPTING)
    reliable = of_siblings + _reliably_tempting(subject, tempting)
    if model_writes_options(subject):
        first = written_distractors(subject, 0)
        yield reviewed_by_critic(subject, [*first, *reliable[: OPTIONS - 1]])
        yield reviewed_by_critic(subject, written_distractors(subject, 1, first))
        return
    yield reliable + _combined(subject, reliable)
    yield _of_namesakes(subject)
    if subject.may_ask_model:
        is_capable = can_write_falsehoods(subject.toolkit.settings)
        yield written_distractors(subject, 0) if is_capable else written_siblings(subject)
    if lenient:
        # In a definition, a swapped word is more often absurd than tempting.
        is_on_a_term = meaning_asked(subject.item.question) or term_asked_about(subject.item)
        yield [each for each in tempting + _by_rule(subject, PLAUSIBLE) if each.source or not is_on_a_term]


def _of_siblings(subject: Subject) -> list[WrongAnswer]:
    drafts = [("entity_swap", each) for each in sibling_terms(subject, close_only=True)]
    drafts += [("misattribution", each) for each in sibling_meanings(subject)]
    return [wrong for strategy, draft in drafts if (wrong := rated(subject, draft, strategy, may_paraphrase=False))]


def _of_namesakes(subject: Subject) -> list[WrongAnswer]:
    """Not for a glossary's term, whose siblings are known by more than their names."""
    own = subject.vocabulary.definition_of(subject.item.answer)
    drafts = () if own and own.chunk.kind == "glossary" else namesakes(subject)
    return [wrong for draft in drafts if (wrong := rated(subject, draft, "entity_swap", may_paraphrase=False))]


def _by_rule(subject: Subject, number: int) -> list[WrongAnswer]:
    drafts = next(islice(rounds(subject, model_waits=True), number, None))
    least = subject.toolkit.settings.agents.assessment.min_plausibility
    return [each for each in islice(drafts, _DRAFTS_PER_ROUND) if each.plausibility >= least]


def _reliably_tempting(subject: Subject, drafts: Sequence[WrongAnswer]) -> list[WrongAnswer]:
    """A word swapped inside a sentence often makes nonsense, and what is borrowed tempts only if it is a sibling's."""
    item, frames = subject.item, frames_of(subject)
    terms = [frame.topic for frame in frames] if defines_two_things(frames) else []
    close = {
        each.definition.sentence
        for term in terms
        for each in siblings(term, subject.vocabulary, item.question)
        if each.is_close
    }

    def is_reliable(wrong: WrongAnswer) -> bool:
        if wrong.source:
            return wrong.source in close
        if item.expression:
            return True
        if len(item.answer.split()) <= LONGEST_NAME_WORDS:
            return wrong.strategy != "entity_swap"
        if any("definition" in frame.kind for frame in frames):
            return wrong.text in {draft.text for draft in exchanged_descriptions(subject)}
        return wrong.strategy == "relation_inversion"

    return list(filter(is_reliable, drafts))


def _fits_by_its_own_definition(subject: Subject, wrong: WrongAnswer) -> bool:
    """The quotes say nothing of a sibling, which the book may define elsewhere just as the question does."""
    meaning = meaning_asked(subject.item.question)
    if not (meaning and wrong.source):
        return False
    claim = f"{wrong.text}: {meaning}."
    score = judged(subject.toolkit.verifier.entailment, (claim, wrong.source))
    return score is None or score >= ACCEPTANCE_POINT


def _combined(subject: Subject, drafts: Sequence[WrongAnswer]) -> list[WrongAnswer]:
    """Both sides of a comparison wrong at once, so that the key is not the one that the others vary."""
    frames = frames_of(subject)
    if len(frames) != 2:
        return []
    first, second = frames
    lefts = [each for each in drafts if each.source and each.text.endswith(first.after)]
    rights = [each for each in drafts if each.source and each.text.startswith(second.before)]
    between = second.before[len(first.before + first.said) :]
    return [
        left.model_copy(
            update={
                "text": left.text.removesuffix(first.after) + between + right.text.removeprefix(second.before),
                "plausibility": min(left.plausibility, right.plausibility),
            }
        )
        for left, right in product(lefts[:2], rights[:2])
    ]


def _ranked(subject: Subject, candidates: Sequence[WrongAnswer]) -> Iterator[tuple[WrongAnswer, ...]]:
    item = subject.item
    longer_wanted = int(content_hash(item.question, length=4), 16) % OPTIONS

    # Among names, a letter more or less tells a student little.
    worth = _LENGTH_WORTH / (4 if len(item.answer.split()) <= LONGEST_NAME_WORDS else 1)

    def merit(chosen: tuple[WrongAnswer, ...]) -> float:
        longer = sum(len(each.text) > len(item.answer) for each in chosen)
        # Being the longest is the cue that students look for, so that counts double.
        misses = abs(longer - longer_wanted) / OPTIONS + (not longer and longer_wanted > 0)
        return fmean(each.plausibility for each in chosen) - worth * misses

    are_twins = cache(partial(_say_the_same, subject))
    term = "" if model_writes_options(subject) else term_asked_about(item)
    for chosen in sorted(combinations(candidates, OPTIONS - 1), key=merit, reverse=True):
        choices = Choices(item.question, item.answer, [each.text for each in chosen], item.language)
        is_sound = is_flawless(choices) and not only_key_echoes(choices, term)
        if is_sound and not any(starmap(are_twins, combinations(chosen, 2))):
            yield chosen


def _say_the_same(subject: Subject, one: WrongAnswer, other: WrongAnswer) -> bool:
    """Two wrong options that mean the same rule each other out. Figures differ, and so do the book's own terms."""
    if one.source and other.source and not one.claim:
        return ratio(one.text, other.text) >= _SAME_ROOT and one.text[:5] == other.text[:5]
    if "number_change" in (one.strategy, other.strategy) or re.search(r"\d", subject.item.answer):
        return False
    if model_writes_options(subject):  # the critic sees the options of only one request at a time
        if len(subject.item.answer.split()) <= LONGEST_NAME_WORDS:
            return is_plainly_the_same(one.text, other.text, subject.item.language)
        return content_words(one.text, subject.item.language) == content_words(other.text, subject.item.language)
    own, others = differing_words(one.text, other.text)
    first, second = subject.toolkit.embedder.embed([own, others])
    return may_mean_the_same(own, others, float(first @ second), subject.item.language)

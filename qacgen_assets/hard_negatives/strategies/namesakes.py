"""A name or term gives way to others like it, which need no definition: a general to generals, a force to forces."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qacgen_assets.hard_negatives.drafts import Draft, Subject, differing_words, edited, mentions
from qacgen_assets.hard_negatives.people import form_of, has_the_form_of_a_name, surname
from qacgen_assets.hard_negatives.sameness import may_mean_the_same
from qacgen_assets.hard_negatives.strategies.sibling_terms import name_in, written_like
from qacgen_resources.lake.rows.negatives import OPTIONS

_ASKS_WHO = re.compile(r"\b(who|whom|whose)\b", re.I)
_MOST = 6
_NEAR = 0.3
# A name says less than a definition, so a close sibling should come first.
_BEST_LIKENESS = 0.7


def namesakes(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    start, end = name_in(item.answer)
    name = item.answer[start:end]
    if item.language != "en" or not subject.vocabulary.stems(name):
        return
    scores = (
        _other_people(subject, name) if not start and _is_a_person(subject, name) else _of_its_family(subject, name)
    )
    for other in sorted(scores, key=lambda other: -scores[other])[:_MOST]:
        yield replace(edited(item, start, end, other), likeness=_BEST_LIKENESS * scores[other])


def _is_a_person(subject: Subject, name: str) -> bool:
    """The question may show what the book's words round the name don't. "Supreme Court" ends in a common word."""
    vocabulary = subject.vocabulary
    may_be = " " in name and has_the_form_of_a_name(name) and not vocabulary.verbs.has_word(surname(name).lower())
    return name in vocabulary.people or bool(may_be and _ASKS_WHO.match(subject.item.question))


def _other_people(subject: Subject, name: str) -> dict[str, float]:
    """Those of the same chapters are of the same time and field. One whom the quote names may share in the deed."""
    vocabulary, told = subject.vocabulary, f"{subject.item.question} {subject.quotes} {name}"
    others = [
        each for each in vocabulary.people if form_of(each) == form_of(name) and not mentions(told, surname(each))
    ]
    nearness = {each: vocabulary.nearness(each, subject.item.chapter_key) for each in others}
    near = [each for each in others if nearness[each] >= _NEAR]
    scores = {
        each: 0.6 * nearness[each]
        + 0.3 * vocabulary.similarity(name, each)
        + 0.1 * (each.count(" ") == name.count(" "))
        for each in (near if len(set(map(surname, near))) >= OPTIONS - 1 else others)
    }
    best_forms = {surname(each): each for each in sorted(scores, key=scores.__getitem__)}
    return {each: scores[each] for each in best_forms.values()}


def _of_its_family(subject: Subject, name: str) -> dict[str, float]:
    vocabulary, scores = subject.vocabulary, {}
    own, asked = vocabulary.stems(name), vocabulary.stems(subject.item.question)
    for term in vocabulary.family_of(name):
        stems, other = vocabulary.stems(term), written_like(subject, name, term)
        if not other or stems <= own or own <= stems or stems <= asked or vocabulary.equates(term, name):
            continue
        old, new = differing_words(name.lower(), other.lower())
        # "…are called factor or quotient groups"
        is_another_name = vocabulary.has_phrase(f"called {old} {new}") or vocabulary.has_phrase(f"called {new} {old}")
        if not (is_another_name or may_mean_the_same(old, new, vocabulary.similarity(old, new), "en")):
            together = vocabulary.togetherness(frozenset(own), frozenset(stems))
            scores[other] = min(vocabulary.similarity(name.lower(), other.lower()) + together / 2, 1)
    return scores

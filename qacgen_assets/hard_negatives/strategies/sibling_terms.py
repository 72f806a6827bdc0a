"""A term that the book defines gives way to one of its siblings, and its meaning to theirs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from qacgen_assets.hard_negatives.drafts import Draft, Subject, capitalised, edited, mentions
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.temptation import tempting_siblings
from qacgen_assets.hard_negatives.term_questions import glossary_meaning, term_asked_about
from qacgen_assets.hard_negatives.terms import ARTICLE, is_plural_noun


def sibling_terms(subject: Subject) -> Iterator[Draft]:
    name = subject.item.answer[slice(*name_in(subject.item.answer))]
    kin = siblings(name, subject.vocabulary, subject.item.question)
    yield from _in_its_place(subject, {each.definition: each.likeness for each in kin})


def tempting_terms(subject: Subject, of_any_sort: bool) -> Iterator[Draft]:
    """As options, where a student sees the key beside them."""
    name = subject.item.answer[slice(*name_in(subject.item.answer))]
    chances = tempting_siblings(name, "term", subject.vocabulary, subject.item.question, of_any_sort=of_any_sort)
    yield from _in_its_place(subject, chances)


def tempting_meanings(subject: Subject, of_any_sort: bool) -> Iterator[Draft]:
    """For an answer that is the term's entry in a glossary."""
    item, term = subject.item, term_asked_about(subject.item)
    own = subject.vocabulary.definition_of(term) if term else None
    if not own or item.answer.rstrip(".").lower() != glossary_meaning(own).lower():
        return
    for other, chance in tempting_siblings(term, "meaning", subject.vocabulary, of_any_sort=of_any_sort).items():
        meaning = glossary_meaning(other)
        if meaning and not (mentions(meaning, term) or mentions(meaning, other.about)):
            text = f"{capitalised(meaning)}."
            yield Draft(text, item.answer, text, f"{own.about}: {meaning}.", other.sentence, likeness=chance)


def name_in(answer: str) -> tuple[int, int]:
    """Its span, without an article or a full stop."""
    article = ARTICLE.match(answer)
    return article.end() if article else 0, len(answer.rstrip("."))


def written_like(subject: Subject, name: str, term: str) -> str:
    """The term with the name's capitals and number, lest they mark the key; empty if the book never has it so."""
    if subject.item.language != "en":
        return term
    if " " in name and name.istitle():
        term = " ".join(word if len(word) < 4 else capitalised(word) for word in term.split())
    elif " " in term and term.istitle():
        term = " ".join(word if subject.vocabulary.verbs.is_a_name(word) else word.lower() for word in term.split())
    head = term.split()[-1]
    if is_plural_noun(head) == is_plural_noun(name.split()[-1]):
        return term
    forms = (
        [re.sub(r"ies$", "y", head), head[:-1]]
        if is_plural_noun(head)
        else [f"{head}s", f"{head}es", f"{head[:-1]}ies"]
    )
    known = (form for form in forms if form != head and subject.vocabulary.verbs.has_word(form))
    return next((term.removesuffix(head) + form for form in known), "")


def _in_its_place(subject: Subject, likenesses: Mapping[Statement, float]) -> Iterator[Draft]:
    item = subject.item
    start, end = name_in(item.answer)
    for other, likeness in likenesses.items() if not start or item.language == "en" else ():
        term = re.sub(r" \([^()]*\)", "", other.about)
        if other.chunk.kind != "glossary" and not subject.vocabulary.verbs.is_a_name(term.split()[0]):
            term = term[0].lower() + term[1:]
        if new := written_like(subject, item.answer[start:end], term):
            yield replace(edited(item, start, end, new), source=other.sentence, likeness=likeness)

"""A term that the book defines gives way to one of its siblings, and its meaning to theirs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qacgen_assets.hard_negatives.drafts import Draft, Subject, capitalised, edited, mentions
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.term_questions import glossary_meaning, term_asked_about
from qacgen_assets.hard_negatives.terms import ARTICLE, is_plural_noun


def sibling_meanings(subject: Subject) -> Iterator[Draft]:
    """For an answer that is the term's entry in a glossary."""
    item, term = subject.item, term_asked_about(subject.item)
    own = subject.vocabulary.definition_of(term) if term else None
    if not own or item.answer.rstrip(".").lower() != glossary_meaning(own).lower():
        return
    for each in siblings(term, subject.vocabulary):
        other, meaning = each.definition, glossary_meaning(each.definition)
        if each.can_lend_its_meaning and meaning and not (mentions(meaning, term) or mentions(meaning, other.about)):
            text = f"{capitalised(meaning)}."
            yield Draft(text, item.answer, text, f"{own.about}: {meaning}.", other.sentence, likeness=each.likeness)


def sibling_terms(subject: Subject, *, close_only: bool = False) -> Iterator[Draft]:
    item = subject.item
    start, end = name_in(item.answer)
    name = item.answer[start:end]
    if start and item.language != "en":
        return
    for each in siblings(name, subject.vocabulary, item.question):
        if (each.is_close or not close_only) and (
            new := written_like(subject, name, _term_of(subject, each.definition))
        ):
            yield replace(edited(item, start, end, new), source=each.definition.sentence, likeness=each.likeness)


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


def _term_of(subject: Subject, definition: Statement) -> str:
    term = re.sub(r" \([^()]*\)", "", definition.about)
    keeps_its_capital = definition.chunk.kind == "glossary" or subject.vocabulary.verbs.is_a_name(term.split()[0])
    return term if keeps_its_capital else term[0].lower() + term[1:]

"""A term that the book defines gives way to one of its siblings."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.terms import ARTICLE, is_plural_noun


def sibling_terms(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    article = ARTICLE.match(item.answer)
    start, end = article.end() if article else 0, len(item.answer.rstrip("."))
    name = item.answer[start:end]
    if article and item.language != "en":
        return
    for each in siblings(subject, name):
        if new := _like(subject, name, each.definition):
            yield replace(edited(item, start, end, new), source=each.definition.sentence, likeness=each.likeness)


def _like(subject: Subject, name: str, other: Statement) -> str:
    """The other term in the answer's number; empty if the book never has it so."""
    term = re.sub(r" \([^()]*\)", "", other.about)
    if other.chunk.kind != "glossary" and not subject.vocabulary.verbs.is_a_name(term.split()[0]):
        term = term[0].lower() + term[1:]
    head = term.split()[-1]
    if subject.item.language != "en" or is_plural_noun(head) == is_plural_noun(name.split()[-1]):
        return term
    forms = (
        [re.sub(r"ies$", "y", head), head[:-1]]
        if is_plural_noun(head)
        else [f"{head}s", f"{head}es", f"{head[:-1]}ies"]
    )
    known = (form for form in forms if form != head and subject.vocabulary.verbs.has_word(form))
    return next((term.removesuffix(head) + form for form in known), "")

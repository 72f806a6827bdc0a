"""An answer that is a term which the book defines gives way to a term that it defines in a like way."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.statements import Kind, Statement
from qacgen_assets.hard_negatives.terms import ARTICLE, class_of, is_plural_noun
from qacgen_resources.language.words import content_words

_SETS_APART = re.compile(r"(non|un|in|im|an?|anti|pseudo|pro|pre|post|inter)-?")
_SHORTLIST, _MOST_SIBLINGS = 40, 6
_LEAST_SCORE, _BEST_SCORE = 0.78, 1.6
_SAME_MEANING = 0.9
_SAME_CASE_WORTH = 0.08
"""In a glossary, a capital tells a name from a common noun."""
_NAME_WORTH, _SAME_CLASS_WORTH, _SAME_CHAPTER_WORTH, _SAME_SECTION_WORTH = 0.5, 0.18, 0.15, 0.08


def sibling_terms(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    article = ARTICLE.match(item.answer)
    start, end = article.end() if article else 0, len(item.answer.rstrip("."))
    name = item.answer[start:end]
    own = subject.vocabulary.definition_of(name) if len(name.split()) <= 4 else None
    if own is None or (article and item.language != "en"):
        return
    kinds: list[Kind] = ["quality"] if own.kind == "quality" else ["definition", "plural definition"]
    stems = set(own.stems | own.about_stems)
    shortlist: dict[frozenset[str], tuple[str, Statement]] = {}
    for kind in kinds:
        near = subject.vocabulary.statements_near(kind, stems, item.evidence[0])
        fitting = (
            (new, other) for other in near if _is_another(subject, own, other) and (new := _like(subject, name, other))
        )
        for new, other in islice(fitting, _SHORTLIST if kind == kinds[0] else _SHORTLIST // 4):
            if other.about_stems not in shortlist or other.chunk.kind == "glossary":
                shortlist[other.about_stems] = new, other
    scored = [(_closeness(subject, own, other), new, other) for new, other in shortlist.values()]
    for score, new, other in sorted(scored, key=lambda each: (-each[0], each[1]))[:_MOST_SIBLINGS]:
        if score >= _LEAST_SCORE:
            draft = edited(item, start, end, new)
            yield replace(draft, source=other.sentence, likeness=min(score / _BEST_SCORE, 1))


def _is_another(subject: Subject, own: Statement, other: Statement) -> bool:
    """Not the thing itself, its class or a kind of it, nor something that the question names."""
    asked = _stems(subject, subject.item.question)
    return not (
        other.about_stems <= asked
        or (
            other.chunk.kind != "glossary"
            and (own.chunk.kind == "glossary" or not subject.vocabulary.is_technical(other.about))
        )
        or other.about_stems <= own.about_stems | _class_of(subject, own)
        or own.about_stems <= other.about_stems | _class_of(subject, other)
        or _is_a_compound_of(other.about, own.about)
        or subject.vocabulary.equates(other.about, own.about)
    )


def _is_a_compound_of(term: str, base: str) -> bool:
    """As a "photoautotroph" is an autotroph, and a "nonmetal" is no metal."""
    term, base = term.lower().removesuffix("s"), base.lower().removesuffix("s")
    return term.endswith(base) and not _SETS_APART.fullmatch(term.removesuffix(base))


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


def _closeness(subject: Subject, own: Statement, other: Statement) -> float:
    texts = [own.text, other.text, own.about.lower(), other.about.lower()]
    meaning, other_meaning, name, other_name = subject.toolkit.embedder.embed(texts)
    if meaning @ other_meaning >= _SAME_MEANING and name @ other_name >= _SAME_MEANING:
        return 0.0
    return (
        float(meaning @ other_meaning)
        + _NAME_WORTH * float(name @ other_name)
        + _SAME_CLASS_WORTH * bool(_class_of(subject, own) & _class_of(subject, other))
        + _SAME_CASE_WORTH * (own.about.istitle() == other.about.istitle() and other.chunk.kind == "glossary")
        + _SAME_CHAPTER_WORTH * (other.chunk.chapter_key == subject.item.chapter_key)
        + _SAME_SECTION_WORTH * (other.chunk.parent_id == own.chunk.parent_id)
    )


def _class_of(subject: Subject, definition: Statement) -> set[str]:
    return class_of(definition.text, subject.item.language)


def _stems(subject: Subject, text: str) -> set[str]:
    return set(content_words(text, subject.item.language))

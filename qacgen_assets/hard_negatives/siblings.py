"""The terms that a student could take for a given one: taught beside it, and defined in a like way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, permutations
from weakref import WeakKeyDictionary

from qacgen_assets.hard_negatives.sorts import sort_by_name, sort_of
from qacgen_assets.hard_negatives.statements import Kind, Statement
from qacgen_assets.hard_negatives.terms import AFTER_THE_CLASS, class_of, head_of
from qacgen_assets.hard_negatives.vocabulary import Vocabulary

_SETS_APART = re.compile(r"(non|un|in|im|an?|anti|pseudo|pro|pre|post|inter)-?")
_NOT = ("non", "un", "in", "a")
_KIND_OF = re.compile(r"\b(?:type|kind|form|variation|variety|tipo|forma) (?:of|de) (?:an? )?((?:[\w-]+ ?){1,3})")
_SHORTLISTS: dict[Kind, int] = {"definition": 60, "plural definition": 16, "quality": 16}
_MOST_SIBLINGS = 9
_LONGEST_TERM_WORDS = 4
_SAME_MEANING, _LIKE_NAMES = 0.9, 0.5
_LEAST_LIKENESS, _CLOSE_LIKENESS = 0.38, 0.58
# After the wrong options that a textbook's authors chose: where a term is taught counts nearly as much as its meaning.
_WORTH = {
    "meaning": 0.33,
    "name": 0.12,
    "class": 0.2,
    "sort": 0.1,
    "chapter": 0.1,
    "section": 0.12,
    "passages": 0.15,
    "ending": 0.05,
    "name_beside_noun": -0.2,
    "adjective_beside_noun": -0.2,
}


@dataclass(frozen=True)
class Sibling:
    definition: Statement
    likeness: float
    """From 0 to 1."""
    is_close: bool
    """Given the meaning, a student could pick this term. A process is not taken for a structure, however near."""
    can_lend_its_meaning: bool
    """Given the term, a student could pick this meaning. Another sort will do, unless the term's name tells its own."""


# Several strategies ask about the same term, and so does each wording that is tried.
_known: WeakKeyDictionary[Vocabulary, dict[tuple[str, str], Sequence[Sibling]]] = WeakKeyDictionary()


def siblings(term: str, vocabulary: Vocabulary, question: str = "") -> Sequence[Sibling]:
    """The likest first, without those that the question names. None unless the book defines the term."""
    own = vocabulary.definition_of(term) if len(term.split()) <= _LONGEST_TERM_WORDS else None
    if own is None:
        return []
    known = _known.setdefault(vocabulary, {})
    if (term, question) not in known:
        known[term, question] = _likest(own, vocabulary, question)
    return known[term, question]


def _likest(own: Statement, vocabulary: Vocabulary, question: str) -> list[Sibling]:
    asked = vocabulary.stems(question)
    shortlist: dict[frozenset[str], Statement] = {}
    for kind, size in _SHORTLISTS.items():
        near = vocabulary.statements_near(kind, set(own.stems | own.about_stems), own.chunk.id)
        unnamed = (other for other in near if not (other.about_stems <= asked or _is_denied(other.about, question)))
        others = (other for other in unnamed if _is_another(own, other, vocabulary))
        shortlist |= {each.about_stems: vocabulary.definition_of(each.about) or each for each in islice(others, size)}
    found = [_compared(own, other, vocabulary) for other in shortlist.values()]
    ranked = sorted(found, key=lambda each: (not each.is_close, -each.likeness, each.definition.about))
    return [each for each in ranked[:_MOST_SIBLINGS] if each.likeness >= _LEAST_LIKENESS]


def _is_denied(term: str, question: str) -> bool:
    """Nobody picks "nonmetal" when asked for a metal."""
    named, asked = (set(re.findall(r"\w{5,}", text.lower().replace("non-", "non"))) for text in (term, question))
    return any(
        {prefix + word for word in one} & other for one, other in permutations((named, asked)) for prefix in _NOT
    )


def _is_another(own: Statement, other: Statement, vocabulary: Vocabulary) -> bool:
    """Not the thing itself, its class or a kind of it."""
    is_a_term = other.chunk.kind == "glossary" or (
        own.chunk.kind != "glossary" and vocabulary.is_technical(other.about)
    )
    return is_a_term and not (
        _is_a_kind_of(own, other, vocabulary)
        or _is_a_kind_of(other, own, vocabulary)
        or vocabulary.equates(other.about, own.about)
        or (vocabulary.is_a_class(other.about) and not vocabulary.is_a_class(own.about))
    )


def _is_a_kind_of(kind: Statement, base: Statement, vocabulary: Vocabulary) -> bool:
    classes = [class_of(kind.text, vocabulary.language) | kind.about_stems]
    classes += map(vocabulary.stems, _KIND_OF.findall(kind.sentence))
    return any(base.about_stems <= stems for stems in classes) or _is_a_compound_of(kind.about, base.about)


def _is_a_compound_of(term: str, base: str) -> bool:
    """As a "photoautotroph" is an autotroph, and a "nonmetal" is no metal."""
    term, base = term.lower().removesuffix("s"), base.lower().removesuffix("s")
    return term.endswith(base) and not _SETS_APART.fullmatch(term.removesuffix(base))


def _compared(own: Statement, other: Statement, vocabulary: Vocabulary) -> Sibling:
    names = own.about.lower(), other.about.lower()
    classes = [AFTER_THE_CLASS.split(each.text)[0] for each in (own, other)]
    shares_a_noun = head_of(own.text) == head_of(other.text) or names[0].split()[-1] == names[1].split()[-1]
    signs = {
        "meaning": vocabulary.similarity(own.text, other.text),
        "name": vocabulary.similarity(*names),
        "class": (vocabulary.similarity(*classes) + shares_a_noun) / 2,
        "sort": sort_of(own, vocabulary) == sort_of(other, vocabulary),
        "chapter": own.chunk.chapter_key == other.chunk.chapter_key,
        "section": own.chunk.parent_id == other.chunk.parent_id,
        "passages": vocabulary.togetherness(own.about_stems, other.about_stems),
        "ending": names[0][-3:] == names[1][-3:],
        # Only in a glossary does a capital tell a name from a common noun.
        "name_beside_noun": own.chunk.kind == other.chunk.kind == "glossary"
        and own.about.istitle() != other.about.istitle(),
        "adjective_beside_noun": _is_an_adjective(own) != _is_an_adjective(other),
    }
    is_the_same = min(signs["meaning"], signs["name"]) >= _SAME_MEANING
    likeness = 0.0 if is_the_same else min(sum(worth * signs[name] for name, worth in _WORTH.items()), 1)
    is_of_one_sort = bool(signs["sort"] or shares_a_noun)
    is_beside = signs["section"] or (signs["chapter"] and is_of_one_sort)
    fits_the_name = is_of_one_sort or sort_by_name(names[0]) in ("", sort_of(other, vocabulary))
    is_close = is_of_one_sort and likeness >= _CLOSE_LIKENESS and (signs["chapter"] or signs["name"] >= _LIKE_NAMES)
    return Sibling(other, likeness, bool(is_close), bool(is_beside and fits_the_name))


def _is_an_adjective(definition: Statement) -> bool:
    return definition.kind == "quality" and definition.about.endswith(("ic", "al", "ous", "ive", "ble", "ar", "ed"))

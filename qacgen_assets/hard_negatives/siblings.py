"""The terms that a student could take for a given one: taught beside it, and defined in a like way."""

import re
from dataclasses import dataclass
from itertools import islice

import numpy as np

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.statements import Kind, Statement
from qacgen_assets.hard_negatives.terms import class_of, head_of
from qacgen_resources.language.words import content_words

_SETS_APART = re.compile(r"(non|un|in|im|an?|anti|pseudo|pro|pre|post|inter)-?")
_KIND_OF = re.compile(r"\b(?:type|kind|form|variation|variety|tipo|forma) (?:of|de) (?:an? )?((?:[\w-]+ ?){1,3})")
_SORTS = {
    "event": "process stage phase method movement reaction change response cycle transport division technique repair",
    "being": "animal organism plant fish species clade phylum member person vertebrate fungus group bacterium",
    "part": "structure organ layer cell organelle region tissue membrane device instrument opening sac channel gland "
    "strand sequence end",
    "substance": "molecule protein enzyme compound hormone substance particle solution material",
    "measure": "number quantity amount rate measure ability property force energy difference value",
    "idea": "theory law view principle concept model study rule statement",
    "place": "area biome zone habitat",
}
_SORT_OF_NOUN = {noun: sort for sort, nouns in _SORTS.items() for noun in nouns.split()}
_SHORTLIST, _MOST_SIBLINGS = 48, 8
_LONGEST_TERM_WORDS = 4
_SAME_MEANING = 0.9
_LEAST_LIKENESS, _CLOSE_LIKENESS = 0.4, 0.5
# After the wrong options that a textbook's authors chose: where a term is taught counts nearly as much as its meaning.
_WORTH = {
    "meaning": 0.33,
    "name": 0.12,
    "class": 0.1,
    "chapter": 0.1,
    "section": 0.15,
    "passages": 0.2,
    "ending": 0.05,
    "name_beside_noun": -0.2,
    "adjective_beside_noun": -0.2,
    "sort": 0.14,
}


@dataclass(frozen=True)
class Sibling:
    definition: Statement
    likeness: float
    """From 0 to 1."""
    is_of_one_sort: bool

    @property
    def is_close(self) -> bool:
        """A process is not taken for a structure, however near the two are in topic."""
        return self.is_of_one_sort and self.likeness >= _CLOSE_LIKENESS


def siblings(subject: Subject, term: str) -> list[Sibling]:
    """The likest first. None unless the book defines the term."""
    own = subject.vocabulary.definition_of(term) if len(term.split()) <= _LONGEST_TERM_WORDS else None
    if own is None:
        return []
    kinds: list[Kind] = ["definition", "plural definition", "quality"]
    stems = set(own.stems | own.about_stems)
    shortlist: dict[frozenset[str], Statement] = {}
    for kind in kinds:
        near = subject.vocabulary.statements_near(kind, stems, own.chunk.id)
        others = (other for other in near if _is_another(subject, own, other))
        for other in islice(others, _SHORTLIST if kind == "definition" else _SHORTLIST // 3):
            shortlist[other.about_stems] = subject.vocabulary.definition_of(other.about) or other
    found = [_compared(subject, own, other) for other in shortlist.values()]
    ranked = sorted(found, key=lambda each: (not each.is_close, -each.likeness, each.definition.about))
    return [each for each in ranked[:_MOST_SIBLINGS] if each.likeness >= _LEAST_LIKENESS]


def _is_another(subject: Subject, own: Statement, other: Statement) -> bool:
    """Not the thing itself, its class or a kind of it, nor something that the question names."""
    vocabulary = subject.vocabulary
    is_a_term = other.chunk.kind == "glossary" or (
        own.chunk.kind != "glossary" and vocabulary.is_technical(other.about)
    )
    return is_a_term and not (
        other.about_stems <= set(content_words(subject.item.question, subject.item.language))
        or _is_a_kind_of(subject, own, other)
        or _is_a_kind_of(subject, other, own)
        or vocabulary.equates(other.about, own.about)
        or (vocabulary.is_a_class(other.about) and not vocabulary.is_a_class(own.about))
    )


def _is_a_kind_of(subject: Subject, kind: Statement, base: Statement) -> bool:
    language = subject.item.language
    classes = [class_of(kind.text, language) | kind.about_stems]
    classes += [set(content_words(named, language)) for named in _KIND_OF.findall(kind.sentence)]
    return any(base.about_stems <= stems for stems in classes) or _is_a_compound_of(kind.about, base.about)


def _is_a_compound_of(term: str, base: str) -> bool:
    """As a "photoautotroph" is an autotroph, and a "nonmetal" is no metal."""
    term, base = term.lower().removesuffix("s"), base.lower().removesuffix("s")
    return term.endswith(base) and not _SETS_APART.fullmatch(term.removesuffix(base))


def _compared(subject: Subject, own: Statement, other: Statement) -> Sibling:
    def similarity(one: str, another: str) -> float:
        first, second = subject.toolkit.embedder.embed([one, another])
        return float(first @ second)

    names = own.about.lower(), other.about.lower()
    signs = {
        "meaning": similarity(own.text, other.text),
        "name": similarity(*names),
        "class": similarity(head_of(own.text), head_of(other.text)),
        "chapter": own.chunk.chapter_key == other.chunk.chapter_key,
        "section": own.chunk.parent_id == other.chunk.parent_id,
        "passages": subject.vocabulary.togetherness(own.about_stems, other.about_stems),
        "adjective_beside_noun": _is_an_adjective(own) != _is_an_adjective(other),
        "ending": names[0][-3:] == names[1][-3:],
        # Only in a glossary does a capital tell a name from a common noun.
        "name_beside_noun": own.chunk.kind == other.chunk.kind == "glossary"
        and own.about.istitle() != other.about.istitle(),
        "sort": names[0].split()[-1] == names[1].split()[-1] or _sort_of(subject, own) == _sort_of(subject, other),
    }
    is_the_same = min(signs["meaning"], signs["name"]) >= _SAME_MEANING
    likeness = 0.0 if is_the_same else min(sum(worth * signs[name] for name, worth in _WORTH.items()), 1)
    return Sibling(other, likeness, bool(signs["sort"]))


def _is_an_adjective(definition: Statement) -> bool:
    return definition.kind == "quality" and definition.about.endswith(("ic", "al", "ous", "ive", "ble", "ar", "ed"))


def _sort_of(subject: Subject, definition: Statement) -> str:
    """That of the noun which is nearest to the one that names its class."""
    if definition.about.endswith(("sis", "ation")):
        return "event"
    head, *nouns = subject.toolkit.embedder.embed([head_of(definition.text), *_SORT_OF_NOUN])
    return list(_SORT_OF_NOUN.values())[int(np.argmax(np.array(nouns) @ head))]

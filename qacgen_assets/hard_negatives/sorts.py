"""What sort of thing a definition is of: a cell, a process, a theory."""

import re
from functools import cache
from pathlib import Path

from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.terms import head_of
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_resources.settings.loading import read_yaml

_AN_EVENT = re.compile(r"([st]ions?|sis|ing|ción)$")
_A_GROUP_OF = re.compile(
    r"\b(?:group|division|class|order|family) of (?:[\w-]+ ){0,2}?([\w-]+)(?: that| which| with|$)"
)
_MOST_STEPS = 3


def sort_of(definition: Statement, vocabulary: Vocabulary) -> str:
    """An unlisted class is looked up in the book, as a "cytokine" is a "messenger", or else is its own sort."""
    members = _A_GROUP_OF.search(definition.text)
    if members and _listed(members[1]) == "organism":
        return "taxon"
    own = head = head_of(definition.text)
    for _ in range(_MOST_STEPS):
        if sort := _listed(head):
            return sort
        if not (meaning := vocabulary.definition_of(head)):
            break
        head = head_of(meaning.text)
    name = definition.about.split()[-1]
    return "process" if _AN_EVENT.search(own) else _listed(name) or own.removesuffix("s")


def sort_by_name(term: str) -> str:
    """What a student can tell from the name alone, as of a "mast cell"; empty if nothing."""
    noun = term.split()[-1]
    return _listed(noun) or "process" * noun.endswith(("tion", "ing"))


def _listed(noun: str) -> str:
    noun = noun.lower()
    singulars = (noun, noun[:-1], noun[:-2], re.sub("i$", "us", noun), re.sub("a$", "um", noun), f"{noun[:-3]}y")
    forms = singulars if noun.endswith(("s", "i", "a")) else singulars[:1]
    return next((_sorts()[form] for form in forms if form in _sorts()), "")


@cache
def _sorts() -> dict[str, str]:
    listed = read_yaml(Path(__file__).with_suffix(".yaml"))
    return {noun: sort for sort, nouns in listed.items() for noun in nouns.split()}

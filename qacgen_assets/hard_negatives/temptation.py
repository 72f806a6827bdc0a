"""The chance that a student who has not learnt a term cannot rule its sibling out, as an option.

Likeness alone does not tell: beside "extinction rate", which explains itself, no sibling tempts.
`benchmarks/options.py` fits the weights.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import Literal

from qacgen_assets.hard_negatives.sameness import DENIAL
from qacgen_assets.hard_negatives.siblings import Sibling, siblings
from qacgen_assets.hard_negatives.sorts import sort_by_name, sort_of
from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.term_questions import glossary_meaning
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_resources.lake.rows.negatives import OPTIONS
from qacgen_resources.verifier.calibration import Weights, probability

WEIGHTS_FILE = Path(__file__).with_suffix(".json")

Asked = Literal["term", "meaning"]
"""What the question asks for, and so what the options are."""


def tempting_siblings(
    term: str, asked: Asked, vocabulary: Vocabulary, question: str = "", *, of_any_sort: bool = False
) -> dict[Statement, float]:
    """The definition of each that can be an option, with its chance, the highest first."""
    own, found = vocabulary.definition_of(term), siblings(term, vocabulary, question)
    if own is None:
        return {}
    kin = [each for each in found if not _is_true_of(own, each.definition, vocabulary)]
    if len(found) - len(kin) > 1:  # "a phase of the cell cycle" singles nothing out
        return {}
    if asked == "meaning":
        kin = [each for each in kin if of_any_sort or each.can_lend_its_meaning]
        kin = [each for each in kin if not _is_true_of(each.definition, own, vocabulary)]
    else:
        kin = [each for each in kin if (of_any_sort or each.is_of_one_sort) and _is_one_part_of_speech(own, each)]
    chances = {each.definition: probability(_weights()[asked], signals_of(own, each, vocabulary)) for each in kin}
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))


def promise(term: str, asked: Asked, vocabulary: Vocabulary) -> float:
    """The chance of the weakest of its best three options; 0 if it has too few."""
    chances = list(tempting_siblings(term, asked, vocabulary).values())
    return chances[OPTIONS - 2] if len(chances) >= OPTIONS - 1 else 0.0


def signals_of(own: Statement, sibling: Sibling, vocabulary: Vocabulary) -> dict[str, float]:
    other, similarity = sibling.definition, vocabulary.similarity
    own_name, other_name = own.about.lower(), other.about.lower()
    return {
        **{name: float(sibling.signs[name]) for name in ("meaning", "name", "class", "sort", "passages")},
        "same_noun": own_name.split()[-1] == other_name.split()[-1],
        "key_explains_itself": similarity(own_name, own.text),
        "option_explains_itself": similarity(other_name, other.text),
        "key_fits_option": similarity(own_name, other.text),
        "key_names_another_sort": sort_by_name(own_name) not in ("", sort_of(other, vocabulary)),
        "option_names_another_sort": sort_by_name(other_name) not in ("", sort_of(own, vocabulary)),
        "key_is_a_phrase": " " in own_name,
        "key_uses": math.log1p(vocabulary.uses_of(own.about_stems)),
        "option_uses": math.log1p(vocabulary.uses_of(other.about_stems)),
    }


def _is_one_part_of_speech(own: Statement, sibling: Sibling) -> bool:
    are_verbs = {each.text.startswith("to ") for each in (own, sibling.definition)}
    return len(are_verbs) == 1 and not sibling.signs["adjective_beside_noun"]


def _is_true_of(definition: Statement, other: Statement, vocabulary: Vocabulary) -> bool:
    """Whether the other's definition says all that this one does."""
    meaning = glossary_meaning(definition) or definition.text
    denies_alike = bool(DENIAL.search(meaning)) == bool(DENIAL.search(other.text))
    says_as_much = vocabulary.stems(meaning) <= other.stems | other.about_stems
    # "Falls within class and includes families" has the words of "falls within family and includes classes".
    return denies_alike and says_as_much and (meaning == other.text or vocabulary.stems(meaning) != other.stems)


@cache
def _weights() -> Weights:
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))

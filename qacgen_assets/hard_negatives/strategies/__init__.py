"""The ways of making a wrong answer. Each yields drafts, best first; `wrong_answers` checks them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from qacgen_assets.hard_negatives.drafts import Draft, Subject
from qacgen_assets.hard_negatives.strategies.entity_swap import entity_swaps
from qacgen_assets.hard_negatives.strategies.formula_inversion import formula_inversions
from qacgen_assets.hard_negatives.strategies.misattribution import (
    exchanged_descriptions,
    misattributed_actions,
    misattributed_reasons,
    misattributions,
    neighbouring_facts,
)
from qacgen_assets.hard_negatives.strategies.misconception import misconceptions
from qacgen_assets.hard_negatives.strategies.negation import negations
from qacgen_assets.hard_negatives.strategies.number_change import number_changes
from qacgen_assets.hard_negatives.strategies.operator_error import operator_errors
from qacgen_assets.hard_negatives.strategies.phrase_swap import phrase_swaps
from qacgen_assets.hard_negatives.strategies.relation_inversion import no_effect, relation_inversions
from qacgen_assets.hard_negatives.strategies.sibling_terms import sibling_terms
from qacgen_assets.hard_negatives.strategies.unit_change import unit_changes

TEMPTING, FROM_MODEL, PLAUSIBLE, WEAK, LAST_RESORT = range(5)
"""The rounds in which drafts are taken."""


@dataclass(frozen=True)
class Strategy:
    name: str
    drafts: Callable[[Subject], Iterator[Draft]]
    asks_model: bool = False
    may_paraphrase: bool = False
    """Whether a draft could be the right answer in other words, as a changed number could not."""
    edits: bool = True
    """Whether it changes a few words of the right answer, and leaves the rest."""
    round: int = TEMPTING
    """It is asked only if those of earlier rounds left the item short."""


STRATEGIES = (
    Strategy("misconception", misconceptions, asks_model=True, may_paraphrase=True, edits=False),
    Strategy("operator_error", operator_errors),
    Strategy("formula_inversion", formula_inversions),
    Strategy("number_change", number_changes),
    Strategy("unit_change", unit_changes),
    Strategy("relation_inversion", relation_inversions),
    Strategy("relation_inversion", exchanged_descriptions, edits=False),
    Strategy("entity_swap", sibling_terms, edits=False),
    Strategy("entity_swap", entity_swaps, may_paraphrase=True),
    Strategy("misattribution", misattributions, may_paraphrase=True, edits=False),
    Strategy("relation_inversion", no_effect, edits=False),
    Strategy("misattribution", misattributed_reasons, may_paraphrase=True, edits=False, round=PLAUSIBLE),
    Strategy("entity_swap", phrase_swaps, may_paraphrase=True, round=PLAUSIBLE),
    Strategy("relation_inversion", negations, round=WEAK),
    Strategy("misattribution", misattributed_actions, may_paraphrase=True, edits=False, round=LAST_RESORT),
    Strategy("misattribution", neighbouring_facts, may_paraphrase=True, edits=False, round=LAST_RESORT),
)

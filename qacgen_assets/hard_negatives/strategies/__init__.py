"""The ways of making a wrong answer. Each yields drafts, best first; `wrong_answers` checks them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from qacgen_assets.hard_negatives.drafts import Draft, Subject
from qacgen_assets.hard_negatives.strategies.entity_swap import entity_swaps
from qacgen_assets.hard_negatives.strategies.formula_inversion import formula_inversions
from qacgen_assets.hard_negatives.strategies.misattribution import misattributions
from qacgen_assets.hard_negatives.strategies.misconception import misconceptions
from qacgen_assets.hard_negatives.strategies.number_change import number_changes
from qacgen_assets.hard_negatives.strategies.operator_error import operator_errors
from qacgen_assets.hard_negatives.strategies.relation_inversion import relation_inversions
from qacgen_assets.hard_negatives.strategies.unit_change import unit_changes


@dataclass(frozen=True)
class Strategy:
    name: str
    drafts: Callable[[Subject], Iterator[Draft]]
    asks_model: bool = False
    may_paraphrase: bool = False
    """Whether a draft could be the right answer in other words, as a changed number could not."""


STRATEGIES = (
    Strategy("misconception", misconceptions, asks_model=True, may_paraphrase=True),
    Strategy("operator_error", operator_errors),
    Strategy("formula_inversion", formula_inversions),
    Strategy("number_change", number_changes),
    Strategy("unit_change", unit_changes),
    Strategy("relation_inversion", relation_inversions),
    Strategy("entity_swap", entity_swaps, may_paraphrase=True),
    Strategy("misattribution", misattributions, may_paraphrase=True),
)

"""Steers the agents towards the questions that can have options, by the shares of types and the order of terms."""

from collections import Counter
from collections.abc import Sequence

from qacgen_assets.candidate_questions.slot_pool import slot_pool
from qacgen_assets.choices import with_values
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_resources.lake.rows.items import Format
from qacgen_resources.lake.rows.negatives import OPTIONS
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.settings import Settings
from qacgen_resources.toolkit import Toolkit

_GRADE_STEPS = (0.35, 0.45, 0.58)
"""Few, so that within a grade the plan still spreads items over the sections."""


class OptionSteering:
    """For one chapter."""

    def __init__(self, toolkit: Toolkit, chunks: Sequence[Chunk]) -> None:
        self._toolkit = toolkit
        self._chunks = chunks
        self._vocabulary = Vocabulary(chunks, toolkit)

    def toolkit_for(self, missing: Counter[Format], *, best_only: bool = True) -> Toolkit:
        """While open items are missing too, any question will do.

        A share only nudges the plan, so the types that are fittest for options are first offered alone.
        """
        toolkit = self._toolkit
        if missing["open"] or not missing["mcq"]:
            return toolkit
        settings = _with_shares_for_options(toolkit.settings, best_only)
        if settings.profile != "lean":
            return toolkit.steered(settings=settings)
        slots = slot_pool(self._chunks, toolkit.language, settings, toolkit.steering).values()
        terms = [slot.terms[0] for slot in slots if slot.question_type == "definition" and slot.terms]
        grades = {term: self._grade(term) for term in terms}
        return toolkit.steered(toolkit.steering.model_copy(update={"terms": grades}), settings)

    def _grade(self, term: str) -> int:
        """By the weakest of the three wrong options that the chapter has for it."""
        kin = siblings(term, self._vocabulary)
        usable = sorted((each.likeness for each in kin if each.is_close or each.can_lend_its_meaning), reverse=True)
        weakest = usable[OPTIONS - 2] if len(usable) >= OPTIONS - 1 else 0
        return sum(weakest >= step for step in _GRADE_STEPS)


def _with_shares_for_options(settings: Settings, best_only: bool) -> Settings:
    usual, weights = settings.agents.generator.type_shares, settings.agents.assessment.option_types[settings.profile]
    fitness = {name: weights.get(name, 0) for name, share in usual.items() if share and name != "unanswerable"}
    least = max(fitness.values(), default=0) if best_only else 0
    shares = dict.fromkeys(usual, 0.0) | {name: usual[name] * fit for name, fit in fitness.items() if fit >= least}
    return with_values(settings, {"agents.generator.type_shares": shares})

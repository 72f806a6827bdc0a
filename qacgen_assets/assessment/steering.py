"""Steers the agents towards the questions that can have options, by the shares of types and the order of terms."""

from collections import Counter
from collections.abc import Sequence
from copy import copy

from qacgen_assets.candidate_questions.slot_pool import slot_pool
from qacgen_assets.choices import with_values
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_resources.lake.rows.items import Format
from qacgen_resources.lake.rows.negatives import OPTIONS
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

_GRADE_STEPS = (0.35, 0.45, 0.58)
"""Few, so that within a grade the plan still spreads items over the sections."""


def steered_for(
    toolkit: Toolkit, chunks: Sequence[Chunk], missing: Counter[Format], *, best_only: bool = True
) -> Toolkit:
    """With the same models, index and budget. While open items are missing too, any question will do.

    A share only nudges the plan, so the types that are fittest for options are first offered alone.
    """
    if missing["open"] or not missing["mcq"]:
        return toolkit
    agents = toolkit.settings.agents
    weights = agents.assessment.option_types[toolkit.settings.profile]
    allowed = [name for name, share in agents.generator.type_shares.items() if share and name != "unanswerable"]
    fitness = {name: weights.get(name, 0) for name in allowed}
    least = max(fitness.values(), default=0) if best_only else 0
    shares = dict.fromkeys(agents.generator.type_shares, 0.0)
    shares |= {name: agents.generator.type_shares[name] * fit for name, fit in fitness.items() if fit >= least}
    steered = copy(toolkit)
    steered.embedder, steered.retriever = toolkit.embedder, toolkit.retriever
    steered.settings = with_values(toolkit.settings, {"agents.generator.type_shares": shares})
    if toolkit.settings.profile == "lean":
        steered.steering = toolkit.steering.model_copy(update={"terms": _graded_terms(chunks, steered)})
    return steered


def _graded_terms(chunks: Sequence[Chunk], toolkit: Toolkit) -> dict[str, int]:
    """By the weakest of the three wrong options that the chapter has for each."""
    vocabulary, grades = Vocabulary(chunks, toolkit), {}
    for slot in slot_pool(chunks, toolkit.language, toolkit.settings, toolkit.steering).values():
        if slot.question_type == "definition" and slot.terms:
            kin = siblings(slot.terms[0], vocabulary)
            usable = sorted((each.likeness for each in kin if each.is_close or each.can_lend_its_meaning), reverse=True)
            weakest = usable[OPTIONS - 2] if len(usable) >= OPTIONS - 1 else 0
            grades[slot.terms[0]] = sum(weakest >= step for step in _GRADE_STEPS)
    return grades

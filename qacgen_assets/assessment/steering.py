"""Steers the agents towards the questions that can have options, by giving them other shares of types."""

from collections import Counter
from copy import copy

from qacgen_assets.choices import with_values
from qacgen_resources.lake.rows.items import Format
from qacgen_resources.toolkit import Toolkit


def steered_for(toolkit: Toolkit, missing: Counter[Format], *, best_only: bool = True) -> Toolkit:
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
    return steered

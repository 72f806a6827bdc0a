"""Steers the agents towards the questions that can have options, by giving them other shares of types."""

from collections import Counter
from copy import copy

from qacgen_assets.choices import with_values
from qacgen_resources.lake.rows.items import Format
from qacgen_resources.toolkit import Toolkit

_HEADROOM = 1.25


def steered_for(toolkit: Toolkit, missing: Counter[Format]) -> Toolkit:
    """With the same models, index and budget. While open items are missing too, any question will do."""
    if missing["open"] or not missing["mcq"]:
        return toolkit
    agents = toolkit.settings.agents
    fitness = agents.assessment.option_types[toolkit.settings.profile] | {"unanswerable": 0}
    shares = {name: share * fitness.get(name, 0) for name, share in agents.generator.type_shares.items()}
    # The cap on one type's share must not undo the weights.
    most = max(
        agents.generator.max_type_share, _HEADROOM * max(shares.values(), default=0) / (sum(shares.values()) or 1)
    )
    steered = copy(toolkit)
    steered.embedder, steered.retriever = toolkit.embedder, toolkit.retriever
    steered.settings = with_values(
        toolkit.settings, {"agents.generator.type_shares": shares, "agents.generator.max_type_share": min(most, 1)}
    )
    return steered

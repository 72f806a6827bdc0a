"""Steers the agents towards the questions that a format needs, by giving them other settings."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from qacgen_assets.choices import with_values
from qacgen_resources.toolkit import Toolkit


def steered(toolkit: Toolkit, **generator_settings: Any) -> Toolkit:
    """The same models, index and budget."""
    other = copy(toolkit)
    values = {f"agents.generator.{name}": value for name, value in generator_settings.items()}
    other.settings = with_values(toolkit.settings, values)
    other.embedder, other.retriever = toolkit.embedder, toolkit.retriever
    return other


def steered_for(toolkit: Toolkit, missing: Mapping[Any, int]) -> Toolkit:
    """While open items are missing too, any question will do: one that can't have options stays open."""
    if missing["open"] > 0 or missing["mcq"] <= 0:
        return toolkit
    agents = toolkit.settings.agents
    fitness = agents.assessment.option_types[toolkit.settings.profile] | {"unanswerable": 0}
    shares = {name: share * fitness.get(name, 0) for name, share in agents.generator.type_shares.items()}
    # The cap on one type's share must not undo the weights.
    most = max(agents.generator.max_type_share, 1.25 * max(shares.values(), default=0) / (sum(shares.values()) or 1))
    return steered(toolkit, type_shares=shares, max_type_share=min(most, 1))

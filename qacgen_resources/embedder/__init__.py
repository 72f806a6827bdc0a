"""Embedders: the two that qacgen runs itself, or a model on an OpenAI-compatible endpoint."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol

from qacgen_resources.errors import InputError
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED

if TYPE_CHECKING:
    import numpy as np

ENGLISH = "all-MiniLM-L6-v2"
MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
EMBEDDED_EMBEDDERS = (ENGLISH, MULTILINGUAL)
# From its model card. In another language, any two texts are about as close as two that say the same.
_MULTILINGUAL_KNOWS = """ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr
    ms my nb nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"""

_opening = threading.Lock()


class Embedder(Protocol):
    """Thread-safe. Vectors are comparable only between embedders of one name."""

    @property
    def name(self) -> str: ...

    @property
    def dimensions(self) -> int: ...

    def embed(self, texts: Sequence[str]) -> "np.ndarray":
        """One float32 row of unit length for each text."""


def embedder_name(settings: Settings, language: str) -> str:
    """The name of the embedder for a book in this language, without loading it."""
    endpoint = settings.agents.models.embedder
    if endpoint.model != EMBEDDED:
        return endpoint.model
    if endpoint.base_url:
        raise InputError("`models.embedder` has a base_url but no model. Name the model that the endpoint serves.")
    return ENGLISH if language == "en" else MULTILINGUAL


def knows_language(name: str, language: str) -> bool:
    """An embedder that the user named is taken to."""
    return name != MULTILINGUAL or language in _MULTILINGUAL_KNOWS.split()


def open_embedder(settings: Settings, language: str) -> Embedder:
    """Cheap: a model is loaded, once in a process, when it first gets a text."""
    name = embedder_name(settings, language)
    endpoint = settings.agents.models.embedder
    if endpoint.model == EMBEDDED:
        return embedded_embedder(name)
    from qacgen_resources.embedder.endpoint import EndpointEmbedder

    return EndpointEmbedder(endpoint, settings.orchestrator.gateway)


def embedded_embedder(name: str) -> Embedder:
    """ENGLISH or MULTILINGUAL."""
    with _opening:
        return _embedded_embedder(name)


@cache
def _embedded_embedder(name: str) -> Embedder:
    from qacgen_resources.embedder.embedded import EmbeddedEmbedder, load_english, load_multilingual

    return EmbeddedEmbedder(name, {ENGLISH: load_english, MULTILINGUAL: load_multilingual}[name])

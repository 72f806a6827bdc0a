"""Everything outside that the agents work with, for one book's course and language."""

from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.steering import Steering
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED

if TYPE_CHECKING:
    from qacgen_resources.embedder import Embedder
    from qacgen_resources.index.retriever import Retriever
    from qacgen_resources.index.store import Index
    from qacgen_resources.llm.gateway import Gateway
    from qacgen_resources.verifier import Verifier

WRITER_LANGUAGES = frozenset({"en", "es"})


class Toolkit:
    """Opens each model on first use, so that a run with nothing to do loads none."""

    def __init__(self, settings: Settings, *, course: str, language: str, gateway: "Gateway", index: "Index") -> None:
        self.settings = settings
        self.course = course
        self.language = language
        self.gateway = gateway
        self.prompts = Prompts(settings, language)
        self.steering = Steering()
        self._index = index

    @cached_property
    def embedder(self) -> "Embedder":
        from qacgen_resources.embedder import open_embedder

        return open_embedder(self.settings, self.language)

    @cached_property
    def retriever(self) -> "Retriever":
        from qacgen_resources.index.retriever import Retriever

        return Retriever(self._index, self.course, self.settings.agents.retrieval, self.embedder)

    @cached_property
    def verifier(self) -> "Verifier":
        from qacgen_resources.verifier import embedded_verifier
        from qacgen_resources.verifier.by_critic import CriticVerifier

        if critic_verifies(self.settings, self.language):
            return CriticVerifier(self.gateway, self.prompts)
        return embedded_verifier(for_many_threads=not self.settings.endpoint("generator").is_own_model)

    def steered(self, steering: Steering | None = None, settings: Settings | None = None) -> "Toolkit":
        """With the same models, index and budget, which `settings` therefore cannot change."""
        other = copy(self)
        other.steering = self.steering if steering is None else steering
        other.settings = settings or self.settings
        return other

    def check_language(self) -> None:
        check_language(self.settings, self.language)


def check_language(settings: Settings, language: str) -> None:
    """Refuses a book in a language that the models in use cannot write or verify."""
    from qacgen_resources.language.codes import language_name

    if settings.endpoint("generator").model == EMBEDDED and language not in WRITER_LANGUAGES:
        known = " and ".join(sorted(map(language_name, WRITER_LANGUAGES)))
        raise InputError(
            f"The book is in {language_name(language)}, and the embedded model writes only {known}. "
            "Name a model that knows the language, with --model and --base-url."
        )


def critic_verifies(settings: Settings, language: str) -> bool:
    from qacgen_resources.verifier import VERIFIER_LANGUAGES

    return settings.agents.models.verifier == "critic" or language not in VERIFIER_LANGUAGES

"""The shape of `config/agents.yaml`, which documents each key."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from qacgen_resources.settings.base import Group, Share

EMBEDDED = "embedded"


class Endpoint(Group):
    model: str
    base_url: str | None
    api_key_env: str

    @property
    def is_embedded(self) -> bool:
        """Whether this process runs the model: the shipped one, or a GGUF file."""
        return self.base_url is None and (self.model == EMBEDDED or self.model.lower().endswith(".gguf"))


class RoleSettings(Group):
    model: str | None
    base_url: str | None
    api_key_env: str | None
    temperature: Annotated[float, Field(ge=0, le=2)]


class ModelSettings(Group):
    chat: Endpoint
    generator: RoleSettings
    answerer: RoleSettings
    critic: RoleSettings
    embedder: Endpoint
    verifier: Literal["embedded", "critic"]


class RetrievalSettings(Group):
    fusion: Literal["reciprocal_rank", "weighted"]
    alpha: Share
    candidates: PositiveInt
    rerank: bool
    rerank_depth: PositiveInt
    redundancy: Share
    pack_passages: PositiveInt
    pack_characters: PositiveInt


class NegativeSettings(Group):
    wrong_answers: Annotated[int, Field(ge=0)]
    max_wrong_support: Share
    passages: Annotated[int, Field(ge=0)]
    max_share_of_positive: Share
    max_negative_answerability: Share
    min_positive_answerability: Share
    pool_depth: PositiveInt
    closed_book: bool


class AgentSettings(Group):
    profile: Literal["auto", "lean", "thorough"]
    seed: int
    models: ModelSettings
    retrieval: RetrievalSettings
    negatives: NegativeSettings

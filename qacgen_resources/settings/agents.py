"""The shape of `config/agents.yaml`, which documents each key."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveInt

from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, QuestionType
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

    @property
    def is_own_model(self) -> bool:
        """Whether qacgen runs the model, in this process or through `qacgen serve-model`."""
        return self.is_embedded or self.model == EMBEDDED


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


class GeneratorSettings(Group):
    type_shares: dict[QuestionType, NonNegativeFloat]
    max_type_share: Share
    min_merit: Share
    long_answer_share: Share
    level_shares: dict[CognitiveLevel, NonNegativeFloat]
    difficulty_shares: dict[Difficulty, NonNegativeFloat]
    max_similarity: Share
    max_copied_words: PositiveInt
    slots_per_item: PositiveInt
    section_characters: PositiveInt


class AnswererSettings(Group):
    hyde: Literal["always", "on_miss", "never"]
    self_rag: bool
    min_relevance: Share
    min_passages: PositiveInt
    min_self_rating: Share


class Gates(Group):
    support: Share
    agreement: Share
    faithfulness: Share
    answer_relevancy: Share
    context_precision: Share
    constitution: Share
    concept_coverage: Share
    book_terms: Share
    composite: Share
    max_unanswerable_relevance: Share


class ProfileSettings(Group):
    max_iterations: Annotated[int, Field(ge=1, le=10)]
    answerer: AnswererSettings
    gates: Gates


class CriticSettings(Group):
    constitution: str
    ragas_weights: dict[Literal["faithfulness", "answer_relevancy", "context_precision"], NonNegativeFloat]
    layer_weights: dict[Literal["ragas", "constitution", "academic"], NonNegativeFloat]


class NegativeSettings(Group):
    wrong_answers: Annotated[int, Field(ge=0)]
    max_wrong_support: Share
    passages: Annotated[int, Field(ge=0)]
    max_share_of_positive: Share
    max_negative_answerability: Share
    min_positive_answerability: Share
    pool_depth: PositiveInt
    closed_book: bool


class AssessmentSettings(Group):
    option_types: dict[Literal["lean", "thorough"], dict[QuestionType, NonNegativeFloat]]
    min_plausibility: Share
    marks: tuple[PositiveInt, PositiveInt, PositiveInt, PositiveInt]


class AgentSettings(Group):
    profile: Literal["auto", "lean", "thorough"]
    seed: int
    models: ModelSettings
    retrieval: RetrievalSettings
    generator: GeneratorSettings
    critic: CriticSettings
    lean: ProfileSettings
    thorough: ProfileSettings
    negatives: NegativeSettings
    assessment: AssessmentSettings

"""Rows for questions on their way from draft to verdict. None holds a page or chapter number: export resolves those."""

from typing import Literal

from qacgen_resources.lake.rows.base import Row

Role = Literal["generator", "answerer", "critic"]
QuestionType = Literal[
    "factoid", "definition", "comparison", "application", "reasoning", "calculation", "analysis",
    "multi_hop", "unanswerable",
]  # fmt: skip
Difficulty = Literal["beginner", "intermediate", "advanced"]
CognitiveLevel = Literal["remember", "understand", "apply", "analyze", "evaluate", "create"]
Status = Literal["accepted", "rejected", "unscored"]
Format = Literal["open", "mcq", "structured"]


class ModelCall(Row):
    """One chat request and its reply, as kept for lineage."""

    role: Role
    prompt: str
    prompt_version: str
    model: str
    request_hash: str
    """The key of the full request and reply in the reply cache."""
    reply: str
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """Null when the model's price is unknown."""
    seconds: float


class Evidence(Row):
    """A quote, cut from a passage by offsets."""

    chunk_id: str
    chapter_key: str
    start: int
    quote: str
    relevance: float | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.quote)


class Candidate(Row):
    """A first draft, not yet judged."""

    id: str
    book: str
    chapter_key: str
    slot: str
    """Identifies the evidence and the kind of question that the plan asked for."""
    target_type: QuestionType
    evidence: tuple[Evidence, ...]
    question: str
    """Empty when the model's reply held no question."""
    answer: str
    expression: str | None = None
    """Of a calculation: the arithmetic that gives the answer."""
    calls: tuple[ModelCall, ...]


class RagasScores(Row):
    faithfulness: float | None = None
    answer_relevancy: float | None = None
    context_precision: float | None = None


class ConstitutionalScores(Row):
    factual_accuracy: float | None = None
    completeness: float | None = None
    terminology: float | None = None
    depth: float | None = None
    clarity: float | None = None
    no_hallucination: float | None = None


class Scores(Row):
    """The critic's figures. One that was not computed is null."""

    support: float | None = None
    """The confidence that the quotes support this answer to this question."""
    agreement: float | None = None
    """How far the answerer, working alone, agreed with the generator."""
    ragas: RagasScores = RagasScores()
    constitution: ConstitutionalScores = ConstitutionalScores()
    concept_coverage: float | None = None
    book_terms: float | None = None
    composite: float | None = None


class Feedback(Row):
    """What the agent at fault is told before it tries again."""

    agent: Literal["generator", "answerer"]
    text: str


class Attempt(Row):
    """One pass of a question through the answerer and the critic."""

    number: int
    question: str
    answer: str
    answerer_reply: str | None
    retrieved: tuple[str, ...]
    """The ids of the passages that the answerer found for itself."""
    calls: tuple[ModelCall, ...]
    scores: Scores
    reasons: tuple[str, ...]
    """Why it was not accepted; empty if it was."""
    feedback: tuple[Feedback, ...]


class JudgedPart(Row):
    """One of a structured item's questions, which passed the critic by itself."""

    slot: str
    question: str
    answer: str
    expression: str | None
    marks: int
    question_type: QuestionType
    cognitive_level: CognitiveLevel
    evidence: tuple[Evidence, ...]


class JudgedItem(Row):
    """An accepted or rejected item with all its attempts."""

    id: str
    book: str
    chapter_key: str
    slot: str
    format: Format = "open"
    language: str
    status: Status
    reasons: tuple[str, ...]
    question: str
    answer: str
    expression: str | None = None
    answerable: bool
    question_type: QuestionType
    difficulty: Difficulty
    cognitive_level: CognitiveLevel
    evidence: tuple[Evidence, ...]
    """Of an unanswerable item: the text that gave its topic, which is not exported as a citation."""
    scores: Scores
    attempts: tuple[Attempt, ...]
    model: str
    profile: Literal["lean", "thorough"]
    scored_by: str
    generated_at: str
    generation_time_seconds: float
    stimulus: str | None = None
    parts: tuple[JudgedPart, ...] = ()
    """Of a structured item. Its `question`, `answer` and `evidence` are those of its parts, in order."""
    quiz: str | None = None
    """The quiz that it was written for. Such an item is reviewed with the book's, but is in no dataset version."""

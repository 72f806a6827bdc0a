"""Slots: the pieces of a chapter that can carry a question, each with the kind of question it can carry."""

from dataclasses import dataclass
from functools import cached_property

from qacgen_assets.candidate_questions.labels import expected_difficulty
from qacgen_assets.candidate_questions.sentences import Sentence, quote_of
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, Evidence, QuestionType
from qacgen_resources.lake.rows.text import Chunk

DOUBT = 0.6
"""What is left of a slot's merit for each reason to doubt it."""


def favoured(merit: float) -> float:
    """For a slot about a term or a name that the book singles out."""
    return 0.25 + 0.75 * merit


@dataclass(frozen=True)
class Slot:
    question_type: QuestionType
    level: CognitiveLevel
    runs: tuple[tuple[Sentence, ...], ...]
    """One run of sentences, or two for a question that joins two places."""
    merit: float
    """How likely the evidence is to give a good question; about 0 to 1."""
    terms: tuple[str, ...] = ()
    """What the question is about, where it is built from a frame."""
    hidden_term: str = ""
    """The term or name that a fact's sentence is about, which is then the thing to ask for."""
    focus: str = ""
    """The claim to be explained, or the case to be supposed."""
    focus_stands_alone: bool = False
    point: str = ""
    """What an answer must convey: the reason, the consequence, the contrast."""
    prompt: str = ""
    """The lean generator's prompt, where it is not the one named after the type."""
    setting: str = ""
    """The subject to set the question in, unless it names a view or a thinker itself."""
    sides: tuple[str, ...] = ()
    """The two halves of a contrast, of which a question must name one thing each."""
    is_long: bool = False
    """Its answer is likely to take several sentences."""
    openings: tuple[str, ...] = ()
    """How the question must begin, where the prompt's usual ways won't do."""
    needs_a_name: bool = False
    """Its question must hold a name or a date."""
    defined_term: str = ""
    """What a fact's sentence defines."""

    @property
    def asks_meaning(self) -> bool:
        """Any of the book's definitions of its terms will answer it."""
        return bool(self.terms) and self.question_type in ("definition", "comparison", "multi_hop")

    @property
    def explained_terms(self) -> tuple[str, ...]:
        """Those whose meaning its question and answer give between them."""
        return self.terms if self.asks_meaning else tuple(filter(None, [self.hidden_term or self.defined_term]))

    @property
    def types(self) -> set[QuestionType]:
        """A comparison that takes two passages is a multi-hop question too."""
        return {self.question_type, "comparison"} if self.prompt == "two_terms" else {self.question_type}

    @cached_property
    def difficulty(self) -> Difficulty:
        return expected_difficulty(self.question_type, self.level, len(self.runs))

    @cached_property
    def chapter_keys(self) -> frozenset[str]:
        return frozenset(run[0].chunk.chapter_key for run in self.runs)

    @property
    def joins_chapters(self) -> bool:
        return len(self.chapter_keys) > 1

    @cached_property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(map(quote_of, self.runs))

    @cached_property
    def id(self) -> str:
        quotes = [evidence.quote for evidence in self.evidence]
        return content_hash(self.question_type, self.level, quotes, *filter(None, [self.hidden_term]))

    @property
    def passage(self) -> Chunk:
        return self.runs[0][0].chunk

    @property
    def topic(self) -> str:
        return "\n".join(self.passage.heading_path)

    @property
    def section(self) -> str:
        return self.passage.parent_id or ""

"""The thorough answerer's steps, each a call to the answerer's model."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, create_model

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.numbered_text import NumberedText, SentenceNumber
from qacgen_assets.candidate_questions.sentences import split_sentences
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_resources.lake.rows.items import Evidence, ModelCall
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.codes import language_name
from qacgen_resources.language.markdown import without_bold
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier.by_critic import UnreadableVerdict

RatingsT = TypeVar("RatingsT", bound=BaseModel)

# Words, since a small model that is asked for marks out of ten counts up the passages or gives each a five.
Grade = Literal["yes", "partly", "no"]
_SCORES = {"yes": 1.0, "partly": 0.6, "no": 0.0}


class WrittenAnswer(BaseModel):
    answer: str
    sentences: list[SentenceNumber] = Field(max_length=8)
    expression: str | None


class SelfRating(BaseModel):
    support: Grade
    usefulness: Grade


@cache
def _passage_ratings(count: int) -> type[BaseModel]:
    """A field for each passage, where a list could come back too long or too short."""
    fields: dict[str, Any] = {f"passage_{number + 1}": (Grade, ...) for number in range(count)}
    return create_model("PassageRatings", **fields)


class ThoroughReader:
    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit = toolkit

    def rate_passages(self, question: str, passages: Sequence[Chunk], calls: list[ModelCall]) -> list[Excerpt]:
        inputs = {"question": question, "passages": [self._readable_text(passage) for passage in passages]}
        ratings = self._rate("relevance", inputs, _passage_ratings(len(passages)), calls)
        excerpts = [
            Excerpt(
                passage,
                Evidence(
                    chunk_id=passage.id,
                    chapter_key=passage.chapter_key,
                    start=0,
                    quote=passage.text,
                    relevance=_SCORES[rating],
                ),
            )
            for passage, (_, rating) in zip(passages, ratings, strict=True)
        ]
        return sorted(excerpts, key=lambda excerpt: -excerpt.relevance)

    def write(self, question: str, excerpts: Sequence[Excerpt], feedback: Sequence[str], attempt: int) -> Draft:
        language = self._toolkit.language
        text = NumberedText([excerpt.passage for excerpt in excerpts], language)
        inputs = {"language": language_name(language), "text": str(text), "question": question, "feedback": feedback}
        reply = self._toolkit.gateway.chat(
            self._toolkit.prompts.request(
                "answerer/from_passages", "answerer", inputs, max_tokens=400, schema=WrittenAnswer, attempt=attempt
            )
        )
        written = reply.parsed
        if not isinstance(written, WrittenAnswer) or not (quotes := text.proof_of(written.answer, written.sentences)):
            return Draft(question, "", (), (reply.call,))
        answer = without_bold(written.answer).strip()
        return Draft(question, answer, quotes, (reply.call,), written.expression or None)

    def self_check(self, draft: Draft, calls: list[ModelCall]) -> tuple[Draft, float]:
        inputs = {"question": draft.question, "answer": draft.answer, "quotes": draft.quotes}
        rating = self._rate("self_check", inputs, SelfRating, calls)
        return draft, min(_SCORES[rating.support], _SCORES[rating.usefulness])

    def _rate(self, prompt: str, inputs: Mapping[str, Any], schema: type[RatingsT], calls: list[ModelCall]) -> RatingsT:
        max_tokens = 20 + 15 * len(schema.model_fields)
        reply = self._toolkit.gateway.chat(
            self._toolkit.prompts.request(
                f"answerer/{prompt}", "answerer", inputs, max_tokens=max_tokens, schema=schema
            )
        )
        if not isinstance(reply.parsed, schema):
            raise UnreadableVerdict(reply)
        calls.append(reply.call)
        return reply.parsed

    def _readable_text(self, passage: Chunk) -> str:
        return " ".join(each.text for each in split_sentences(passage, self._toolkit.language) if each.is_readable)

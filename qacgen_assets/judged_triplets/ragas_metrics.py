"""Runs ragas' metrics on our gateway and embedder. Importing this takes seconds: use `ragas_layer`."""

import math
from collections.abc import Coroutine, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model
from ragas.embeddings.base import BaseRagasEmbedding
from ragas.llms.base import InstructorBaseRagasLLM
from ragas.metrics.collections import AnswerRelevancy, ContextPrecisionWithReference, ContextRecall, Faithfulness

from qacgen_resources.lake.rows.items import ModelCall

if TYPE_CHECKING:
    from qacgen_resources.embedder import Embedder
    from qacgen_resources.toolkit import Toolkit

_MOST_STATEMENTS = 16
_TOKENS_PER_STATEMENT = 160
_REPLY_TOKENS = 300
_LONGEST_PHRASE_WORDS = 12


# ragas' own reply types take any integer for a verdict and any number of verdicts, and score whatever they get.
class Statements(BaseModel):
    statements: Annotated[list[str], Field(max_length=_MOST_STATEMENTS)]


class StatementVerdict(BaseModel):
    statement: str
    reason: str
    verdict: Literal[0, 1]


class Relevancy(BaseModel):
    question: str
    noncommittal: Literal[0, 1]


class Usefulness(BaseModel):
    reason: str
    verdict: Literal[0, 1]


class Attribution(BaseModel):
    statement: str
    reason: str
    attributed: Literal[0, 1]


class Attributions(BaseModel):
    classifications: Annotated[list[Attribution], Field(max_length=_MOST_STATEMENTS)]


@cache
def _verdicts(count: int) -> type[BaseModel]:
    one_each = Annotated[list[StatementVerdict], Field(min_length=count, max_length=count)]
    return create_model("Verdicts", statements=(one_each, ...))


class Unreadable(Exception):
    """A metric has no score."""


class RagasJudge(InstructorBaseRagasLLM):
    """Scores one answer, and is the model that ragas sees while it does."""

    def __init__(self, toolkit: "Toolkit", attempt: int) -> None:
        self.calls: list[ModelCall] = []
        self._toolkit = toolkit
        self._attempt = attempt
        self._metric = ""
        self._statements: list[str] = []

    def faithfulness(self, question: str, answer: str, contexts: Sequence[str]) -> float:
        return self._score("faithfulness", Faithfulness(llm=self).ascore(question, answer, list(contexts)))

    def answer_relevancy(self, question: str, answer: str) -> float:
        # ragas guesses the question from the answer alone, which "1781" does not allow. A phrase is therefore given
        # as the sentences that faithfulness made of it.
        if len(answer.split()) <= _LONGEST_PHRASE_WORDS and self._statements:
            answer = " ".join(self._statements)
        # At the critic's low temperature, the three guesses that ragas takes by default are the same guess.
        metric = AnswerRelevancy(llm=self, embeddings=_Embeddings(self._toolkit.embedder), strictness=1)
        return self._score("answer_relevancy", metric.ascore(question, answer))

    def context_precision(self, question: str, answer: str, contexts: Sequence[str]) -> float:
        metric = ContextPrecisionWithReference(llm=self)
        # The first example is two fifths of a prompt that is sent once for each context. The others show both verdicts.
        metric.prompt.examples = metric.prompt.examples[1:]
        return self._score("context_precision", metric.ascore(question, answer, list(contexts)))

    def context_recall(self, question: str, reference: str, contexts: Sequence[str]) -> float:
        return self._score("context_recall", ContextRecall(llm=self).ascore(question, list(contexts), reference))

    def generate(self, prompt: str, response_model: type[Any]) -> Any:
        count = len(self._statements)
        steps: dict[str, tuple[str, type[BaseModel], int]] = {
            "StatementGeneratorOutput": ("statements", Statements, 2 * _REPLY_TOKENS),
            "NLIStatementOutput": ("verdicts", _verdicts(count), _TOKENS_PER_STATEMENT * (count + 1)),
            "AnswerRelevanceOutput": ("relevancy", Relevancy, _REPLY_TOKENS),
            "ContextPrecisionOutput": ("precision", Usefulness, _REPLY_TOKENS),
            "ContextRecallOutput": ("recall", Attributions, _TOKENS_PER_STATEMENT * _MOST_STATEMENTS // 2),
        }
        step, schema, max_tokens = steps[response_model.__name__]
        request = self._toolkit.prompts.request(
            "verifier/ragas", "critic", {"task": prompt}, schema=schema, max_tokens=max_tokens, attempt=self._attempt
        )
        reply = self._toolkit.gateway.chat(replace(request, prompt=f"ragas/{step}"))
        self.calls.append(reply.call)
        if reply.parsed is None:
            raise Unreadable(f"{self._metric}: the judge's reply failed ({reply.failure})")
        if isinstance(reply.parsed, Statements):
            self._statements = [statement for statement in reply.parsed.statements if statement.strip()]
            return response_model(statements=self._statements)
        if isinstance(reply.parsed, Relevancy) and not reply.parsed.question.strip():
            raise Unreadable(f"{self._metric}: the judge wrote no question")  # which ragas would score as zero
        return response_model.model_validate(reply.parsed.model_dump())

    async def agenerate(self, prompt: str, response_model: type[Any]) -> Any:
        return self.generate(prompt, response_model)

    def _score(self, metric: str, scoring: Coroutine[Any, Any, Any]) -> float:
        self._metric = metric
        # Nothing that the metrics await ever suspends, so they need no event loop, and run even inside a notebook's.
        try:
            scoring.send(None)
        except StopIteration as finished:
            value = float(finished.value.value)
        else:
            scoring.close()
            raise RuntimeError(f"ragas' {metric} waits on something other than its model and embedder")
        if not math.isfinite(value):
            raise Unreadable(f"{metric}: the judge found nothing to score")
        return round(min(max(value, 0.0), 1.0), 6)


class _Embeddings(BaseRagasEmbedding):
    def __init__(self, embedder: "Embedder") -> None:
        super().__init__()
        self._embedder = embedder

    def embed_text(self, text: str, **_: Any) -> list[float]:
        return [float(value) for value in self._embedder.embed([text])[0]]

    async def aembed_text(self, text: str, **_: Any) -> list[float]:
        return self.embed_text(text)

    async def aembed_texts(self, texts: list[str], **_: Any) -> list[list[float]]:
        return [self.embed_text(text) for text in texts]

"""The verifier's three questions, put to the critic's model: for languages that the embedded verifier doesn't know."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from pydantic import BaseModel

from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.rows.items import ModelCall
from qacgen_resources.llm.gateway import Gateway
from qacgen_resources.llm.request import Reply
from qacgen_resources.prompts import Prompts

# A chat model's own figure of confidence means little, so it picks a grade.
_SCORES = {"yes": 1.0, "partly": 0.5, "no": 0.0}
_VERDICT_TOKENS = 32
_asked: ContextVar[dict[str, ModelCall]] = ContextVar("asked")


class Verdict(BaseModel):
    verdict: Literal["yes", "partly", "no"]


class UnreadableVerdict(QacgenError):
    """The critic's model gave no verdict. What it was judging is unscored: neither a pass nor a zero."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(
            f"The critic's model `{reply.call.model}` gave no readable verdict ({reply.failure}). "
            "Name another under `models.critic` if this is frequent."
        )
        self.reply = reply


class CriticVerifier:
    def __init__(self, gateway: Gateway, prompts: Prompts) -> None:
        self.name = gateway.settings.endpoint("critic").model
        self._gateway = gateway
        self._prompts = prompts

    def support(self, rows: Sequence[tuple[str, str, str]]) -> list[float]:
        return self._judge("support", ("question", "answer", "context"), rows)

    def entailment(self, rows: Sequence[tuple[str, str]]) -> list[float]:
        return self._judge("entailment", ("claim", "context"), rows)

    def answerability(self, rows: Sequence[tuple[str, str]]) -> list[float]:
        return self._judge("answerability", ("question", "context"), rows)

    def _judge(self, prompt: str, fields: Sequence[str], rows: Sequence[Sequence[str]]) -> list[float]:
        """One request a row, so that no verdict depends on its batch. The reply cache is the memo."""
        requests = [
            self._prompts.request(
                f"verifier/{prompt}",
                "critic",
                dict(zip(fields, row, strict=True)),
                max_tokens=_VERDICT_TOKENS,
                temperature=0.0,
                schema=Verdict,
            )
            for row in rows
        ]
        replies = self._gateway.chat_many(requests)
        _asked.get({}).update({reply.call.request_hash: reply.call for reply in replies})
        return [_score(reply) for reply in replies]


@contextmanager
def verdicts_added_to(calls: list[ModelCall]) -> Iterator[None]:
    """Adds the block's verifier calls as it ends, for cost and lineage. Their order does not depend on threads."""
    asked: dict[str, ModelCall] = {}
    token = _asked.set(asked)
    try:
        yield
    finally:
        _asked.reset(token)
    calls += [asked[key] for key in sorted(asked.keys() - {call.request_hash for call in calls})]


def _score(reply: Reply) -> float:
    if not isinstance(reply.parsed, Verdict):
        raise UnreadableVerdict(reply)
    return _SCORES[reply.parsed.verdict]

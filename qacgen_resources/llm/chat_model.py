"""One model at one endpoint: learns its quirks, and asks again when a reply is unusable."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.llm.completion import Completion, read_completion
from qacgen_resources.llm.connection import Connection, Outcome, Send
from qacgen_resources.llm.dialect import THINKING_TOKENS, Quirk, chat_body, quirk_behind
from qacgen_resources.llm.faults import EndpointMisconfigured, Fault
from qacgen_resources.llm.reply_store import ReplyStore
from qacgen_resources.llm.request import ChatRequest
from qacgen_resources.llm.spending import Spending
from qacgen_resources.llm.usage import price_of
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import Endpoint

REPLY_TRIES = 5
_MALFORMED_BEFORE_SPELLING_OUT = 3
_MOST_GROWTH = 4
_LEAST_THINKING_TOKENS = 512
_SCOUT_SECONDS = 5.0


class ChatModel:
    def __init__(self, endpoint: Endpoint, settings: Settings, store: ReplyStore, spending: Spending) -> None:
        self.price = price_of(settings, endpoint)
        if self.price is None and settings.orchestrator.budget.max_cost_usd is not None:
            raise InputError(
                f"--max-cost needs the price of `{endpoint.model}`, which is unknown. "
                "Add it under `prices` in orchestrator.yaml, or use --max-calls."
            )
        self.connection = Connection(endpoint, settings.orchestrator.gateway, settings.profile)
        self._endpoint = endpoint
        self._store = store
        self._spending = spending
        self._quirks_key = content_hash("quirks", self.connection.name, endpoint.model, length=32)
        self._quirks: frozenset[Quirk] = frozenset((store.get(self._quirks_key) or {}).get("quirks", ()))
        self._scouts: dict[tuple[bool, bool], threading.Event] = {}
        self._lock = threading.Lock()

    def complete(self, request: ChatRequest, seed: int) -> tuple[Completion, bool]:
        """The best reply to be had, and whether it is final: one that the server never wrote is not."""
        # The embedded model is seeded and constrained, so a second try would only repeat the first, slowly.
        tries = 1 if self._endpoint.is_own_model else REPLY_TRIES
        max_tokens, malformed = request.max_tokens, 0
        with self._behind_scout(request):
            while True:
                on_trial: set[Quirk] = {"ignores_schema"} if malformed >= _MALFORMED_BEFORE_SPELLING_OUT else set()
                outcome = self._send(request, seed, max_tokens, on_trial)
                tries -= 1
                if isinstance(outcome, Fault):
                    if tries and (outcome.kind == "refused" or outcome.is_from_a_full_window):
                        continue
                    overflow = outcome.kind == "context_overflow"
                    return Completion(outcome.detail, "context_overflow" if overflow else "refused"), False
                if outcome.failure is None and on_trial and request.schema:
                    self._learn("ignores_schema")
                if outcome.failure in (None, "context_overflow") or not tries:
                    return outcome, outcome.failure != "context_overflow"
                malformed += outcome.failure == "malformed"
                if outcome.thought and (outcome.failure == "cut" or not outcome.text):
                    self._learn("thinks")
                if outcome.failure == "cut":
                    max_tokens = min(max_tokens * 2, request.max_tokens * _MOST_GROWTH)

    def _send(self, request: ChatRequest, seed: int, max_tokens: int, on_trial: set[Quirk]) -> Completion | Fault:
        thinking = THINKING_TOKENS
        while True:
            quirks, model = self._quirks | on_trial, self._endpoint.model
            body = chat_body(request, model=model, seed=seed, max_tokens=max_tokens, quirks=quirks, thinking=thinking)
            outcome, seconds = self._timed_request(request, body)
            if not isinstance(outcome, Fault):
                return replace(read_completion(outcome, request), seconds=seconds)
            if failure := outcome.spoilt_reply:
                return Completion("", failure, thought=failure == "cut", seconds=seconds)
            # A server may count the whole limit against its window, however little of it is used.
            if outcome.kind == "context_overflow" and "thinks" in quirks and thinking > _LEAST_THINKING_TOKENS:
                thinking //= 2
                continue
            if outcome.kind != "rejected":
                return outcome
            quirk = quirk_behind(outcome.detail, body)
            if quirk is None or quirk in quirks:
                raise EndpointMisconfigured(
                    f"{self.connection.name} rejected a request for `{self._endpoint.model}` "
                    f"({outcome.detail[:300]}). Check that --model names a chat model there."
                )
            self._learn(quirk)

    def _timed_request(self, request: ChatRequest, body: dict[str, Any]) -> tuple[Outcome, float]:
        """The time is that of the last try alone, without the wait for a slot."""
        started = 0.0

        def meter(send: Send, sent: dict[str, Any]) -> Outcome:
            nonlocal started
            started = time.monotonic()
            return self._spending.pay_for(request, sent, self.price, send)

        outcome = self.connection.request("chat", body, request.prompt, meter)
        return outcome, round(time.monotonic() - started, 3)

    def _learn(self, quirk: Quirk) -> None:
        with self._lock:
            if quirk not in self._quirks:
                self._quirks |= {quirk}
                self._store.put(self._quirks_key, {"quirks": sorted(self._quirks)})

    @contextmanager
    def _behind_scout(self, request: ChatRequest) -> Iterator[None]:
        """The first request of a kind goes ahead alone, so that a quirk or a bad key costs one call and not dozens."""
        own = threading.Event()
        scout = self._scouts.setdefault((bool(request.schema), bool(request.stop)), own)
        if scout is not own:
            scout.wait(_SCOUT_SECONDS)
        try:
            yield
        finally:
            scout.set()

"""The one way to a chat model: cache, retries, rate limit, budget and usage."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from pydantic import BaseModel

from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import ModelCall, Role
from qacgen_resources.llm.chat_model import ChatModel
from qacgen_resources.llm.completion import Completion, parse_json
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.llm.ledger import Ledger
from qacgen_resources.llm.reply_store import ReplyStore
from qacgen_resources.llm.request import TOO_LONG, ChatRequest, Reply
from qacgen_resources.llm.spending import Spending
from qacgen_resources.llm.usage import Usage, cost_of, price_of
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import Endpoint
from qacgen_resources.settings.loading import ROLES

_EMPTY = "empty"


class Gateway:
    """Thread-safe and synchronous. It opens nothing, and starts no model, until a request misses the cache."""

    def __init__(self, settings: Settings, store: ReplyStore, ledger: Ledger) -> None:
        self.settings = settings
        self._store = store
        self._spending = Spending(ledger)
        self._models: dict[Endpoint, ChatModel] = {}
        self._asking: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()
        self.unusable: dict[str, str] = {}
        """By request hash, why a named model's reply was of no use."""

    @property
    def usage(self) -> Usage:
        """Of this object; the ledger has the whole run's."""
        return self._spending.usage

    def chat(self, request: ChatRequest) -> Reply:
        """A reply that stays unusable has a `failure`. A spent budget, or an endpoint that can't go on, raises."""
        endpoint = self.settings.endpoint(request.role)
        if request.temperature is None:
            request = replace(request, temperature=self.settings.role(request.role).temperature)
        if not endpoint.is_own_model:
            request = replace(request, grammar=None)
        identity = self._identity(request, endpoint)
        key = content_hash(identity, length=32)
        with self._lock:
            asking = self._asking.setdefault(key, threading.Lock())
        # Threads with the same request pay once, and all see the reply that a later run will see.
        with asking:
            if entry := self._store.get(key):
                self._spending.count_cached()
            else:
                entry = self._ask(request, endpoint, identity, key)
        if not endpoint.is_own_model and (cause := _why_unusable(entry, request)):
            self.unusable[key] = cause
        call = ModelCall(
            role=request.role,
            prompt=request.prompt,
            prompt_version=request.prompt_version,
            model=endpoint.model,
            request_hash=key,
            reply=entry["text"],
            input_tokens=entry["input_tokens"],
            output_tokens=entry["output_tokens"],
            cost_usd=cost_of(price_of(self.settings, endpoint), entry["input_tokens"], entry["output_tokens"]),
            seconds=entry["seconds"],
        )
        if entry["failure"] or not request.schema:
            return Reply(entry["text"], None, call, entry["failure"])
        parsed = parse_json(entry["text"], request.schema)
        return Reply(entry["text"], parsed, call, "malformed" if parsed is None else None)

    def chat_many(self, requests: Sequence[ChatRequest]) -> list[Reply]:
        """Concurrent, and in order."""
        workers = max(map(self.concurrency, {request.role for request in requests}), default=1)
        return concurrently(self.chat, requests, workers)

    def empty_replies(self) -> set[str]:
        """Their requests' hashes. These are most likely the server's fault, and would not recur once that is mended."""
        return {key for key, cause in dict(self.unusable).items() if cause == _EMPTY}

    def forget_empty_replies(self) -> None:
        """They are asked for again when they are next needed."""
        for key in self.empty_replies():
            self._store.put(key, {})

    def concurrency(self, role: Role) -> int:
        """The most requests that the role's endpoint gets at once: a size for a caller's own pool."""
        most = self.settings.orchestrator.gateway.max_concurrency
        endpoint = self.settings.endpoint(role)
        return self._model(endpoint).connection.concurrency if endpoint.is_own_model else most

    def check_reachable(self, roles: Sequence[Role] = ROLES) -> None:
        """Raises InputError if a named endpoint is down or refuses its key, or if a cap on cost lacks a price."""
        named = {endpoint for endpoint in map(self.settings.endpoint, roles) if not endpoint.is_embedded}
        for model in [self._model(endpoint) for endpoint in named]:
            model.connection.check_reachable()

    def _model(self, endpoint: Endpoint) -> ChatModel:
        with self._lock:
            if endpoint not in self._models:
                self._models[endpoint] = ChatModel(endpoint, self.settings, self._store, self._spending)
            return self._models[endpoint]

    def _identity(self, request: ChatRequest, endpoint: Endpoint) -> dict[str, Any]:
        """All that decides a reply. The address is left out: a model is the same on any port."""
        return {
            "model": endpoint.model,
            "messages": list(request.messages),
            "max_tokens": request.max_tokens,
            "temperature": float(request.temperature or 0),
            "stop": list(request.stop),
            "schema": _schema_of(request.schema) if request.schema else None,
            "grammar": request.grammar,
            "seed": self.settings.agents.seed,
            "attempt": request.attempt,
        }

    def _ask(self, request: ChatRequest, endpoint: Endpoint, identity: dict[str, Any], key: str) -> dict[str, Any]:
        self._store.check_writable()
        if text := request.only_reply:  # the model would spend seconds on writing just that
            completion, is_final = Completion(text, None), True
        else:
            if endpoint.is_embedded:  # before it is downloaded and loaded for nothing
                self._spending.stop_at_the_cap(self.settings.orchestrator.budget)
            completion, is_final = self._model(endpoint).complete(request, seed=int(key[:7], 16))
        entry = {
            "request": identity,
            "text": completion.text,
            "failure": completion.failure,
            "input_tokens": completion.input_tokens,
            "output_tokens": completion.output_tokens,
            "seconds": completion.seconds,
        }
        if is_final:
            self._store.put(key, entry)
        return entry


def _why_unusable(entry: dict[str, Any], request: ChatRequest) -> str | None:
    failure = entry["failure"]
    if failure in ("malformed", "cut"):
        # Most callers can use the whole lines of a text that was cut.
        return _EMPTY if not entry["text"] else "malformed" if request.schema else None
    return TOO_LONG if failure == "context_overflow" else failure


@lru_cache(maxsize=256)
def _schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    return shape.model_json_schema()

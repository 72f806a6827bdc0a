"""One endpoint, with the retries that carry a request through its passing faults."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from qacgen_resources.errors import QacgenError
from qacgen_resources.llm.completion import was_broken_off
from qacgen_resources.llm.embedded.server import SLOTS
from qacgen_resources.llm.faults import TRANSIENT, EndpointDown, EndpointMisconfigured, Fault
from qacgen_resources.llm.pacing import shared_pace
from qacgen_resources.llm.transport import Route, Transport
from qacgen_resources.settings.agents import Endpoint
from qacgen_resources.settings.orchestrator import GatewaySettings

Outcome = dict[str, Any] | Fault
Send = Callable[[dict[str, Any]], Outcome]
Meter = Callable[[Send, dict[str, Any]], Outcome]
"""Wraps each try, so that it can be counted and paid for."""

# On a busy CPU the embedded model may write one token a second, behind other processes' requests.
_OWN_MODEL_TIMEOUT_SECONDS = 1200.0
_MOST_ERRORS, _MOST_OWN_MODEL_ERRORS = 8, 3
_TRIVIAL_TOKENS = 16
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 10.0
_PROBE_SECONDS = 8.0
_KEPT = "Finished work is kept: run again"


class Connection:
    def __init__(self, endpoint: Endpoint, settings: GatewaySettings, profile: str = "thorough") -> None:
        self.endpoint = endpoint
        self.concurrency, timeout = settings.max_concurrency, settings.request_timeout_seconds
        self._most_errors = _MOST_OWN_MODEL_ERRORS if endpoint.is_own_model else _MOST_ERRORS
        if endpoint.is_own_model:
            self.concurrency, timeout = min(self.concurrency, SLOTS), max(timeout, _OWN_MODEL_TIMEOUT_SECONDS)
        self._transport = Transport(endpoint, profile)
        self._patience = settings.give_up_after_seconds
        self._pace = shared_pace((self.name, endpoint), self.concurrency, timeout, self._patience)

    @property
    def name(self) -> str:
        return self._transport.name

    def request(self, route: Route, body: dict[str, Any], prompt: str = "", meter: Meter | None = None) -> Outcome:
        """The reply, or a fault of this request alone. A fault of the endpoint raises, now and in later requests."""
        self._transport.open(body)  # loading the embedded model is not silence

        def send(sent: dict[str, Any]) -> Outcome:
            name = prompt if sent is body else "gateway/probe"
            outcome = self._transport.send(route, sent, self._pace.request_timeout(), name)
            if isinstance(outcome, dict) and not outcome.get("choices" if route == "chat" else "data"):
                return Fault("lost", "the reply was empty")
            if isinstance(outcome, dict) and was_broken_off(outcome):
                return Fault("lost", "the reply was broken off")
            return outcome

        metered = partial(meter, send) if meter else send
        # The slot is held through the pauses, so a rate limit holds the other requests back too.
        with self._pace.slot():
            tries, errors, endpoint_worked = 0, 0, False
            while True:
                sent_at = time.monotonic()
                outcome = metered(body)
                if not isinstance(outcome, Fault) or outcome.kind not in TRANSIENT:
                    self._pace.answered()
                    self._stop_if_fatal(outcome, route)
                    return outcome
                if outcome.kind in ("rate_limited", "stalled"):
                    self._pace.slow_down(sent_at)
                tries += 1
                errors += outcome.kind not in ("rate_limited", "unreachable")
                is_suspect = errors >= self._most_errors and outcome.kind in ("server_error", "lost")
                if is_suspect and isinstance(metered(_trivial(body)), dict):
                    self._pace.answered()
                    # The endpoint works. Unless it has only just come back, it is this request that breaks it.
                    if endpoint_worked:
                        return outcome
                    endpoint_worked = True
                    continue
                self._wait(outcome, tries)

    def check_reachable(self) -> None:
        """Asks for the list of models, which is free. Any answer but a refusal of the key will do."""
        for _ in range(2):
            outcome = self._transport.send("models", {}, _PROBE_SECONDS)
            if not isinstance(outcome, Fault):
                return
            # A key that may chat need not be allowed to list models.
            if outcome.detail.startswith("HTTP 401") and "scope" not in outcome.detail:
                self._stop_if_fatal(outcome, "models")
            if outcome.kind not in ("unreachable", "stalled"):
                return
            cause = outcome.detail
        raise EndpointMisconfigured(f"Cannot reach {self.name} ({cause}). Start the server, or correct --base-url.")

    def _wait(self, fault: Fault, tries: int) -> None:
        left = self._pace.patience_left()
        if (fault.retry_after or 0) > self._patience:
            raise self._pace.stop(
                EndpointDown(f"{self.name} limits the rate, and asks to wait {fault.retry_after:.0f} s. {_KEPT} then.")
            )
        if left <= 0:
            raise self._pace.stop(
                EndpointDown(
                    f"{self.name} gave no reply for {self._pace.silence():.0f} s ({fault.detail[:200]}). "
                    f"{_KEPT} when it is back."
                )
            )
        backoff = min(_FIRST_PAUSE_SECONDS * 2 ** min(tries, 10), _LONGEST_PAUSE_SECONDS) * random.uniform(0.5, 1)
        self._pace.pause(min(max(backoff, fault.retry_after or 0), left))

    def _stop_if_fatal(self, outcome: Outcome, route: Route) -> None:
        if not isinstance(outcome, Fault):
            return
        variable = self.endpoint.api_key_env
        error: QacgenError
        if outcome.kind == "bad_key":
            # The server's words are left out, since providers quote a part of the key.
            cause = f"refused the key in {variable}" if self._transport.has_key else "needs a key"
            error = EndpointMisconfigured(
                f"{self.name} {cause} ({outcome.detail[:8]}). Set {variable} to a key for `{self.endpoint.model}`."
            )
        elif outcome.kind == "empty_account":
            error = EndpointDown(f"{self.name}: the account has no credit or quota left. {_KEPT} after adding some.")
        elif outcome.kind == "not_found":
            is_embedder = route == "embeddings"
            options = "the model in `models.embedder`, and its base_url" if is_embedder else "--model, and --base-url"
            error = EndpointMisconfigured(
                f"{self.name} does not serve `{self.endpoint.model}` ({outcome.detail[:200]}). "
                f"Check {options}, which usually ends in /v1."
            )
        else:
            return
        raise self._pace.stop(error)


def _trivial(body: dict[str, Any]) -> dict[str, Any]:
    """A request like `body` that no working server fails on."""
    if "messages" not in body:
        return body | {"input": ["OK"]}
    limits: dict[str, int] = {name: _TRIVIAL_TOKENS for name in ("max_tokens", "max_completion_tokens") if name in body}
    return {"model": body["model"], "messages": [{"role": "user", "content": "Say OK."}], **limits}

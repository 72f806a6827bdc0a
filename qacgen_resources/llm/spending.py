"""Pays for each try: its worst cost is reserved before it is sent, and what was not used is given back."""

import json
import threading
from typing import Any

from qacgen_resources.errors import BudgetExceeded
from qacgen_resources.llm.completion import read_completion
from qacgen_resources.llm.connection import Outcome, Send
from qacgen_resources.llm.faults import Fault
from qacgen_resources.llm.ledger import Balance, Ledger
from qacgen_resources.llm.request import ChatRequest
from qacgen_resources.llm.usage import Usage, cost_of
from qacgen_resources.settings.orchestrator import BudgetSettings, Price

_TEMPLATE_TOKENS = 100


class Spending:
    # Shared, since the gateways of one process may draw on one ledger.
    _paid_in_flight = 0
    _settled = threading.Condition()

    def __init__(self, ledger: Ledger) -> None:
        self.usage = Usage()
        self._ledger = ledger
        self._overrun_usd = 0.0

    def count_cached(self) -> None:
        self._settle(Usage(cached_calls=1), 0.0)

    def stop_at_the_cap(self, budget: BudgetSettings) -> None:
        """Raises BudgetExceeded if no call is left."""
        if budget.max_calls is not None:
            Balance(self._ledger.total()).reserved(0.0, budget)

    def pay_for(self, request: ChatRequest, body: dict[str, Any], price: Price | None, send: Send) -> Outcome:
        # No tokenizer makes more than one token of a byte.
        most_input = len(json.dumps(body, ensure_ascii=False).encode(errors="replace")) + _TEMPLATE_TOKENS
        bound = cost_of(price, most_input, body.get("max_tokens") or body["max_completion_tokens"]) or 0.0
        held = self._reserve(bound)
        used, released = Usage(), 0.0
        try:
            outcome = send(body)
            if isinstance(outcome, Fault):
                used = Usage(calls=-1 if outcome.kind == "unreachable" else 0)
                released = 0.0 if outcome.may_be_billed else held
            else:
                reply = read_completion(outcome, request)
                cost = cost_of(price, reply.input_tokens, reply.output_tokens)
                used = Usage(0, 0, reply.input_tokens, reply.output_tokens, cost)
                released = held if reply.tokens_reported else min(cost or 0.0, held)
                # A server that ignores the limit, or adds a prompt of its own, will do so again.
                self._overrun_usd = max(self._overrun_usd, (cost or 0.0) - bound)
            return outcome
        finally:
            self._settle(used, released, was_paid=held > 0)

    def _reserve(self, bound_usd: float) -> float:
        with self._settled:
            while True:
                worst_usd = bound_usd + self._overrun_usd if bound_usd else 0.0
                try:
                    self._ledger.reserve(worst_usd)
                    break
                except BudgetExceeded:
                    # Requests in flight hold far more than they will use, so there may be room once one ends.
                    if not Spending._paid_in_flight:
                        raise
                    self._settled.wait()
            Spending._paid_in_flight += worst_usd > 0
            self.usage += Usage(calls=1)
            return worst_usd

    def _settle(self, used: Usage, released_usd: float, *, was_paid: bool = False) -> None:
        with self._settled:
            Spending._paid_in_flight -= was_paid
            self.usage += used
            self._settled.notify_all()
            self._ledger.settle(used, released_usd)

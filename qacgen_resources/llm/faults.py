"""What can go wrong with one HTTP request, sorted by what to do about it."""

import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Literal

from qacgen_resources.errors import InputError, QacgenError

FaultKind = Literal[
    "unreachable", "lost", "stalled", "rate_limited", "server_error",  # worth another try
    "bad_key", "empty_account", "not_found",  # these stop the run
    "context_overflow", "refused", "rejected",  # the request itself is at fault
]  # fmt: skip
TRANSIENT: frozenset[FaultKind] = frozenset({"unreachable", "lost", "stalled", "rate_limited", "server_error"})

# "You exceeded your current quota" is not here: Gemini says it of a limit per minute.
_EMPTY_ACCOUNT = re.compile(r"insufficient[_ ](quota|balance|credits|funds)|billing_hard_limit|credit balance", re.I)
_BAD_KEY = re.compile(r"(invalid|incorrect)[_ ]api[_ ]key|api[_ ]key[_ ](not valid|invalid|expired)", re.I)
_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)|(prompt|input) is too long|too many (input )?tokens|request too large"
    r"|exceeds the maximum number of tokens|maximum (model|prompt) length|is too large to process",
    re.I,
)
_FILTERED = re.compile(r"content[_ ](filter|policy|management)|invalid_prompt|flagged", re.I)
_FORMAT = re.compile(r"response_format|json_schema", re.I)

# OpenAI and Groq answer 400 where others return the spoilt reply.
_RAN_OUT = re.compile(r"output limit was reached|max completion tokens reached", re.I)
_INVALID_JSON = re.compile(r"json_validate_failed")


class EndpointDown(QacgenError):
    """An endpoint gives no replies, or its account is empty. Further requests to it are pointless."""


class EndpointMisconfigured(InputError):
    """An endpoint's address, key or model is wrong. Further requests to it are pointless."""


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    detail: str
    """Free of keys."""
    retry_after: float | None = None
    status: int | None = None

    @property
    def is_from_a_full_window(self) -> bool:
        """llama.cpp answers 500 when other requests have filled the window that they share, which passes."""
        return self.kind == "context_overflow" and self.status is not None and self.status >= 500

    @property
    def may_be_billed(self) -> bool:
        return self.kind in ("lost", "stalled") or self.spoilt_reply is not None

    @property
    def spoilt_reply(self) -> Literal["cut", "malformed"] | None:
        """If the request was sound, and it is the model's reply that was rejected."""
        if self.kind != "rejected":
            return None
        return "cut" if _RAN_OUT.search(self.detail) else "malformed" if _INVALID_JSON.search(self.detail) else None


def fault_of_status(status: int, detail: str, headers: Mapping[str, str]) -> Fault:
    return Fault(_kind(status, detail), f"HTTP {status}: {detail}".removesuffix(": "), _retry_after(headers), status)


def describe_error(body: object) -> str:
    """The parts of an error's body that state its cause, without the echo of the request that some servers add."""
    if isinstance(body, list):
        return "; ".join(describe_error(part) for part in body)
    if isinstance(body, Mapping):
        keys = ("error", "message", "detail", "msg", "loc", "param", "code", "type")
        parts = [*(body.get(key) for key in keys), _error_behind_a_router(body)]
        return " ".join(dict.fromkeys(describe_error(part) for part in parts if part))
    return " ".join(str(body or "").split())


def _error_behind_a_router(error: Mapping[str, object]) -> object:
    """OpenRouter says only "Provider returned error". Other than a 400, the fault is not the user's to mend."""
    metadata = error.get("metadata")
    raw = metadata.get("raw") if isinstance(metadata, Mapping) and error.get("code") == 400 else None
    try:
        return json.loads(raw) if isinstance(raw, str) else raw
    except (ValueError, RecursionError):
        return raw


def _kind(status: int, detail: str) -> FaultKind:
    if status == 402 or _EMPTY_ACCOUNT.search(detail):
        return "empty_account"
    if status == 429:
        return "context_overflow" if "request too large" in detail.lower() else "rate_limited"
    if status in (400, 403) and _FILTERED.search(detail):
        return "refused"
    if status in (401, 403) or _BAD_KEY.search(detail):
        return "bad_key"
    if status == 413 or _OVERFLOW.search(detail):
        return "context_overflow"
    if _FORMAT.search(detail):  # some local servers answer 500 to a format that they don't know
        return "rejected"
    if status in (404, 405):
        return "not_found"
    return "server_error" if status >= 500 or status in (408, 409, 425) else "rejected"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        value = headers.get(name, "")
        try:
            seconds = float(value) * unit
        except ValueError:
            try:
                seconds = parsedate_to_datetime(value).timestamp() - time.time()
            except ValueError:
                continue
        if math.isfinite(seconds):
            return max(seconds, 0.0)
    return None

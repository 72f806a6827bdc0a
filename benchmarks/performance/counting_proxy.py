"""Stands between a tool and the model, so that all tools' calls and tokens are counted in one way."""

import json
import time
from pathlib import Path
from typing import Any

import httpx

from tests.support.scripted_server import Http, Request, ScriptedServer, error


class CountingProxy(ScriptedServer):
    """The counts are the model server's own. Each exchange is also appended to `transcript`."""

    def __init__(self, base_url: str, transcript: Path) -> None:
        self._client = httpx.Client(base_url=base_url, timeout=None, trust_env=False)
        self._transcript = transcript
        self._calls: list[dict[str, Any]] = []
        super().__init__(self._forward)

    def totals(self) -> dict[str, Any]:
        calls = list(self._calls)
        cached = [call["cached_tokens"] for call in calls if call["prompt_tokens"]]
        totals = {name: sum(call[name] for call in calls) for name in ("prompt_tokens", "output_tokens", "seconds")}
        return {"calls": len(calls), **totals, "cached_tokens": None if None in cached else sum(cached)}

    def _forward(self, request: Request) -> Http:
        started = time.monotonic()
        try:
            response = self._client.post("chat/completions", json=request.body, headers=_own_headers(request))
        except httpx.TransportError as failure:
            return error(502, repr(failure))
        reply = response.json() if response.is_success else {"error": response.text}
        usage = reply.get("usage") or {}
        call = {
            "prompt_tokens": usage.get("prompt_tokens", 0),
            "cached_tokens": (usage.get("prompt_tokens_details") or {}).get(
                "cached_tokens", (reply.get("timings") or {}).get("cache_n")
            ),
            "output_tokens": usage.get("completion_tokens", 0),
            "seconds": time.monotonic() - started,
        }
        self._calls.append(call)
        with self._transcript.open("a") as transcript:
            print(json.dumps({**call, "request": request.body, "reply": reply}), file=transcript)
        return Http(response.status_code, response.content)


def _own_headers(request: Request) -> dict[str, str]:
    return {name: value for name, value in request.headers.items() if name.startswith("x-")}

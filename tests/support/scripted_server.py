"""An OpenAI-compatible server on loopback whose replies, delays and faults a test decides.

with ScriptedServer(lambda request: "Paris") as server:
    settings = load_settings(home, agents=server.agents)
"""

import hashlib
import json
import random
import re
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FAULTS = ("rate_limit", "server_error", "stall", "drop", "cut_body", "cut", "malformed", "refusal", "thinking")


@dataclass
class Request:
    path: str
    headers: dict  # with lower-case names
    body: dict
    fault: str | None = None

    @property
    def prompt(self):
        """The prompt's name, such as "negatives/misconceptions"."""
        return self.headers.get("x-qacgen-prompt", "")

    @property
    def last_message(self):
        return self.body["messages"][-1]["content"]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


@dataclass
class Http:
    """A response exactly as given: JSON, or bytes."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


def error(status, message, headers=None, **fields):
    return Http(status, {"error": {"message": message, **fields}}, headers or {})


def completion(content, *, finish_reason="stop", usage=(10, 5), **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return Http(200, {"id": "scripted", "object": "chat.completion", "choices": [choice], "usage": counts})


def bag_of_words(text, dimensions=64):
    """A vector that is close to those of texts with the same words."""
    vector = [0.01] * dimensions
    for word in re.findall(r"\w+", text.lower()):
        vector[int(hashlib.sha256(word.encode()).hexdigest(), 16) % dimensions] += 1
    return vector


class ScriptedServer:
    """`responder(request)` returns a reply's text, a dict (sent as JSON text), an `Http`, or None to drop the line.

    `embed(text)` returns a vector; more than `max_batch` texts get a 400. Requests beyond `max_concurrent` get a 429.
    A share `fault_rate` of requests meets one of `faults`, chosen by `seed`, the request and the number of its try,
    so the order of threads changes nothing. Options are attributes, and may be changed while the server runs.
    """

    def __init__(self, responder=None, *, embed=bag_of_words, max_batch=2048, latency=0.0, max_concurrent=None,
                 fault_rate=0.0, faults=FAULTS, seed=0, stall_seconds=2.0, api_key=None):  # fmt: skip
        self.responder = responder or (lambda request: "ok")
        self.embed, self.max_batch = embed, max_batch
        self.latency, self.max_concurrent, self.api_key = latency, max_concurrent, api_key
        self.fault_rate, self.faults, self.seed, self.stall_seconds = fault_rate, faults, seed, stall_seconds
        self.requests = []  # of chat, failed ones included
        self.embedding_requests = []
        self.peak_concurrency = 0
        self._running = 0
        self._tries = Counter()
        self._errors = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self.base_url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def agents(self):
        """Overrides for `load_settings` that send all chat here."""
        return {"models": {"chat": {"model": "scripted", "base_url": self.base_url}}}

    def close(self):
        """From now on, connections are refused. Raises what a responder raised."""
        if not self._closed.is_set():
            self._closed.set()
            self._http.shutdown()
            self._http.server_close()
        if self._errors:
            raise self._errors.pop(0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def handle(self, request):
        is_chat = request.path.endswith("/chat/completions")
        is_embedding = request.path.endswith("/embeddings")
        with self._lock:
            if is_chat or is_embedding:
                (self.requests if is_chat else self.embedding_requests).append(request)
            if self.api_key and request.headers.get("authorization") != f"Bearer {self.api_key}":
                return error(401, f"Incorrect API key: {request.headers.get('authorization')}", code="invalid_api_key")
            if not (is_chat or is_embedding):
                listing = Http(200, {"object": "list", "data": [{"id": "scripted", "object": "model"}]})
                return listing if request.path.endswith("/models") else error(404, "Not found")
            if self.max_concurrent and self._running >= self.max_concurrent:
                request.fault = "rate_limit"
                return error(429, "Too many requests", code="rate_limit_exceeded")
            self._running += 1
            self.peak_concurrency = max(self.peak_concurrency, self._running)
            request.fault = self._draw_fault(request)
        try:
            time.sleep(self.latency)
            return self._respond(request, is_chat)
        except Exception as failure:
            self._errors.append(failure)
            return error(400, f"The responder raised {failure!r}")
        finally:
            with self._lock:
                self._running -= 1

    def _draw_fault(self, request):
        if not self.fault_rate:
            return None
        identity = json.dumps(request.body.get("messages") or request.body.get("input"))
        self._tries[identity] += 1
        dice = random.Random(f"{self.seed} {self._tries[identity]} {identity}")
        return dice.choice(self.faults) if dice.random() < self.fault_rate else None

    def _respond(self, request, is_chat):
        if request.fault == "stall":
            self._closed.wait(self.stall_seconds)
        if request.fault in ("stall", "drop"):
            return None
        if request.fault == "rate_limit":
            return error(429, "Rate limit reached", {"retry-after-ms": "20"}, code="rate_limit_exceeded")
        if request.fault == "server_error":
            return Http(502, b"<html>Bad gateway</html>")
        if request.fault == "cut_body":
            return Http(200, b'{"choices": [{"message": {"conte')
        return self._chat(request) if is_chat else self._embeddings(request)

    def _chat(self, request):
        answer = self.responder(request)
        if answer is None or isinstance(answer, Http):
            return answer
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        usage = (len(request.text) // 4 + 1, len(text) // 4 + 1)
        if request.fault == "cut":
            return completion(text[: len(text) // 2], finish_reason="length", usage=usage)
        if request.fault == "malformed":  # broken plain text can't be told from good, so there it is empty
            return completion(text[:-1] + ",," if text.startswith("{") else "", usage=usage)
        if request.fault == "refusal":
            return completion(None, refusal="I can't help with that.", usage=usage)
        if request.fault == "thinking":
            text = '<think>Perhaps {"answer": "no"}?</think>\n\n' + text
        return completion(text, usage=usage)

    def _embeddings(self, request):
        texts = request.body["input"]
        texts = [texts] if isinstance(texts, str) else texts
        if len(texts) > self.max_batch or not all(texts):
            return error(400, f"input must hold at most {self.max_batch} texts, none of them empty", param="input")
        rows = [
            {"object": "embedding", "index": i, "embedding": list(self.embed(text))} for i, text in enumerate(texts)
        ]
        tokens = sum(len(text) // 4 + 1 for text in texts)
        return Http(200, {"object": "list", "data": rows, "usage": {"prompt_tokens": tokens, "total_tokens": tokens}})


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers.get("content-length", 0))
        content = self.rfile.read(length)
        if len(content) < length:  # the client was killed
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.script.handle(Request(self.path, headers, json.loads(content or "{}")))
        if response is None:
            return
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        with suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in {
                "content-type": "application/json",
                "content-length": len(body),
                **response.headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *_):
        pass

"""Single HTTP requests through the `openai` client. Keys enter here and go no further."""

import json
import os
import re
import threading
import time
from contextlib import nullcontext
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

from qacgen_resources.llm.address import OPENAI_URL, address_of, public_address
from qacgen_resources.llm.embedded import server
from qacgen_resources.llm.faults import EndpointMisconfigured, Fault, describe_error, fault_of_status
from qacgen_resources.llm.proxies import client_for
from qacgen_resources.settings.agents import Endpoint

if TYPE_CHECKING:
    from openai import OpenAI

Route = Literal["chat", "embeddings", "models"]
_CONNECT_SECONDS = 10.0
_MAX_REPLY_BYTES = 256 * 2**20
# The client insists on a key, and given none it would read OPENAI_API_KEY.
_NO_KEY = "no-key"
# Local servers are given stand-ins such as "ollama", which are ordinary words in a reply.
_SHORTEST_REAL_KEY = 16
_LIKE_A_KEY = re.compile(r"(?=.*\d)(?=.*[a-z])\w*[^\W_]{20}")  # such as gsk_…, which is a valid name too


class Transport:
    def __init__(self, endpoint: Endpoint, profile: str) -> None:
        """Checks the address and the key, but opens nothing. The profile sets the embedded model's window."""
        self._endpoint = endpoint
        self._profile = profile
        self._key = "" if endpoint.is_own_model else _read_key(endpoint.api_key_env)
        self._url: str | None = None
        self._query = ""
        self._secrets = [self._key]
        self.name = "the embedded model"
        """The endpoint as messages call it."""
        if not endpoint.is_embedded:
            self._url, self._query = address_of(endpoint)
            if not (name := public_address(self._url)):
                raise EndpointMisconfigured(
                    "--base-url (`base_url`) is not a web address. Write it like http://localhost:11434/v1."
                )
            self.name = name
            self._secrets.append(unquote(urlsplit(self._url).password or ""))
        if self._url == OPENAI_URL and not self._key:
            raise EndpointMisconfigured(
                f"The model `{endpoint.model}` needs a key in {endpoint.api_key_env}. "
                "Set it, or name your own server with --base-url."
            )
        self._clients: dict[str, OpenAI] = {}
        self._opening = threading.Lock()

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    def open(self, body: dict[str, Any]) -> "OpenAI":
        """Starts the embedded model, if that is the endpoint, with room for this request."""
        import httpx  # noqa: F401  # openai uses it once it is in sys.modules, though another thread may still be loading it
        import openai

        url = self._url or server.embedded_base_url(self._endpoint.model, server.window_for(body, self._profile))
        with self._opening:
            if url not in self._clients:
                self._clients[url] = openai.OpenAI(
                    base_url=url, api_key=self._key or _NO_KEY, max_retries=0, http_client=_http_client(url)
                )
            return self._clients[url]

    def send(self, route: Route, body: dict[str, Any], timeout: float, prompt: str = "") -> dict[str, Any] | Fault:
        """Faults are returned, not raised: the client's exceptions may quote the key, and would reach a traceback."""
        with nullcontext() if self._url else server.in_use:
            return self._exchange(route, body, timeout, prompt)

    def _exchange(self, route: Route, body: dict[str, Any], timeout: float, prompt: str) -> dict[str, Any] | Fault:
        import openai

        client = self.open(body)
        options: dict[str, Any] = {
            "timeout": openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            "extra_headers": {"X-Qacgen-Prompt": prompt} if prompt else {},
            "extra_query": dict(parse_qsl(self._query)),
        }
        manager: Any
        if route == "chat":
            manager = client.chat.completions.with_streaming_response.create(**body, **options)
        elif route == "embeddings":
            manager = client.embeddings.with_streaming_response.create(**body, **options)
        else:
            manager = client.models.with_streaming_response.list(**options)
        deadline = time.monotonic() + timeout
        try:
            with manager as response:
                return self._read(response, deadline)
        except openai.APIStatusError as error:
            return fault_of_status(error.status_code, self._redact(describe_error(error.body)), error.response.headers)
        except Exception as error:
            # While a body is read, the errors are those of whichever HTTP library this release of the client uses.
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) and error.__cause__ else error
            if not isinstance(error, openai.APIConnectionError) and not type(error).__module__.startswith("http"):
                raise
            if type(cause).__name__.startswith(("Connect", "Proxy")):
                return Fault("unreachable", self._redact(str(cause)) or "no connection")
            if "Timeout" in type(cause).__name__:
                return Fault("stalled", f"no reply in {timeout:.0f} s")
            return Fault("lost", "the connection was dropped")

    def _read(self, response: Any, deadline: float) -> dict[str, Any] | Fault:
        # Read in pieces, since a server that trickles white space to keep the line open never trips a read timeout.
        content = bytearray()
        for piece in response.iter_bytes():
            content += piece
            if time.monotonic() > deadline or len(content) > _MAX_REPLY_BYTES:
                return Fault("stalled", "the reply did not end")
        text = content.decode("utf-8-sig", errors="replace")
        try:
            document = json.loads(self._without_real_keys(text))
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict):
            return Fault("lost", "the reply was not the API's JSON")
        if error := document.get("error"):  # routers pass a provider's error on with status 200
            code = error.get("code") if isinstance(error, dict) else None
            status = code if isinstance(code, int) and code >= 400 else 500
            return fault_of_status(status, self._redact(describe_error(error)), {})
        return document

    def _redact(self, text: str) -> str:
        """For errors, which are sorted by their words: the stand-in "x" must not be taken out of "context"."""
        text = self._without_real_keys(text)
        for secret in filter(None, self._secrets):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "[key]", text)
        return text

    def _without_real_keys(self, text: str) -> str:
        for secret in self._secrets:
            if len(secret) >= _SHORTEST_REAL_KEY:
                text = text.replace(secret, "[key]")
        return text


@lru_cache(maxsize=8)
def _http_client(url: str) -> Any:
    """One for all steps, which so share open connections, and load the certificates once."""
    import openai

    return client_for(url, openai.DefaultHttpxClient)


def _read_key(variable: str) -> str:
    if not variable.isidentifier() or (_LIKE_A_KEY.fullmatch(variable) and variable not in os.environ):
        raise EndpointMisconfigured("`api_key_env` takes the name of an environment variable, not the key itself.")
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise EndpointMisconfigured(f"{variable} holds characters that no key has. Copy the key again.")
    return key

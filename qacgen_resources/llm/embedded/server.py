"""Starts llama.cpp's OpenAI-compatible server on loopback."""

import atexit
import re
import threading
from typing import Any

from qacgen_resources.errors import QacgenError
from qacgen_resources.llm.embedded.weights import gguf_path
from qacgen_resources.settings.agents import EMBEDDED

# Each further slot would have to read every prompt's examples again, which costs more than batching saves on a CPU.
SLOTS = 1
# The whole window is in memory from the start, at 0.2 MB a token.
_WINDOWS = {"lean": (1024, 2048, 4096), "thorough": (4096,)}
_BYTES_PER_TOKEN = 3  # on the safe side for prose
_A_TOKEN_A_CHARACTER = re.compile(r" ?\d|[^\w\s]")  # figures and signs, of which tables are made
MIN_P = 0.3  # a small model's unlikely tokens are where it drifts from the text
PROMPT_CACHE_MIB = 320  # holds the examples of the usual prompts, so that switching between them is free
# Replies copy much of their prompt, so what followed their last two tokens there is a free guess at the next three.
TOKENS_LOOKED_UP, TOKENS_GUESSED = 2, 3

in_use = threading.RLock()
"""Held for a request, so that its server is not replaced under it, and two models never share the cores."""
_servers: dict[str, Any] = {}
_windows_and_addresses: dict[str, tuple[int, str]] = {}
atexit.register(_servers.clear)  # stops their threads while the interpreter is still whole


def window_for(body: dict[str, Any], profile: str) -> int:
    """The narrowest of the profile's windows that is likely to hold the request, or else its widest."""
    text = "".join(message["content"] for message in body.get("messages", ()))
    prose = _A_TOKEN_A_CHARACTER.sub("", text)
    tokens = len(text) - len(prose) + len(prose.encode(errors="replace")) / _BYTES_PER_TOKEN + body.get("max_tokens", 0)
    return next((size for size in _WINDOWS[profile] if tokens <= size), _WINDOWS[profile][-1])


def embedded_base_url(model: str, context_tokens: int, *, port: int = 0) -> str:
    """The address of a server in this process with at least that window, started if need be. Port 0 is any free one."""
    # Without the lock, callers go on to queue by their turn, and not by their arrival here.
    window, address = _windows_and_addresses.get(model, (0, ""))
    if window >= context_tokens:
        return address
    with in_use:
        if _windows_and_addresses.get(model, (0, ""))[0] < context_tokens:
            _windows_and_addresses.pop(model, None)
            _servers.pop(model, None)  # first, so that the weights are never in memory twice
            _servers[model] = _start(model, port, context_tokens)
            _windows_and_addresses[model] = context_tokens, f"{_servers[model].listening_address}/v1"
        return _windows_and_addresses[model][1]


def _start(model: str, port: int, context_tokens: int) -> Any:
    import xllamacpp

    from qacgen_resources.model_store import thread_count

    params = xllamacpp.CommonParams()
    params.model.path = str(gguf_path(model))
    params.model_alias = {EMBEDDED}
    params.hostnames = ["127.0.0.1"]
    params.port = port
    params.cors_origins = "localhost"
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 0
    params.warmup = False
    # The weights are rearranged for the processor at load, so a mapped file would be in memory twice.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    params.fit_params = False
    params.n_ctx = context_tokens
    params.n_parallel = SLOTS
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.sampling.min_p = MIN_P
    params.speculative.types = [xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
    params.speculative.ngram_simple.size_n = TOKENS_LOOKED_UP
    params.speculative.ngram_simple.size_m = TOKENS_GUESSED
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = thread_count()
    try:
        return xllamacpp.Server(params)
    except RuntimeError as error:
        raise QacgenError(f"{params.model.path}: llama.cpp could not start this model ({error}).") from error

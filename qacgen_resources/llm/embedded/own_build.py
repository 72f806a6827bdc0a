"""Hands the writer to the user's own llama-server, which may be built for their processor or GPU."""

import os
import shutil
from typing import NoReturn

from qacgen_resources.errors import InputError
from qacgen_resources.llm.embedded.server import MIN_P, PROMPT_CACHE_MIB, SLOTS, TOKENS_GUESSED, TOKENS_LOOKED_UP
from qacgen_resources.llm.embedded.weights import gguf_path
from qacgen_resources.model_store import thread_count
from qacgen_resources.settings.agents import EMBEDDED


def command_for(program: str, model: str, context_tokens: int, port: int) -> list[str]:
    """With the settings of the built-in server, on which the prompts were tuned."""
    if not (path := shutil.which(program)):
        raise InputError(f"{program}: no such program. Give the path of llama.cpp's llama-server.")
    options = {
        "model": gguf_path(model),
        "alias": EMBEDDED,
        "host": "127.0.0.1",
        "port": port,
        "ctx-size": context_tokens,
        "parallel": SLOTS,
        "threads": thread_count(),
        "cache-ram": PROMPT_CACHE_MIB,
        "min-p": MIN_P,
        "spec-type": "ngram-simple",
        "spec-ngram-simple-size-n": TOKENS_LOOKED_UP,
        "spec-ngram-simple-size-m": TOKENS_GUESSED,
    }
    words = (word for name, value in options.items() for word in (f"--{name}", str(value)))
    return [path, *words, "--no-ui", "--no-slots"]


def become(command: list[str]) -> NoReturn:
    """Replaces this process, so that no server outlives it."""
    try:
        # As a variable, since older builds would refuse the flag.
        os.execve(command[0], command, {**os.environ, "LLAMA_ARG_CORS_ORIGINS": "localhost"})
    except OSError as error:
        raise InputError(f"{command[0]}: cannot be run ({error.strerror}). Give a build for this machine.") from error

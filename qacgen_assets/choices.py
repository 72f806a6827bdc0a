"""Settings given for one book, such as `--model`. The book remembers them, so that later runs continue its work."""

import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import BookRequest, Choice
from qacgen_resources.llm.address import public_address
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED
from qacgen_resources.settings.loading import ROLES

MODEL = "agents.models.chat.model"
BASE_URL = "agents.models.chat.base_url"
SETTING_OF = {
    "model": MODEL,
    "base_url": BASE_URL,
    "profile": "agents.profile",
    "parser": "orchestrator.reading.parser",
    "language": "orchestrator.reading.language",
    "ocr": "orchestrator.reading.ocr",
    "splitter": "orchestrator.chunking.splitter",
    "embedder": "agents.models.embedder.model",
    "wrong_answers": "agents.negatives.wrong_answers",
}


def with_values(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """The settings with these values, by dotted name."""
    tree = settings.model_dump()
    for name, value in values.items():
        *groups, key = name.split(".")
        reduce(dict.__getitem__, groups, tree)[key] = value
    try:
        return Settings.model_validate(tree)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][-1]} {fault['input']!r}: {fault['msg']}.") from error


def with_caps(settings: Settings, max_cost_usd: float | None, max_calls: int | None) -> Settings:
    """A cap that is None stays as configured."""
    caps = {"orchestrator.budget.max_cost_usd": max_cost_usd, "orchestrator.budget.max_calls": max_calls}
    return with_values(settings, {name: cap for name, cap in caps.items() if cap is not None})


def settings_for(configured: Settings, request: BookRequest) -> Settings:
    values = {name: choice.value for name, choice in _standing(configured, request).items()}
    chosen = with_values(configured, values)
    if not (MODEL in values and chosen.agents.models.chat.is_own_model):
        return chosen
    # qacgen's own server has no other model, and without an address a role's model would be sought at OpenAI.
    named = (role for role in ROLES if configured.role(role).model not in (None, EMBEDDED))
    addresses = {f"agents.models.{role}.base_url": configured.endpoint(role).base_url for role in named}
    return with_values(chosen, addresses)


def choose(configured: Settings, request: BookRequest, options: Mapping[str, Any]) -> BookRequest:
    """The request with these options, named as in SETTING_OF. An option that is None changes nothing."""
    values = {SETTING_OF[option]: value for option, value in options.items() if value is not None}
    if BASE_URL in values and not values[BASE_URL].strip():
        raise InputError("--base-url is empty. Give the server's address, or leave the option out.")
    if MODEL in values:
        values |= _endpoint(configured, request, values[MODEL], values.get(BASE_URL))
    if values.get(BASE_URL):
        _check_url(values[BASE_URL])
    with_values(configured, values)
    given = {name: Choice(value=value, configured=_value(configured, name)) for name, value in values.items()}
    return request.model_copy(update={"choices": _standing(configured, request) | given})


def with_judge(configured: Settings, request: BookRequest, options: Mapping[str, Any]) -> Settings:
    """For a command that only judges: another model or address overrules the critic's own, whose key stays behind."""
    settings = settings_for(configured, choose(configured, request, options))
    model, base_url = options["model"], options["base_url"]
    if not base_url and model in (None, configured.agents.models.critic.model):
        return settings
    overruled = ["base_url", "api_key_env", *(["model"] if model else [])]
    return with_values(settings, {f"agents.models.critic.{name}": None for name in overruled})


def _standing(configured: Settings, request: BookRequest) -> dict[str, Choice]:
    overruled = {name for name, choice in request.choices.items() if choice.configured != _value(configured, name)}
    # A model and its address go together: one kept without the other would send the book to the wrong server.
    if overruled & {MODEL, BASE_URL}:
        overruled |= {MODEL, BASE_URL}
    return {name: choice for name, choice in request.choices.items() if name not in overruled}


def _value(settings: Settings, name: str) -> Any:
    return reduce(getattr, name.split("."), settings)


def _endpoint(configured: Settings, request: BookRequest, model: str, base_url: str | None) -> dict[str, str | None]:
    if not model.strip():
        raise InputError("--model is empty. Name a model, a GGUF file, or `embedded`.")
    if base_url is None and model == EMBEDDED:
        return {BASE_URL: None}
    if base_url is None and model.lower().endswith(".gguf"):
        if not (file := Path(model).expanduser()).is_file():
            raise InputError(f"{model}: no such file. Name a GGUF file, or add --base-url if a server holds the model.")
        return {MODEL: str(file.resolve()), BASE_URL: None}
    remembered = settings_for(configured, request).agents.models.chat
    if base_url is None and model == remembered.model:
        base_url = remembered.base_url
    # The environment's address is remembered too, or a later run without it would turn to OpenAI.
    return {BASE_URL: base_url or configured.agents.models.chat.base_url or os.environ.get("OPENAI_BASE_URL") or None}


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise InputError(f"--base-url: not an address ({error}).") from error
    if "@" in parts.netloc or "key" in parts.query.lower():
        raise InputError("--base-url is kept in the home, so it must hold no key. Put the key in OPENAI_API_KEY.")
    if not public_address(url.strip()):
        raise InputError("--base-url: not an HTTP address. Give one such as http://localhost:11434/v1.")

"""The ways in which an endpoint departs from the API, and request bodies that suit them."""

import json
import re
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel

from qacgen_resources.llm.request import ChatRequest

Quirk = Literal[
    "max_completion_tokens", "no_temperature", "no_seed", "no_stop", "no_system_role",
    "no_json_schema", "no_json_object", "ignores_schema", "thinks",
]  # fmt: skip
THINKING_TOKENS = 4096
"""Added to the limit of a model that thinks, since thinking counts as output."""

_UNSUPPORTED = re.compile(r"support|unknown|unrecogni[sz]ed|not (allowed|permitted)|max_completion_tokens", re.I)
_FORMAT = re.compile(r"response[_ ]?(format|schema)|json[_ ](schema|object|mode)|structured output|grammar", re.I)
_SYSTEM_ROLE = re.compile(r"system\W+(role|message|prompt)|role\b.*\bsystem|developer instruction|must alternate", re.I)
_DROPPABLE: dict[str, Quirk] = {"temperature": "no_temperature", "seed": "no_seed", "stop": "no_stop"}


def chat_body(
    request: ChatRequest,
    *,
    model: str,
    seed: int,
    max_tokens: int,
    quirks: frozenset[Quirk],
    thinking: int = THINKING_TOKENS,
) -> dict[str, Any]:
    """`request` has its temperature filled in, and a grammar only if the endpoint takes one."""
    messages = [dict(message) for message in request.messages]
    body: dict[str, Any] = {"model": model, "temperature": request.temperature, "seed": seed}
    if request.stop and "thinks" not in quirks:  # a stop word would end the thinking
        body["stop"] = list(request.stop)
    for parameter, quirk in _DROPPABLE.items():
        if quirk in quirks:
            body.pop(parameter, None)
    # The older name goes first, since Ollama ignores the newer one without a word.
    limit = "max_completion_tokens" if "max_completion_tokens" in quirks else "max_tokens"
    body[limit] = max_tokens + (thinking if "thinks" in quirks else 0)
    if request.grammar:
        body["extra_body"] = {"grammar": request.grammar}
    elif request.schema:
        if "no_json_schema" not in quirks:
            body["response_format"] = {"type": "json_schema", "json_schema": _json_schema(request.schema)}
        elif "no_json_object" not in quirks:
            body["response_format"] = {"type": "json_object"}
        if quirks & {"no_json_schema", "ignores_schema"}:
            _spell_out(request.schema, messages)
    if "no_system_role" in quirks and len(messages) > 1 and messages[0]["role"] == "system":
        system = messages.pop(0)
        messages[0]["content"] = f"{system['content']}\n\n{messages[0]['content']}"
    return body | {"messages": messages}


def quirk_behind(rejection: str, body: dict[str, Any]) -> Quirk | None:
    """The quirk that explains why `body` was rejected. Each changes the body, so learning them comes to an end."""
    if "response_format" in body and _FORMAT.search(rejection):
        return "no_json_schema" if body["response_format"]["type"] == "json_schema" else "no_json_object"
    if "max_tokens" in body and "max_tokens" in rejection and _UNSUPPORTED.search(rejection):
        return "max_completion_tokens"
    for parameter, quirk in _DROPPABLE.items():
        if parameter in body and re.search(rf"\b{parameter}\b", rejection, re.I):
            return quirk
    if len(body["messages"]) > 1 and body["messages"][0]["role"] == "system" and _SYSTEM_ROLE.search(rejection):
        return "no_system_role"
    return None


@lru_cache(maxsize=256)
def _json_schema(shape: type[BaseModel]) -> dict[str, Any]:
    """Strict where the API allows it: every object has fixed fields, and all of them are required."""
    schema = shape.model_json_schema()
    objects = list(_objects(schema))
    strict = all("properties" in part and set(part["properties"]) == set(part.get("required", ())) for part in objects)
    for part in objects:
        if "properties" in part:
            part["additionalProperties"] = False
    return {"name": re.sub(r"[^\w-]", "_", shape.__name__, flags=re.A)[:64], "schema": schema, "strict": strict}


def _objects(node: object) -> list[dict[str, Any]]:
    children = list(node.values()) if isinstance(node, dict) else node if isinstance(node, list) else []
    own = [node] if isinstance(node, dict) and node.get("type") == "object" else []
    return own + [found for child in children for found in _objects(child)]


def _spell_out(shape: type[BaseModel], messages: list[dict[str, str]]) -> None:
    schema = json.dumps(shape.model_json_schema(), separators=(",", ":"), ensure_ascii=False)
    instruction = f"Reply with one JSON object and nothing else. It must be valid under this JSON Schema: {schema}"
    if messages[0]["role"] == "system":
        messages[0]["content"] += f"\n\n{instruction}"
    else:
        messages.insert(0, {"role": "system", "content": instruction})

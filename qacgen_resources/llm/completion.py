"""Reads a server's reply. What surrounds an answer is removed; the answer itself is never repaired."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import regex
from pydantic import BaseModel, ValidationError

from qacgen_resources.encodable import encodable
from qacgen_resources.llm.request import ChatRequest, Failure

_THINKING_STARTS = re.compile(r"\s*<(think|thinking|thought|reasoning)>")
_OBJECT_STARTS = re.compile(r'\{\s*["}]')
# Narrow on purpose: "I cannot answer from these passages" is an answer.
_REFUSAL = re.compile(
    r"((I['’]m |I am )?sorry|I apologi[sz]e)?[,.]? ?(but )?I(['’]m| am)? (can['’]?t|cannot|won['’]t|unable to) "
    r"(help|assist|comply|fulfil)[^.]*\.?",
    re.I,
)
_TOKEN_AT_LEAST = regex.compile(r"\w+|[^\w\s]+")  # `re` would cut a word at each vowel sign of an Indian script
_BROKEN_OFF = ("error", "insufficient_system_resource", "aborted")  # OpenRouter and Mistral; DeepSeek
_WINDOW_STEP = 512
_WINDOW_SLACK = 8
_CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Completion:
    text: str
    failure: Failure | None
    input_tokens: int = 0
    output_tokens: int = 0
    tokens_reported: bool = True
    """False if the server gave no counts, and they are estimates."""
    thought: bool = False
    seconds: float = 0.0


def read_completion(document: dict[str, Any], request: ChatRequest) -> Completion:
    choice = _first_choice(document)
    message, usage = _mapping(choice.get("message")), _mapping(document.get("usage"))
    prompt = "\n".join(part["content"] for part in request.messages)
    written = _content(message.get("content"))
    text = _without_thinking(written, prompt)
    counts = _token_counts(usage)
    thought = bool(
        text != written
        or (counts and counts[1] > usage["completion_tokens"])
        or message.get("reasoning_content")
        or message.get("reasoning")
        or _mapping(usage.get("completion_tokens_details")).get("reasoning_tokens")
    )
    cut = choice.get("finish_reason") == "length"
    text = text.lstrip()
    # A server that takes no stop words runs on past them.
    if stops := [text.index(stop) for stop in request.stop if stop in text]:
        text, cut = text[: min(stops)], False
    text = text.strip()

    reported = counts is not None
    input_tokens, output_tokens = counts or (len(part) // _CHARACTERS_PER_TOKEN + 1 for part in (prompt, written))

    failure: Failure | None = None
    if reported and _was_truncated(prompt, input_tokens):
        failure = "context_overflow"
    elif message.get("refusal") or choice.get("finish_reason") == "content_filter" or _REFUSAL.fullmatch(text):
        failure, text = "refused", text or _content(message.get("refusal"))
    elif (parse_json(text, request.schema) is None) if request.schema else (cut or not text):
        failure = "cut" if cut else "malformed"
    return Completion(text, failure, input_tokens, output_tokens, reported, thought)


def was_broken_off(document: dict[str, Any]) -> bool:
    """By a fault of the provider's, after it had sent status 200."""
    return _first_choice(document).get("finish_reason") in _BROKEN_OFF


def parse_json(text: str, schema: type[BaseModel]) -> BaseModel | None:
    """The first whole object in the text that fits the schema; there may be a code fence or chatter around it."""
    decoder = json.JSONDecoder(strict=False, parse_constant=_refuse_constant)
    position = 0
    while start := _OBJECT_STARTS.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
            # Encoding fails on half a surrogate pair, which no table could store.
            return schema.model_validate_json(json.dumps(value, ensure_ascii=False).encode())
        except ValidationError:
            continue
        except (ValueError, RecursionError):
            return None  # looking further would mistake a part of a broken object for the whole
    return None


def _first_choice(document: dict[str, Any]) -> dict[str, Any]:
    choices = document.get("choices")
    return _mapping(choices[0] if isinstance(choices, list) and choices else None)


def _token_counts(usage: dict[str, Any]) -> tuple[int, int] | None:
    """Of the input and the output. A server that does not count may write zeros."""
    counts = [usage.get("prompt_tokens", -1), usage.get("completion_tokens", -1)]
    if not (all(isinstance(count, int) and count >= 0 for count in counts) and any(counts)):
        return None
    (read, written), total = counts, usage.get("total_tokens")
    # Some providers bill thinking as output, but count it in the total alone.
    return read, max(written, total - read) if isinstance(total, int) else written


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def _is_inside_json(text: str, offset: int) -> bool:
    for start in _OBJECT_STARTS.finditer(text, 0, offset):
        with suppress(ValueError, RecursionError):
            if json.JSONDecoder(strict=False).raw_decode(text, start.start())[1] > offset:
                return True
    return False


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _content(content: object) -> str:
    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in map(_mapping, content) if part.get("type") == "text")
    return encodable(content) if isinstance(content, str) else ""


def _without_thinking(text: str, prompt: str) -> str:
    if opening := _THINKING_STARTS.match(text):
        return text.partition(f"</{opening[1]}>")[2]
    # Some chat templates write the opening tag themselves. In a book about such models, though, the tag is text.
    before, closing, after = text.partition("</think>")
    is_text = not closing or "<think>" in before or closing in prompt or _is_inside_json(text, len(before))
    return text if is_text else after


def _was_truncated(prompt: str, input_tokens: int) -> bool:
    """Ollama cuts a prompt to its window silently: the count is then a round size, and below the prompt's words."""
    at_window = input_tokens > _WINDOW_SLACK and (input_tokens + _WINDOW_SLACK) % _WINDOW_STEP <= 2 * _WINDOW_SLACK
    return at_window and len(_TOKEN_AT_LEAST.findall(prompt)) > input_tokens * 1.05

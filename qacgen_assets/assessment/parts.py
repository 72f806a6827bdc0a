"""How a structured item is made up of its parts, and what all formats' rows share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Any

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import Format, JudgedItem, JudgedPart, ModelCall, Scores

TOO_FEW_OPTIONS = "too_few_options"


def with_parts(item: JudgedItem, parts: Sequence[JudgedPart]) -> JudgedItem:
    """Its own question, answer and evidence follow, so that a reader who knows nothing of parts can use it."""
    quotes = {(quote.chunk_id, quote.start, quote.quote): quote for part in parts for quote in part.evidence}
    return item.model_copy(
        update={
            "parts": tuple(parts),
            "question": _lettered(part.question for part in parts),
            "answer": _lettered(part.answer for part in parts),
            "evidence": tuple(quotes.values()),
        }
    )


def part_as_item(item: JudgedItem, part: JudgedPart) -> JudgedItem:
    """The open item that the part would be by itself."""
    own = {name: value for name, value in part if name in JudgedItem.model_fields}
    return item.model_copy(update={**own, "format": "open", "parts": (), "stimulus": None})


def as_questions(items: Iterable[JudgedItem]) -> list[JudgedItem]:
    """With each structured item as its four parts, which is how the plan and the memory of questions count them."""
    return [each for item in items for each in [part_as_item(item, part) for part in item.parts] or [item]]


def accepted_by_format(items: Iterable[JudgedItem]) -> Counter[Format]:
    return Counter(item.format for item in items if item.status == "accepted")


def set_aside(item: JudgedItem, reason: str) -> JudgedItem:
    """For one that passed the critic, but can't be used in the format that is wanted."""
    return item.model_copy(update={"status": "rejected", "reasons": (reason,)})


def with_calls(item: JudgedItem, calls: Sequence[ModelCall]) -> JudgedItem:
    """They are added to its last attempt."""
    *earlier, last = item.attempts
    return item.model_copy(update={"attempts": (*earlier, last.model_copy(update={"calls": (*last.calls, *calls)}))})


def weakest(scores: Sequence[Scores]) -> Scores:
    """Each figure is the lowest of those that were computed."""
    return Scores.model_validate(_lowest(scores))


def _lowest(values: Sequence[Any]) -> Any:
    if isinstance(values[0], Row):
        return {name: _lowest([getattr(value, name) for value in values]) for name in type(values[0]).model_fields}
    return min((value for value in values if value is not None), default=None)


def _lettered(texts: Iterable[str]) -> str:
    return "\n".join(f"({letter}) {text}" for letter, text in zip(ascii_lowercase, texts, strict=False))

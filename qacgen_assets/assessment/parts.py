"""How a structured item is made up of its parts."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Any

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import JudgedItem, JudgedPart, Scores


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


def questions_of(item: JudgedItem) -> list[str]:
    return [part.question for part in item.parts] or [item.question]


def weakest(scores: Sequence[Scores]) -> Scores:
    """Each figure is the lowest of those that were computed."""
    return Scores.model_validate(_lowest(scores))


def _lowest(values: Sequence[Any]) -> Any:
    if isinstance(values[0], Row):
        return {name: _lowest([getattr(value, name) for value in values]) for name in type(values[0]).model_fields}
    return min((value for value in values if value is not None), default=None)


def _lettered(texts: Iterable[str]) -> str:
    return "\n".join(f"({letter}) {text}" for letter, text in zip(ascii_lowercase, texts, strict=False))

"""Prints for people. Text from books and models is never read as markup or as terminal control codes."""

import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qacgen_resources.llm.usage import Usage


def printable(text: str) -> str:
    """Without the control characters by which text from a book or a model could drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def usage_in_words(usage: "Usage") -> str:
    cached = f" ({usage.cached_calls:,} more from the cache)" if usage.cached_calls else ""
    cost = "cost unknown (set `prices` in orchestrator.yaml)" if usage.cost_usd is None else f"${usage.cost_usd:.4f}"
    tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
    return f"{usage.calls:,} model calls{cached}, {tokens}, {cost}" if usage.calls else f"no model calls{cached}"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def source_in_words(kind: str, year: int | None, examiner: str | None) -> str:
    return kind + (f" of {year}" if year else "") + (f", set by {examiner}" if examiner else "")

"""How many of a chapter's items are in each format."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import BookRequest
from qacgen_resources.lake.rows.items import Format

FORMATS: tuple[Format, ...] = get_args(Format)


def named_formats(names: str) -> tuple[Format, ...]:
    given = {name.strip().lower() for name in names.split(",")} - {""}
    if not given or given - set(FORMATS):
        unknown = ", ".join(sorted(given - set(FORMATS)))
        raise InputError(f"--formats {unknown!r}: no such format. Choose from {', '.join(FORMATS)}.")
    return tuple(name for name in FORMATS if name in given)


def quotas(request: BookRequest, chapter_key: str, count: int) -> Counter[Format]:
    """The formats take turns."""
    first = request.first_turns.get(chapter_key, 0)
    whole, rest = divmod(count, len(request.formats))
    turns = ((name, (place - first) % len(request.formats)) for place, name in enumerate(request.formats))
    return Counter({name: whole + (turn < rest) for name, turn in turns})


def with_formats(request: BookRequest, counts: Mapping[str, int], names: str | None) -> BookRequest:
    """Each chapter takes up the turns where the last left off, so the book's totals are even.

    A chapter keeps its first turn afterwards, or one added in front would change the formats of all the others.
    """
    formats = request.formats if names is None else named_formats(names)
    turns = dict(request.first_turns) if formats == request.formats else {}
    taken = sum(count for key, count in counts.items() if key in turns)
    for key, count in counts.items() if len(formats) > 1 else ():
        if count and key not in turns:
            turns[key] = taken % len(formats)
            taken += count
    return request.model_copy(update={"formats": formats, "first_turns": turns})

"""How many of a chapter's items are in each format."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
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
    return _in_turns(request.formats, request.first_turns.get(chapter_key, 0), count)


def with_formats(
    request: BookRequest, counts: Mapping[str, int], names: str | None, earlier_counts: Mapping[str, int] | None = None
) -> BookRequest:
    """A chapter that is new, or has a new count, starts with the format that makes the book's totals most even.

    The others keep their first turn, or one added in front would change the formats of them all.
    """
    formats = request.formats if names is None else named_formats(names)
    turns = dict(request.first_turns) if formats == request.formats else {}
    before = {key: (earlier_counts or {}).get(key, count) if key in turns else 0 for key, count in counts.items()}
    held = {key: _in_turns(formats, turns.get(key, 0), before[key]) for key in counts}
    totals = sum(held.values(), Counter[Format]())
    for key, count in counts.items() if len(formats) > 1 else ():
        if count != before[key]:
            totals -= held[key]
            turns[key] = _best_turn(formats, count, held[key], totals, turns.get(key, 0))
            totals += _in_turns(formats, turns[key], count)
    return request.model_copy(update={"formats": formats, "first_turns": turns})


def with_room_for(fixed: Counter[Format], wanted: Counter[Format], filled: Counter[Format]) -> Counter[Format]:
    """Items that a person has kept stay in their format, and take the places that other formats have not filled."""
    wanted = wanted.copy()
    for own, other in permutations(list(wanted), 2):
        if (taken := min(fixed[own] - wanted[own], wanted[other] - filled[other])) > 0:
            wanted.update({other: -taken, own: taken})
    return wanted


def _in_turns(formats: Sequence[Format], first: int, count: int) -> Counter[Format]:
    whole, rest = divmod(count, len(formats))
    return Counter({name: whole + ((place - first) % len(formats) < rest) for place, name in enumerate(formats)})


def _best_turn(formats: Sequence[Format], count: int, held: Counter[Format], others: Counter[Format], last: int) -> int:
    """It only adds to what the chapter holds, or only takes away, so that no item is dropped for one to be paid for."""
    shares = {turn: _in_turns(formats, turn, count) for turn in range(len(formats))}
    allowed = [turn for turn, share in shares.items() if share <= held or share >= held]
    return min(allowed, key=lambda turn: (sum(total**2 for total in (others + shares[turn]).values()), turn != last))

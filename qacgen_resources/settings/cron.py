"""Tells a cron line from other text. Dagster's own check would cost every command its import."""

import re

_SHORTHANDS = ("@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly", "@annually")
_FIELDS = (
    (range(60), ""),
    (range(24), ""),
    (range(1, 32), "l ?"),
    (range(1, 13), "jan feb mar apr may jun jul aug sep oct nov dec"),
    (range(8), "sun mon tue wed thu fri sat l0 l1 l2 l3 l4 l5 l6 l7 ?"),
)
_TERM = re.compile(r"(?:\*|([\w?]+)(?:-(\w+))?)(?:/0*[1-9]\d*|#[1-5])?", re.ASCII)


def is_cron_line(line: str) -> bool:
    fields = line.lower().split()
    if len(fields) != len(_FIELDS):
        return line.lower() in _SHORTHANDS
    if fields[2] in ("30", "31") and fields[3] in ("2", "02", "feb"):
        return False
    return all(
        _is_term(term, numbers, words.split())
        for field, (numbers, words) in zip(fields, _FIELDS, strict=True)
        for term in field.split(",")
    )


def _is_term(term: str, numbers: range, words: list[str]) -> bool:
    found = _TERM.fullmatch(term)
    return found is not None and all(
        int(end) in numbers if end.isdecimal() else end in words for end in found.groups() if end
    )

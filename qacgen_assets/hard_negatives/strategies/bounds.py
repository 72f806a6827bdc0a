"""Tells when another amount leaves a statement true: what is more than 40 is also more than 20."""

import re

from qacgen_assets.hard_negatives.sameness import DENIAL, is_under_denial

_MORE, _LESS = "more|greater|higher|larger|longer", "less|fewer|lower|smaller|shorter"
_UP_TO_THE_AMOUNT = r"(?:(?:about|around|approximately|roughly) )?\W?$"
_LOWER_BOUND = re.compile(
    rf"(\b(at least|({_MORE}) than|over|above|exceed(s|ed|ing)?|minimum of|al menos|más de) |(?<![->])(>=?|≥) ?)"
    + _UP_TO_THE_AMOUNT,
    re.I,
)
_UPPER_BOUND = re.compile(
    rf"(\b(at most|up to|({_LESS}) than|under|below|within|maximum of|hasta|menos de) |(<=?|≤) ?)" + _UP_TO_THE_AMOUNT,
    re.I,
)
_UNIT = r"(?: ?[^\s\d,.;]+)?"
_OR_MORE = re.compile(rf"{_UNIT} (or ({_MORE}|above|older)|o más)\b", re.I)
_OR_LESS = re.compile(rf"{_UNIT} (or ({_LESS}|below|younger)|o menos)\b", re.I)
_AFTER, _BEFORE = (re.compile(rf"\b({words}) $", re.I) for words in ("after|después de", "before|antes de"))
_DENIED = re.compile(rf"(?:{DENIAL.pattern})(?: be)? $", re.I)
# What two cannot do, three cannot either.
_DENIED_OF_THEM = re.compile(r"(?: \w+){1,2} (?:never|(?:do|can|could|may|will) ?not|(?:do|ca|wo)n['’]t)\b", re.I)


def is_still_true(before: str, after: str, *, is_larger: bool, is_year: bool = False) -> bool:
    """`before` and `after` are the words round an amount, which gives way to a larger or a smaller one."""
    lower, upper = _LOWER_BOUND.search(before), _UPPER_BOUND.search(before)
    if is_year:  # "after 3 days" is no bound
        lower, upper = lower or _AFTER.search(before), upper or _BEFORE.search(before)
    if bound := lower or upper:
        lead = before[: bound.start()]
        if _DENIED.search(lead):  # "no more than" is an upper bound
            return bool(upper) != is_larger
        return bool(upper) == is_larger or is_under_denial(lead)
    if is_larger and not is_year and _DENIED_OF_THEM.match(after):
        return True
    return bool((_OR_LESS if is_larger else _OR_MORE).match(after)) or is_under_denial(before)

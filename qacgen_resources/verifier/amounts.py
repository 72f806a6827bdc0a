"""Finds an amount that has the passage's digits but not its sign or unit, which the models take for the same."""

import re
from typing import NamedTuple

_AMOUNT = re.compile(
    # A dash after a number or a one-letter variable is a range or a subtraction.
    r"(?P<minus>(?<![^\s(=])(?<!\d )(?<!\b\w )[-−–])?"
    r"(?<![\w.,])(?P<digits>\d+(?:[.,]\d+)*)"
    r"(?: ?(?P<unit>° ?[CF]|[nµμmckMG]?(?:m|g|s|L|J|W|V|N|Hz|Pa))\b| (?P<scale>thousand|[mb]illion|trillion)\b)?"
)
_MINUS_BEFORE = re.compile(r"\b(?:minus|negative) $")
_SIGN_IN_WORDS = re.compile(
    r"\b(?:minus|negativ|menos|below|bajo|los[st]|decreas|f[ae]ll|drop|less|lower|down)", re.IGNORECASE
)


class _Amount(NamedTuple):
    is_negative: bool
    unit: str
    scale: str


def misquotes_an_amount(phrase: str, question: str, source: str) -> bool:
    """Whether the phrase has digits that the source has too, but only with another sign, unit or scale."""
    known = _amounts(source)
    # "By how much does it fall?" is rightly answered without the sign.
    sign_counts = not _SIGN_IN_WORDS.search(f"{question} {phrase}")
    return any(
        digits in known and all(_differ(amount, other, sign_counts) for other in known[digits])
        for digits, amounts in _amounts(phrase).items()
        for amount in amounts
    )


def _differ(one: _Amount, other: _Amount, sign_counts: bool) -> bool:
    pairs = ((one.unit, other.unit), (one.scale, other.scale))
    return (sign_counts and one.is_negative != other.is_negative) or any(a and b and a != b for a, b in pairs)


def _amounts(text: str) -> dict[str, list[_Amount]]:
    found: dict[str, list[_Amount]] = {}
    for each in _AMOUNT.finditer(text):
        is_negative = bool(each["minus"] or _MINUS_BEFORE.search(text, max(each.start() - 10, 0), each.start()))
        unit = (each["unit"] or "").replace(" ", "").replace("µ", "μ")
        found.setdefault(each["digits"], []).append(_Amount(is_negative, unit, each["scale"] or ""))
    return found

"""Finds an amount that has the passage's digits but not its sign or unit, which the models take for the same."""

import re
from typing import NamedTuple

from qacgen_resources.language.numbers import SCALE_WORD, SCALES

_AMOUNT = re.compile(
    r"(?<![\w.,])(?P<digits>\d+(?:[.,]\d+)*)"
    rf"(?: ?(?P<unit>° ?[CF]|[nµμmckMG]?(?:m|g|s|L|J|W|V|N|Hz|Pa))\b|{SCALE_WORD.pattern})?"
)
# Stricter than `with_plain_numbers`, since a sign that is misread here fails a right answer.
# Elsewhere a dash may be a bullet, punctuation, a range or a subtraction.
_MINUS_BEFORE = re.compile(
    r"(?:\b(?:(?<!\bor )minus|negative) |(?:[^\W\d]{3} |[^\W\d]{2} a |: |\()−"
    r"|(?:[=≈] ?|\| |\b(?:is|are|was|were|of|at|to|about|around|approximately|from|between|es|de) )[-−–])[$€£]?$",
    re.IGNORECASE,
)
_DOUBT_BEFORE = re.compile(r"(?:[-−‐-—±]|\bmenos|\bminus) ?[$€£]?$", re.IGNORECASE)
_DOUBT_AFTER = re.compile(r"[-−–](?!\w)|[^.,;\d]{0,20}\b(?:below|bajo)\b")
_SIGN_IN_WORDS = re.compile(
    r"\b(?:minus|negativ|below|los[est]|decreas|declin|reduc|shr[aiu]nk|f[ae]ll|drop|less|lower|down|by \W?\d|releas"
    r"|subtract|(?:give[ns]?|gave|giving) off|emit|depth|deep|left|backward|owe[ds]?\b|debt"
    r"|resta[nr]?\b|desprend|profund|izquierda|deuda"
    r"|d[eé]ficit|magnitud|absolut|menos|baj[aoó]|disminu|p[eé]rdi|pierd|ca(?:en?|ída|yó)\b|liberan?\b)",
    re.IGNORECASE,
)


class _Amount(NamedTuple):
    is_negative: bool | None
    """None if it may be either."""
    unit: str
    scale: float | None


def misquotes_an_amount(phrase: str, question: str, source: str) -> bool:
    """Whether the phrase has digits that the source has too, but only with another sign, unit or scale."""
    known = _amounts(source)
    # "By how much does it fall?" is rightly answered without the sign.
    sign_counts = not _SIGN_IN_WORDS.search(f"{question} {phrase}")
    stated = _amounts(f"= {phrase}")  # a dash that opens an answer is a sign
    return any(
        digits in known and all(_differ(amount, other, sign_counts) for amount in amounts for other in known[digits])
        for digits, amounts in stated.items()
    )


def _differ(one: _Amount, other: _Amount, sign_counts: bool) -> bool:
    pairs = ((one.unit, other.unit), (one.scale, other.scale))
    are_opposite = {one.is_negative, other.is_negative} == {True, False}
    return (sign_counts and are_opposite) or any(a and b and a != b for a, b in pairs)


def _is_negative(amount: re.Match[str]) -> bool | None:
    before = amount.string, max(amount.start() - 16, 0), amount.start()
    if _MINUS_BEFORE.search(*before):
        return True
    return None if _DOUBT_BEFORE.search(*before) or _DOUBT_AFTER.match(amount.string, amount.end()) else False


def _amounts(text: str) -> dict[str, list[_Amount]]:
    found: dict[str, list[_Amount]] = {}
    for each in _AMOUNT.finditer(text):
        unit = (each["unit"] or "").replace(" ", "").replace("µ", "μ")
        digits = re.sub(r"[.,]00?$", "", each["digits"])
        found.setdefault(digits, []).append(_Amount(_is_negative(each), unit, SCALES.get(each["scale"])))
    return found

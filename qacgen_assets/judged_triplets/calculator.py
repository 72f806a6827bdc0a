"""Tells whether an answer states the value of an expression."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from qacgen_assets.judged_triplets.arithmetic import (
    PINT_ERRORS,
    UNIT,
    CalculationError,
    in_ascii,
    is_a_unit,
    magnitude_of,
    quantity_of,
    steps_of,
    tree_of,
    unit_registry,
)
from qacgen_assets.judged_triplets.stated_amounts import Amount, stated_amounts

_MOST_ERROR = 0.005
_CONSTANT_ERROR = 0.002  # 9.8 for 9.81, or 35.5 for 35.45
_YEAR_SUM = re.compile(r"[12]\d{3}(?: *[-+] *\d+)+")
_NO_UNITS = ("a", "as", "at", "in", "AD", "BC", "BCE", "CE", "d", "de", "y")
_PLAIN_SUM = re.compile(r"[\d.()+ -]+")
_TIMES_A_HUNDRED = re.compile(r"^\s*100\s*\*|\*\s*100\s*$")
_UNITS_IN_WORDS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^-(?=[a-z])": " ",
    r" ?/ ?": "/",
    r"\bmili": "milli",
    r"\b[A-Z][a-z]{3,}": lambda name: name[0].lower(),
    r"\bsquare (\w+)": r"\1**2",
    r"\bcubic (\w+)": r"\1**3",
    r" (?:squared|(?:al )?cuadrados?)\b": "**2",
    r" (?:cubed|cubicos?)\b": "**3",
    r"\s+(?:per|por)\s+(?=(\w*))": lambda per: "/" if is_a_unit(per[1]) else ", ",  # "6 m per side" is a length
    # Only before these, since many a word that follows a unit is one too: "in", "at", "rod".
    r"(?<=[^\W\d])[ -](?=(?:k?g|[ck]?m|s|h|K|mol|met(?:er|re)s?|hours?)\b)": "*",
}


@dataclass(frozen=True)
class _Result:
    value: Any
    steps: Sequence[float] = ()
    is_in_percent: bool = False
    is_a_year: bool = False
    drift: float = _MOST_ERROR
    """How far rounded constants and steps could move it, as a share of it."""


def matches_result(expression: str, answer: str, language: str) -> bool:
    """Whether the answer concludes with the expression's value, but for rounding, and in a fitting unit."""
    try:
        result = _result_of(expression)
    except CalculationError:
        return False
    amounts = list(stated_amounts(answer, language))
    results = [place for place, amount in enumerate(amounts) if _states(amount, result)]
    if not results:
        return False
    value, steps = result.value, result.steps
    # A result that is also an operand may be only the question's data, repeated.
    may_be_data = len(results) == 1 and not amounts[results[0]].is_conclusion and _is_among(amounts[results[0]], steps)
    rivals = amounts if may_be_data else [amount for amount in amounts[results[-1] + 1 :] if amount.is_conclusion]
    if not (rivals := [rival for rival in rivals if not _is_among(rival, [*steps, magnitude_of(value)])]):
        return True
    return all(_converts(rival, amounts[results[-1]], value) for rival in rivals)


def worked_out(expression: str, answer: str, language: str) -> str:
    """A sound expression with its value and its steps as the answer gives them, and nothing else of the answer."""
    result = _result_of(expression)
    amounts = list(stated_amounts(answer, language))
    stated = [each for each in amounts if _states(each, result)]
    results = [each for each in amounts if each in stated or any(_converts(each, s, result.value) for s in stated)]
    on_the_way = [_with_unit(each) for each in amounts if each not in results and _is_among(each, result.steps)]
    equation = " = ".join([expression, *dict.fromkeys(map(_with_unit, results))])
    return f"{equation}, by way of {'; '.join(on_the_way)}" if on_the_way else equation


def amounts_apart_from(expression: str, answer: str, language: str) -> list[str]:
    """Those of the answer that are neither the value of a sound expression, in any unit, nor on the way to it."""
    result = _result_of(expression)
    amounts = stated_amounts(answer, language)
    return [each.written for each in amounts if not (_states(each, result) or _is_among(each, result.steps))]


def _converts(amount: Amount, stated: Amount, value: Any) -> bool:
    """A sum without units takes the one that the answer gives it, so that the answer can go on to convert it."""
    unit = _unit_after(stated.following) if isinstance(value, float) else ""
    return is_a_unit(unit) and _states(amount, _Result(unit_registry().Quantity(value, unit)))


def _with_unit(amount: Amount) -> str:
    scale = f" × {amount.scales[-1]:,.0f}" if len(amount.scales) > 1 else ""
    if sign := re.match(r" ?(?:%|per ?cent|por ciento|°[CF]?)", amount.following):
        return f"{amount.written}{scale}{sign[0]}"
    unit = _unit_after(amount.following)
    return f"{amount.written}{scale} {unit if is_a_unit(unit) else ''}".rstrip()


def _result_of(expression: str) -> _Result:
    value, tree, source = quantity_of(expression), tree_of(expression), in_ascii(expression).strip()
    steps = steps_of(tree)
    # 3.2 - 2.5 is a difference of percentages, but 1 - 0.3 and 1.25 - 1 are shares.
    adds_percentages = _PLAIN_SUM.fullmatch(source) and abs(value) <= 1 and any(step > 2 for step in steps)
    is_in_percent = adds_percentages or _TIMES_A_HUNDRED.search(source) or any(map(_scales_a_ratio, ast.walk(tree)))
    drift = _CONSTANT_ERROR + sum(abs(_to_three_figures(step) / step - 1) for step in steps if step)
    return _Result(value, steps, bool(is_in_percent), bool(_YEAR_SUM.fullmatch(source)), min(_MOST_ERROR, drift))


def _scales_a_ratio(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(left=ratio, op=ast.Mult(), right=ast.Constant(value=100)):
            return any(isinstance(part, ast.Div) for part in ast.walk(ratio))
    return False


def _to_three_figures(number: float) -> float:
    return float(f"{number:.3g}")


def _states(amount: Amount, result: _Result) -> bool:
    return any(
        _rounds_to(expected / scale, number, amount, result)
        for expected in _in_unit_of(result.value, amount.following, result.is_in_percent)
        for scale in amount.scales
        for number in amount.values
    )


def _is_among(amount: Amount, steps: Sequence[float]) -> bool:
    return any(_states(amount, _Result(step)) for step in steps)


def _rounds_to(expected: float, number: float, amount: Amount, result: _Result) -> bool:
    written = amount.written
    decimals = re.fullmatch(r"[-−]?[\d,]*[.,](\d+)", written)
    half_digit = 0.5 * 10 ** -len(decimals[1]) if decimals else 0.5
    error = abs(expected - number)
    if "/" in written:
        return error <= _MOST_ERROR * abs(expected)
    if result.is_a_year and re.fullmatch(r"\d{4}", written) and not _opens_with_a_unit(amount.following):
        return error == 0  # its last zeros are no sign of rounding
    if expected.is_integer() and re.fullmatch(r"[-−]?[\d,]*[1-9]", written) and number.is_integer():
        return error == 0  # nothing was rounded: 1990 + 5 is not 1999
    share = _MOST_ERROR if number == _to_three_figures(number) else result.drift
    return error <= share * abs(expected) or error <= min(half_digit * 1.0001, 0.05 * abs(expected))


def _in_unit_of(value: Any, following: str, is_in_percent: bool) -> list[float]:
    """What the value may be in the unit with which `following` starts; nothing if that unit measures something else."""
    is_percentage = re.match(r"\s*(%|per ?cent|por ciento)", following)
    if isinstance(value, float):
        if is_in_percent or not is_percentage:
            return [value]
        # Above one, it is a ratio such as 300 / 200, or a sum of percentages.
        return [value * 100] if abs(value) <= 1 else [value * 100, value]
    if value.dimensionless:
        return [float(value.to("percent" if is_percentage else "dimensionless").magnitude)]
    unit = re.sub(r"^\w+(?=/)", lambda name: name[0] if is_a_unit(name[0]) else "1", _unit_after(following))
    try:
        return [float(value.to(unit).magnitude)] if unit else []
    except PINT_ERRORS:
        return []


def _opens_with_a_unit(following: str) -> bool:
    """Not with a word that is a unit's symbol too, nor with an era."""
    unit = _unit_after(following)
    return unit not in _NO_UNITS and is_a_unit(unit)


def _unit_after(following: str) -> str:
    spelt = in_ascii(following)
    for words, symbols in _UNITS_IN_WORDS.items():
        spelt = re.sub(words, symbols, spelt)
    unit = re.match(rf"\s*({UNIT}(?:[/*]{UNIT})*)", spelt)
    return unit[1] if unit else ""

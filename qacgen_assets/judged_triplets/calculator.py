"""Recomputes a calculation, units included. Expressions come from models, so nothing here runs as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from qacgen_resources.language.numbers import NUMBER, number_values, with_carets

_MAX_LENGTH = 300
_MAX_EXPONENT = 400
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
}
_PLAIN_FUNCTIONS = {name: getattr(math, name) for name in ("sin", "cos", "tan", "exp", "log", "log10", "log2")}
_SYMBOLS = str.maketrans({"×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "^": "**"})
_UNIT = r"[^\W\d]+(?:\*\*-?\d+)?"
_AMOUNT = re.compile(rf"(?<![\w.])(\d+\.?\d*(?:e[-+]?\d+)?)(?![\d.]|e[-+]?\d) *({_UNIT}(?:[/*]{_UNIT})*)(?![\w(])")
_PERCENTAGE = re.compile(r"(?<![\w.])(\d*\.?\d+) ?%(?!\s*[\w(]| -\d)")  # before an operand, % gives a remainder
_TIMES_A_HUNDRED = re.compile(r"^\s*100\s*\*|\*\s*100\s*$")
_UNITS_IN_WORDS = {
    r"\s+per\s+": "/",
    r"\bsquare (\w+)": r"\1**2",
    r"\bcubic (\w+)": r"\1**3",
    r" squared\b": "**2",
    r" cubed\b": "**3",
}


class CalculationError(ValueError):
    """The expression is not plain arithmetic, or has no value."""


def evaluate(expression: str) -> float:
    """The value of an expression such as `120 km / 2 h`, in the units that it uses."""
    value = _quantity(expression)
    return float(getattr(value, "magnitude", value))


def matches_result(expression: str, answer: str, language: str) -> bool:
    """Whether the answer states the expression's value, to the digits that it shows and in a fitting unit."""
    try:
        value = _quantity(expression)
    except CalculationError:
        return False
    is_in_percent = bool(_TIMES_A_HUNDRED.search(_in_ascii(expression)))
    return any(
        _rounds_to(expected, number, stated[0])
        for stated in NUMBER.finditer(answer)
        for expected in _in_unit_of(value, answer[stated.end() :], is_in_percent)
        for number in number_values(stated[0], language)
    )


def _rounds_to(expected: float, number: float, written: str) -> bool:
    decimals = re.fullmatch(r"[-−]?[\d,]*[.,](\d+)", written)
    half_digit = 0.5 * 10 ** -len(decimals[1]) if decimals else 0.5
    error = abs(expected - number)
    if expected.is_integer() and re.fullmatch(r"[-−]?[\d,]*[1-9]", written) and number.is_integer():
        return error == 0  # nothing was rounded: 1990 + 5 is not 1999
    return error <= 0.005 * abs(expected) or error <= min(half_digit * 1.0001, 0.05 * abs(expected))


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
    spelt = _in_ascii(following)
    for words, symbols in _UNITS_IN_WORDS.items():
        spelt = re.sub(words, symbols, spelt)
    unit = re.match(rf"\s*({_UNIT}(?:[/*]{_UNIT})*)", spelt)
    try:
        return [float(value.to(unit[1]).magnitude)] if unit else []
    except (TypeError, AttributeError, ValueError, ArithmeticError, AssertionError):  # pint asserts on "½"
        return []


def _in_ascii(text: str) -> str:
    return with_carets(text).translate(_SYMBOLS)


def _quantity(expression: str) -> Any:
    if len(expression) > _MAX_LENGTH:
        raise CalculationError("The expression is too long.")
    source = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _in_ascii(expression.strip()))
    source = _PERCENTAGE.sub(r"(\1/100)", source)
    try:
        value = _value(ast.parse(_AMOUNT.sub(r"(\1*\2)", source), mode="eval").body)
        if not math.isfinite(getattr(value, "magnitude", value)):
            raise OverflowError("not finite")
    except (SyntaxError, ArithmeticError, TypeError, AttributeError, ValueError) as error:
        raise CalculationError(f"{expression!r} cannot be computed: {error}") from error
    return value


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return float(number)
        case ast.Name(id="pi"):
            return math.pi
        case ast.Name(id=unit):
            return _units().Quantity(1.0, unit)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            second = _value(right)
            if isinstance(sign, ast.Pow) and abs(second) > _MAX_EXPONENT:
                raise OverflowError("the exponent is too large")
            return _OPERATORS[type(sign)](_value(left), second)
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument], keywords=[]):
            return _value(argument) ** 0.5
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _PLAIN_FUNCTIONS:
            return _PLAIN_FUNCTIONS[name](_value(argument))
    raise ValueError("only numbers, units and arithmetic are allowed")


@cache
def _units() -> Any:
    import pint

    return pint.UnitRegistry()

"""Recomputes a calculation, units included. Expressions come from models, so nothing here runs as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from qacgen_assets.judged_triplets.stated_amounts import Amount, stated_amounts
from qacgen_resources.language.numbers import SCALE_WORD, SCALES, with_carets

_MAX_LENGTH = 300
_MAX_EXPONENT = 400
_PINT_ERRORS = (TypeError, AttributeError, ValueError, ArithmeticError, AssertionError, KeyError)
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
_SYMBOLS = str.maketrans({"×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "^": "**"} | dict.fromkeys("$€£", ""))
_WITHOUT_ACCENTS = str.maketrans("áéíóú", "aeiou")
_UNIT = r"[^\W\d]+(?:\*\*-?\d+)?"
_AMOUNT = re.compile(rf"(?<![\w.])(\d+\.?\d*(?:e[-+]?\d+)?)(?![\d.]|e[-+]?\d) *({_UNIT}(?:[/*]{_UNIT})*)(?![\w(])")
_COUNTED = re.compile(
    r"(?<=[\d)]) (?!(?:time|hundred|thousand|\w+illion|dozen|lakh|crore|ciento|docena)s)"
    r"(?P<things>[a-zñ]{2,}s|people|children)(?:/(?P<per>[a-zñ]{3,}))?(?![\w(])(?=(?P<is_added> *[-+])?)"
)
_PERCENTAGE = re.compile(r"(?<![\w.])(\d*\.?\d+) ?%(?!\s*[\w(]| -\d)")  # before an operand, % gives a remainder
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
    r"\s+(?:per|por)\s+(?=(\w*))": lambda per: "/" if _is_a_unit(per[1]) else ", ",  # "6 m per side" is a length
    # Only before these, since many a word that follows a unit is one too: "in", "at", "rod".
    r"(?<=[^\W\d])[ -](?=(?:k?g|[ck]?m|s|h|K|mol|met(?:er|re)s?|hours?)\b)": "*",
}
_SPANISH_UNITS = {
    "meter": "metro", "gram": "gramo", "liter": "litro", "second": "segundo", "minute": "minuto", "hour": "hora",
    "day": "dia", "week": "semana", "year": "año", "joule": "julio", "watt": "vatio", "volt": "voltio",
    "ampere": "amperio", "ohm": "ohmio", "hertz": "hercio", "calorie": "caloria", "metric_ton": "tonelada",
}  # fmt: skip


class CalculationError(ValueError):
    """The expression is not plain arithmetic, or has no value."""


def evaluate(expression: str) -> float:
    """The value of an expression such as `120 km / 2 h`, in the units that it uses."""
    return _magnitude(_quantity(expression))


def have_same_value(one: str, other: str) -> bool:
    """Within half a percent. An expression without units is taken to be in those of the other."""
    first, second = _quantity(one), _quantity(other)
    if not (isinstance(first, float) or isinstance(second, float)):
        try:
            second = second.to(first.units)
        except TypeError:
            return False
    return math.isclose(_magnitude(first), _magnitude(second), rel_tol=0.005)


def matches_result(expression: str, answer: str, language: str) -> bool:
    """Whether the answer concludes with the expression's value, to the digits that it shows and in a fitting unit."""
    try:
        value = _quantity(expression)
    except CalculationError:
        return False
    is_in_percent = _is_in_percent(expression)
    amounts = list(stated_amounts(answer, language))
    results = [place for place, amount in enumerate(amounts) if _states(amount, value, is_in_percent)]
    if not results:
        return False
    steps = _steps(_tree(expression))
    # A result that is also an operand may be only the question's data, repeated.
    may_be_data = len(results) == 1 and not amounts[results[0]].is_conclusion and _is_among(amounts[results[0]], steps)
    rivals = amounts if may_be_data else [amount for amount in amounts[results[-1] + 1 :] if amount.is_conclusion]
    if not (rivals := [rival for rival in rivals if not _is_among(rival, [*steps, _magnitude(value)])]):
        return True
    # A sum without units takes the one that the answer gives it, so that the answer can go on to convert it.
    unit = _unit_after(amounts[results[-1]].following) if isinstance(value, float) else ""
    return _is_a_unit(unit) and all(_states(rival, _units().Quantity(value, unit), False) for rival in rivals)


def amounts_apart_from(expression: str, answer: str, language: str) -> list[str]:
    """Those of the answer that are neither the value of a sound expression, in any unit, nor on the way to it."""
    value, steps = _quantity(expression), _steps(_tree(expression))
    is_in_percent = _is_in_percent(expression)
    amounts = stated_amounts(answer, language)
    return [each.written for each in amounts if not (_states(each, value, is_in_percent) or _is_among(each, steps))]


def _is_in_percent(expression: str) -> bool:
    return bool(_TIMES_A_HUNDRED.search(_in_ascii(expression)))


def _states(amount: Amount, value: Any, is_in_percent: bool) -> bool:
    return any(
        _rounds_to(expected / scale, number, amount.written)
        for expected in _in_unit_of(value, amount.following, is_in_percent)
        for scale in amount.scales
        for number in amount.values
    )


def _is_among(amount: Amount, steps: list[float]) -> bool:
    return any(_states(amount, step, is_in_percent=False) for step in steps)


def _steps(tree: ast.expr) -> list[float]:
    """The operands, and the values on the way to the result."""
    parts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.BinOp) and node is not tree)
    constants = [math.pi for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "pi"]
    return [_magnitude(_value(part)) for part in parts] + constants


def _rounds_to(expected: float, number: float, written: str) -> bool:
    decimals = re.fullmatch(r"[-−]?[\d,]*[.,](\d+)", written)
    half_digit = 0.5 * 10 ** -len(decimals[1]) if decimals else 0.5
    error = abs(expected - number)
    if "/" in written:
        return error <= 0.005 * abs(expected)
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
    unit = re.sub(r"^\w+(?=/)", lambda name: name[0] if _is_a_unit(name[0]) else "1", _unit_after(following))
    try:
        return [float(value.to(unit).magnitude)] if unit else []
    except _PINT_ERRORS:
        return []


def _unit_after(following: str) -> str:
    spelt = _in_ascii(following)
    for words, symbols in _UNITS_IN_WORDS.items():
        spelt = re.sub(words, symbols, spelt)
    unit = re.match(rf"\s*({_UNIT}(?:[/*]{_UNIT})*)", spelt)
    return unit[1] if unit else ""


def _is_a_unit(name: str) -> bool:
    try:
        return bool(name) and _units().Unit(name) is not None
    except _PINT_ERRORS:
        return False


def _in_ascii(text: str) -> str:
    return with_carets(text).translate(_SYMBOLS).translate(_WITHOUT_ACCENTS)


def _quantity(expression: str) -> Any:
    if len(expression) > _MAX_LENGTH:
        raise CalculationError("The expression is too long.")
    try:
        value = _value(_tree(expression))
        if not math.isfinite(getattr(value, "magnitude", value)):
            raise OverflowError("not finite")
    except (SyntaxError, ArithmeticError, TypeError, AttributeError, ValueError) as error:
        raise CalculationError(f"{expression!r} cannot be computed: {error}") from error
    return value


def _tree(expression: str) -> ast.expr:
    source = re.sub(r"(?<=\d),(?=\d{3}\b)", "", expression.strip())
    source = SCALE_WORD.sub(lambda word: f"e{math.log10(SCALES[word['scale']]):.0f}", source)
    source = _PERCENTAGE.sub(r"(\1/100)", _in_ascii(source).strip())
    return ast.parse(_AMOUNT.sub(r"(\1*\2)", _without_things_counted(source)), mode="eval").body


def _without_things_counted(source: str) -> str:
    """Reads "3 pets" as 3. In a sum of unlike things, such as dollars and cents, the names stay and are refused."""
    counted = [found for found in _COUNTED.finditer(source) if not _is_a_unit(found["things"])]
    if len({found["things"] for found in counted}) > 1 and any(found["is_added"] for found in counted):
        return source
    for found in reversed(counted):
        per = f"/{found['per']}" if _is_a_unit(found["per"] or "") else ""
        source = source[: found.start()] + per + source[found.end() :]
    return source


def _magnitude(value: Any) -> float:
    return float(getattr(value, "magnitude", value))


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

    units: Any = pint.UnitRegistry()
    for unit, name in _SPANISH_UNITS.items():
        units.define(f"@alias {unit} = {name}")
    return units

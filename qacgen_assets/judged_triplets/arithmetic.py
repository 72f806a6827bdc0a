"""Computes an expression, units included. Expressions come from models, so nothing here runs as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from qacgen_resources.language.numbers import SCALE_WORD, SCALES, with_carets

_MAX_LENGTH = 300
_MAX_EXPONENT = 400
PINT_ERRORS = (TypeError, AttributeError, ValueError, ArithmeticError, AssertionError, KeyError)
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
}
_PLAIN_FUNCTIONS = {name: getattr(math, name) for name in ("sin", "cos", "tan", "exp", "log10", "log2")}
_PLAIN_FUNCTIONS |= {"ln": math.log, "log": math.log10}  # as on a calculator's keys
_BARE_ANGLE = re.compile(r"\b(sin|cos|tan)\((-?\d+(?:\.\d+)?)\)")
_SYMBOLS = str.maketrans({"×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "^": "**"} | dict.fromkeys("$€£", ""))
_WITHOUT_ACCENTS = str.maketrans("áéíóú", "aeiou")
# With a dimension of its own, since "25 °C" may be a difference of 25 K or a temperature of 298 K.
_CELSIUS = "celsius_step"
UNIT = r"[^\W\d]+(?:\*\*-?\d+)?"
_EXPONENT = r"(?:[-−]?\d+|\([-−]?\d+\))"
_AMOUNT = re.compile(
    rf"(?:(?<![\w.])(?P<number>\d+\.?\d*(?:e[-+]?\d+)?(?: ?\*\* ?{_EXPONENT})?)(?![\d.]|e[-+]?\d)|\)) *"
    rf"(?P<unit>{UNIT}(?:[/*]{UNIT}|/\({UNIT}(?:\*{UNIT})+\))*)(?![\w(])"
)
# Only in a book's signs, since "a / b * 10**3" is meant as code. A fraction such as 1/2 is passed over whole.
_SCIENTIFIC = re.compile(
    r"(?<![\w.^])(?<!\^[-−])(?<!\^ )(?<!\*\*)(?<!\*\* )"
    rf"(?:\d+ ?/ ?\d(?![\d.])|(?P<digits>\d(?:\.\d+)?) ?[×x·⋅] ?10\^(?P<power>{_EXPONENT})(?![\d.^]))"
)
_COUNTED = re.compile(
    r"(?<=[\d)]) (?!(?:time|hundred|thousand|\w+illion|dozen|lakh|crore|ciento|docena)s)"
    r"(?P<things>[a-zñ]{2,}s|people|children)(?:/(?P<per>[a-zñ]{3,}))?(?![\w(])(?=(?P<is_added> *[-+])?)"
)
_PERCENTAGE = re.compile(r"(?<![\w.])(\d*\.?\d+) ?%(?!\s*[\w(]| -\d)")  # before an operand, % gives a remainder
_SPANISH_UNITS = {
    "meter": "metro", "gram": "gramo", "liter": "litro", "second": "segundo", "minute": "minuto", "hour": "hora",
    "day": "dia", "week": "semana", "year": "año", "joule": "julio", "watt": "vatio", "volt": "voltio",
    "ampere": "amperio", "ohm": "ohmio", "hertz": "hercio", "calorie": "caloria", "metric_ton": "tonelada",
}  # fmt: skip


class CalculationError(ValueError):
    """The expression is not plain arithmetic, or has no value."""


def evaluate(expression: str) -> float:
    """The value of an expression such as `120 km / 2 h`, in the units that it uses."""
    return magnitude_of(quantity_of(expression))


def have_same_value(one: str, other: str) -> bool:
    """Within half a percent. An expression without units is taken to be in those of the other."""
    first, second = quantity_of(one), quantity_of(other)
    if not (isinstance(first, float) or isinstance(second, float)):
        try:
            second = second.to(first.units)
        except TypeError:
            return False
    return math.isclose(magnitude_of(first), magnitude_of(second), rel_tol=0.005)


def steps_of(tree: ast.expr) -> list[float]:
    """The operands, and the values on the way to the result."""
    parts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.BinOp) and node is not tree)
    constants = [math.pi for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "pi"]
    return [magnitude_of(_value(part)) for part in parts] + constants


def is_a_unit(name: str) -> bool:
    try:
        return bool(name) and unit_registry().Unit(name) is not None
    except PINT_ERRORS:
        return False


def in_ascii(text: str) -> str:
    return with_carets(text).translate(_SYMBOLS).translate(_WITHOUT_ACCENTS).replace("°C", _CELSIUS)


def quantity_of(expression: str) -> Any:
    if len(expression) > _MAX_LENGTH:
        raise CalculationError("The expression is too long.")
    try:
        value = _value(tree_of(expression))
        if not math.isfinite(getattr(value, "magnitude", value)):
            raise OverflowError("not finite")
    except (SyntaxError, ArithmeticError, TypeError, AttributeError, ValueError) as error:
        raise CalculationError(f"{expression!r} cannot be computed: {error}") from error
    return value


def tree_of(expression: str) -> ast.expr:
    source = re.sub(r"(?<=\d),(?=\d{3}\b)", "", with_carets(expression).strip())
    source = _BARE_ANGLE.sub(_with_degrees, _SCIENTIFIC.sub(_as_one_number, source))
    source = SCALE_WORD.sub(lambda word: f"e{math.log10(SCALES[word['scale']]):.0f}", source)
    source = _PERCENTAGE.sub(r"(\1/100)", in_ascii(source).strip()).replace("°)", " degree)")
    return ast.parse(_AMOUNT.sub(_bound_to_its_unit, _without_things_counted(source)), mode="eval").body


def _bound_to_its_unit(found: re.Match[str]) -> str:
    """After a bracket the unit becomes a subscript, which binds more tightly than a division before the bracket."""
    return f"({found['number']}*{found['unit']})" if found["number"] else f")[{found['unit']}]"


def _with_degrees(call: re.Match[str]) -> str:
    """No book gives more than a full turn as a bare number of radians."""
    return f"{call[1]}({call[2]}°)" if abs(float(call[2])) > math.tau else call[0]


def _as_one_number(found: re.Match[str]) -> str:
    return f"{found['digits']}e{found['power'].strip('()')}" if found["digits"] else found[0]


def _without_things_counted(source: str) -> str:
    """Reads "3 pets" as 3. In a sum of unlike things, such as dollars and cents, the names stay and are refused."""
    counted = [found for found in _COUNTED.finditer(source) if not is_a_unit(found["things"])]
    if len({found["things"] for found in counted}) > 1 and any(found["is_added"] for found in counted):
        return source
    for found in reversed(counted):
        per = f"/{found['per']}" if is_a_unit(found["per"] or "") else ""
        source = source[: found.start()] + per + source[found.end() :]
    return source


def magnitude_of(value: Any) -> float:
    return float(getattr(value, "magnitude", value))


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return float(number)
        case ast.Name(id="pi"):
            return math.pi
        case ast.Name(id=unit):
            return unit_registry().Quantity(1.0, unit)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            second = _value(right)
            if isinstance(sign, ast.Pow) and abs(second) > _MAX_EXPONENT:
                raise OverflowError("the exponent is too large")
            return _OPERATORS[type(sign)](_value(left), second)
        case ast.Subscript(value=amount, slice=units) if not isinstance(factor := _value(units), float):
            return _value(amount) * factor
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument], keywords=[]):
            return _value(argument) ** 0.5
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _PLAIN_FUNCTIONS:
            return _PLAIN_FUNCTIONS[name](_value(argument))
    raise ValueError("only numbers, units and arithmetic are allowed")


@cache
def unit_registry() -> Any:
    import pint

    units: Any = pint.UnitRegistry()
    units.define(f"{_CELSIUS} = [{_CELSIUS}]")
    for unit, name in _SPANISH_UNITS.items():
        units.define(f"@alias {unit} = {name}")
    return units

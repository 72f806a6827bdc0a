"""Finds the numbers of an answer, and writes others in their style."""

import math
import re
from collections.abc import Iterable, Iterator

from qacgen_assets.hard_negatives.drafts import Draft, edited
from qacgen_assets.judged_triplets.arithmetic import CalculationError, evaluate
from qacgen_assets.judged_triplets.calculator import matches_result
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.language.numbers import NUMBER, number_values, raised, with_carets

_POWER_OF_TEN = re.compile(r"(\s*[×x*·]\s*10\^|e)\(?[-−+]?\d+\)?$")
_MOST_SCALE = 1000


def value_of(written: str, language: str) -> float | None:
    """Null if the number can be read in two ways, or is too extreme to calculate with."""
    values = list(number_values(written, language))
    return values[0] if len(values) == 1 and (not values[0] or 1e-200 < abs(values[0]) < 1e200) else None


def written_like(model: str, value: float, language: str) -> str:
    """`value` with the digits, decimals, separators and notation of the number `model`."""
    if power := _POWER_OF_TEN.search(with_carets(model)):
        exponent = math.floor(math.log10(abs(value))) if value else 0
        ending = f"{power[1]}{exponent}" if power[0] in model else power[1].removesuffix("^") + raised(exponent)
        return written_like(model[: power.start()], value / 10**exponent, language) + ending
    mark = "." if language == "en" else _decimal_mark(model)
    decimals = sum(map(str.isdecimal, model.partition(mark)[2]))
    # A rounded-off value could be zero, or the right answer.
    while abs(round(value, decimals) - value) > 0.02 * abs(value):
        decimals += 1
    separator = re.search(r"\d(\D)\d{3}", model.partition(mark)[0])
    written = f"{value:_.{decimals}f}".replace(".", mark).replace("_", separator[1] if separator else "")
    written = written.replace("-", "−") if "−" in model else written
    zero = next((ord(each) - int(each) for each in model if each.isdecimal()), ord("0"))
    return written.translate({ord("0") + digit: zero + digit for digit in range(10)})


def _decimal_mark(number: str) -> str:
    """Its last mark, unless that occurs twice and so parts thousands."""
    marks = re.findall(r"[.,]", number) or ["."]
    return {".": ",", ",": "."}[marks[-1]] if marks.count(marks[-1]) > 1 else marks[-1]


def stated_result(item: JudgedItem) -> re.Match[str] | None:
    """Where the answer states the value of the item's expression."""
    if not item.expression:
        return None
    numbers = list(NUMBER.finditer(item.answer))
    ends = [number.start() for number in numbers[1:]] + [len(item.answer)]
    for number, end in reversed(list(zip(numbers, ends, strict=False))):
        if matches_result(item.expression, item.answer[number.start() : end], item.language):
            return number
    return None


def has_the_right_amount(item: JudgedItem, text: str, *, may_paraphrase: bool) -> bool:
    """Whether other figures still give the answer, as 1500 m does 1.5 km. The verifier does no arithmetic."""
    numbers = NUMBER.findall(item.answer)
    expression = item.expression or (item.answer.rstrip(".") if may_paraphrase and len(numbers) == 1 else "")
    return bool(expression) and NUMBER.findall(text) != numbers and matches_result(expression, text, item.language)


def miscalculated(item: JudgedItem, expressions: Iterable[str]) -> Iterator[Draft]:
    """The answer with the result of each faulty expression in place of its own."""
    result = stated_result(item)
    stated = value_of(result[0], item.language) if result else None
    if not (item.expression and result and stated):
        return
    right = evaluate(item.expression)
    for expression in expressions:
        try:
            wrong = evaluate(expression)
        except CalculationError:
            continue
        if not 1 / _MOST_SCALE <= abs(wrong / right) <= _MOST_SCALE or math.isclose(wrong, right, rel_tol=0.05):
            continue
        # The answer may be in another unit than the expression, or a percentage.
        value = wrong if math.isclose(stated, right, rel_tol=0.05) else wrong * stated / right
        if is_possible(value, stated, item.answer[result.end() :]):
            yield edited(item, *result.span(), written_like(result[0], value, item.language))


def is_possible(value: float, original: float, following: str) -> bool:
    """A share stays a share, and an amount keeps its sign: anything else gives itself away."""
    is_share = re.match(r"\s*(%|per ?cent|por ciento)", following) and original <= 100
    return value * original >= 0 and not (is_share and value > 100)

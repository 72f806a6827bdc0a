"""The right number in a wrong unit of the same quantity."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.strategies.bounds import is_still_true
from qacgen_resources.language.numbers import NUMBER

# Each unit gives way to a neighbour in its row, which starts with the smallest.
_SCALES = [
    "nm µm mm cm m km", "mg g kg", "ms s min h", "mL L", "J kJ MJ", "N kN", "W kW MW", "mV V kV", "Hz kHz MHz",
    "Pa kPa MPa", "km/h m/s", "°F °C", "cal kcal", "bits bytes kilobytes", "thousand million billion",
    "nanometers micrometers millimeters centimeters meters kilometers", "millimetres centimetres metres kilometres",
    "inches feet yards miles", "milligrams grams kilograms", "ounces pounds tons", "milliliters liters",
    "seconds minutes hours days weeks months years", "joules kilojoules", "watts kilowatts", "cents dollars",
    "milímetros centímetros metros kilómetros", "miligramos gramos kilogramos", "segundos minutos días meses años",
]  # fmt: skip
_NEIGHBOURS = {
    unit: [(units[other], other > place) for other in (place + 1, place - 1) if 0 <= other < len(units)]
    for units in map(str.split, _SCALES)
    for place, unit in enumerate(units)
}
_UNIT = re.compile(rf"(?:(?<=\d )|(?<=\d)(?=°))({'|'.join(sorted(_NEIGHBOURS, key=len, reverse=True))})(?![\w/])")
_AMOUNT_AT_THE_END = re.compile(rf"(?:{NUMBER.pattern}) ?$")
_SAME_IN_BOTH_SCALES = re.compile(r"(?<!\d)[-−–]40 ?°")


def unit_changes(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    # The last amount is the result; those before it are usually the question's own.
    for unit in list(_UNIT.finditer(item.answer))[-1:]:
        if _SAME_IN_BOTH_SCALES.search(item.answer[: unit.start() + 1][-5:]):
            return
        before, after = _AMOUNT_AT_THE_END.sub("", item.answer[: unit.start()]), item.answer[unit.end() :]
        for other, is_larger in _NEIGHBOURS[unit[0]]:
            if not is_still_true(before, after, is_larger=is_larger):
                yield edited(item, *unit.span(), other)
                return

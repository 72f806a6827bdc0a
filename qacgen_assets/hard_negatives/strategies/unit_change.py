"""The right number in a wrong unit of the same quantity."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited

# Each unit gives way to a neighbour in its row.
_SCALES = [
    "nm µm mm cm m km", "mg g kg", "ms s min h", "mL L", "J kJ MJ", "N kN", "W kW MW", "mV V kV", "Hz kHz MHz",
    "Pa kPa MPa", "m/s km/h", "°C °F", "cal kcal", "bits bytes kilobytes", "thousand million billion",
    "nanometers micrometers millimeters centimeters meters kilometers", "millimetres centimetres metres kilometres",
    "inches feet yards miles", "milligrams grams kilograms", "ounces pounds tons", "milliliters liters",
    "seconds minutes hours days weeks months years", "joules kilojoules", "watts kilowatts", "cents dollars",
    "milímetros centímetros metros kilómetros", "miligramos gramos kilogramos", "segundos minutos días meses años",
]  # fmt: skip
_NEIGHBOURS = {
    unit: [*units[place + 1 : place + 2], *units[max(place - 1, 0) : place]]
    for units in map(str.split, _SCALES)
    for place, unit in enumerate(units)
}
_UNIT = re.compile(rf"(?:(?<=\d )|(?<=\d)(?=°))({'|'.join(sorted(_NEIGHBOURS, key=len, reverse=True))})(?![\w/])")


def unit_changes(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    # The last amount is the result; those before it are usually the question's own.
    for unit in list(_UNIT.finditer(item.answer))[-1:]:
        yield edited(item, *unit.span(), _NEIGHBOURS[unit[0]][0])

"""Arabic numerals in any script, and Roman ones."""

import re

_ROMAN = re.compile(r"(?=[clxvi])c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_STEPS = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def roman_value(text: str) -> int | None:
    if not (text.islower() or text.isupper()) or not _ROMAN.fullmatch(rest := text.lower()):
        return None
    value = 0
    for step, letters in _ROMAN_STEPS:
        while rest.startswith(letters):
            value, rest = value + step, rest[len(letters) :]
    return value


def numeral_value(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 6 else roman_value(text)


def written_like(value: int, example: str) -> str:
    """The value in the numerals of the example."""
    if example.isdecimal():
        zero = ord(example[0]) - int(example[0])
        return "".join(chr(zero + int(digit)) for digit in str(value))
    text = ""
    for step, letters in _ROMAN_STEPS:
        count, value = divmod(value, step)
        text += letters * count
    return text.upper() if example.isupper() else text

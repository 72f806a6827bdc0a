"""Another number of the same sort: a nearby year, a neighbouring count, a multiple of a measure."""

import random
import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited, mentions
from qacgen_assets.hard_negatives.strategies.amounts import is_possible, stated_result, value_of, written_like
from qacgen_assets.hard_negatives.strategies.bounds import is_still_true
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.language.numbers import NUMBER, NUMBER_WORDS, numbers_missing
from qacgen_resources.language.words import stop_words

# From two, so that the noun after the number stays plural.
_COUNTS = {language: NUMBER_WORDS[language][2:] for language in ("en", "es")}
_MAGNITUDES = ("tens", "hundreds", "thousands", "millions", "billions", "trillions")
_YEAR = re.compile(r"1\d{3}|20[0-2]\d")
_BEFORE_A_YEAR = re.compile(r"(?<!\d )(?<!one )\b(?:in|since|until|the|en|desde|hasta) $", re.IGNORECASE)
_NO_UNIT = re.compile(r" [A-Z][a-z]{3,}\b")  # "In 1914 Germany", but not "in 1500 metres"
_ERA_BEFORE, _ERA_AFTER = re.compile(r"\b(?:AD|A\.D\.) $"), re.compile(r" ?(?:AD\b|CE\b|A\.D\.|C\.E\.|d\. ?C\.)")
_MONTH = (
    "(?:January|February|March|April|May|June|July|August|September|October|November|December"
    "|(?i:enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre))"
)
# What a part of a date or a time may become. "#" stands for the number, and the first match counts.
_CALENDAR = (
    (re.compile(rf"\b{_MONTH} #|# (?:de |of )?{_MONTH}\b"), range(1, 29)),
    (re.compile(r"\d:#(?![:\d])"), range(10, 60)),
    (re.compile(r"#:[0-5]\d\b"), range(1, 24)),
)
_RANGE = re.compile(r"\d\s*(?:[-–]|to|and|or|a|y|o)\s*\d")


def number_changes(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    result = stated_result(item)
    numbers = [result] if result else [n for n in NUMBER.finditer(item.answer) if _is_asked_for(n, item)]
    counts = _COUNTS.get(item.language, ())
    words = [word for word in re.finditer(r"(?<![\w-])\w+(?![\w-])", item.answer) if word[0].lower() in counts]
    magnitudes = re.finditer(rf"\b({'|'.join(_MAGNITUDES)})\b(?! of ({'|'.join(_MAGNITUDES)}))", item.answer, re.I)
    yield from in_turn(
        [_other_numbers(subject, number) for number in numbers]
        + [_other_counts(item, word, counts) for word in words if not mentions(item.question, word[0])]
        + [_other_counts(item, word, _MAGNITUDES) for word in magnitudes if not mentions(item.question, word[0])]
    )


def _is_asked_for(number: re.Match[str], item: JudgedItem) -> bool:
    """Not a number that the question gives, nor a part of a name such as CO2 or 3rd."""
    before, after = item.answer[: number.start()], item.answer[number.end() :]
    in_name = re.search(r"[^\W\d]-?$", before[-2:]) or re.match(r"(st|nd|rd|th)\b|\) |['′’](?!s)", after)
    return not in_name and bool(numbers_missing(number[0], item.question, item.language))


def _other_numbers(subject: Subject, number: re.Match[str]) -> Iterator[Draft]:
    item = subject.item
    value = value_of(number[0], item.language)
    if value is None:
        return
    before, after = item.answer[: number.start()], item.answer[number.end() :]
    unit = re.match(r" ?([^\W\d]{2,}|[%°])| (\w)", after)
    is_measure = item.expression or (unit and unit[0].strip().lower() not in stop_words(item.language))
    is_dated = not item.expression and _BEFORE_A_YEAR.search(before) and _NO_UNIT.match(after)
    has_an_era = number[0].isdigit() and (_ERA_BEFORE.search(before) or _ERA_AFTER.match(after))
    is_year = bool(has_an_era or (_YEAR.fullmatch(number[0]) and (is_dated or not is_measure)))
    if is_year:
        others = [value + step * (10 if after.startswith("s") else 1) for step in (-12, -7, -3, 4, 9)]
        others = [other for other in others if 0 < other <= max(value, 2020)]
    elif number[0].isdigit() and value <= 12:
        others = [value + step for step in (-2, -1, 1, 2, 3) if value + step > 1]
    else:
        others = [value * factor for factor in (0.25, 0.5, 0.75, 1.5, 2, 3)]
        others = [round(other) for other in others] if number[0].isdigit() else others
    # Otherwise the right answer would always be the second smallest.
    random.Random(item.id).shuffle(others)
    for other in others:
        text = written_like(number[0], other, item.language)
        if (
            is_possible(other, value, after)
            and not is_still_true(before, after, is_larger=other > value, is_year=is_year)
            and _fits_the_calendar(number, other)
            and not _upsets_range(item, number, other)
            and not (value == 1 and re.match(r" [^\W\d]{3,}", after))  # "2 hour"
            and numbers_missing(text, subject.quotes, item.language)
        ):
            yield edited(item, *number.span(), text)


def _other_counts(item: JudgedItem, word: re.Match[str], counts: tuple[str, ...]) -> Iterator[Draft]:
    place = counts.index(word[0].lower())
    before, after = item.answer[: word.start()], item.answer[word.end() :]
    for other in (place + 1, place - 1, place + 2, place + 3, place - 2, place - 3):
        if 0 <= other < len(counts) and not is_still_true(before, after, is_larger=other > place):
            yield edited(item, *word.span(), counts[other])


def _fits_the_calendar(number: re.Match[str], other: float) -> bool:
    before, after = number.string[: number.start()][-16:], number.string[number.end() :][:16]
    if not re.fullmatch(r"\d\d" if before.endswith(":") else r"\d\d?", number[0]):  # 3:1 is no time
        return True
    return next((other in allowed for place, allowed in _CALENDAR if place.search(f"{before}#{after}")), True)


def _upsets_range(item: JudgedItem, number: re.Match[str], other: float) -> bool:
    """Whether `other` would turn a range such as "10 to 20" round, or only narrow it."""
    for link in _RANGE.finditer(item.answer):
        is_first, is_last = link.start() == number.end() - 1, link.end() == number.start() + 1
        value = value_of(number[0], item.language) or 0
        if (is_first and other > value) or (is_last and other < value):
            return True
    return False

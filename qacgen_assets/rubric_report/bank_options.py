"""Finds a bank question's options and its right answer, in the layouts that banks use."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.records.cells import text_of, unpacked
from qacgen_resources.records.shape import Record, plain_name

_OPTION_COLUMN = re.compile(r"(?:option|choice|answer|opcion)(?P<place>[a-h1-8])|(?P<letter>[a-h])")
_DISTRACTOR_COLUMN = re.compile(r"(?:distractor|wrong(?:answer)?|incorrect(?:answer)?)(?P<place>[a-h1-8])")
_LETTER = re.compile(r"(?:option |choice )?\(?([a-z])[.)]?", re.IGNORECASE)
_LETTERED = re.compile(r"\(?([a-z])[.)]\s+", re.IGNORECASE)


def as_typed(cell: Any) -> str:
    """A section's number or an option's place, which a spreadsheet may have turned into 2.0 or 2,1."""
    text = unicodedata.normalize("NFKC", text_of(cell))
    return text.replace(",", ".").removesuffix(".0") if re.fullmatch(r"[0-9]+[.,][0-9]+", text) else text


def shuffled(question: str, options: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(options, key=lambda option: content_hash(question, option)))


class OptionsReader:
    """The whole file decides whether an answer such as "B" or "2" is an option's text or its place."""

    def __init__(self, path: Path, records: Sequence[Record], rows: Sequence[Mapping[str, Any]]) -> None:
        self._rows = rows
        self._options = [
            _without_letters(_listed(row["options"]) or _spread(record, _OPTION_COLUMN))
            for record, row in zip(records, rows, strict=True)
        ]
        self._distractors = [
            list(filter(None, _listed(row["distractors"]) or _spread(record, _DISTRACTOR_COLUMN)))
            for record, row in zip(records, rows, strict=True)
        ]
        keyed = [
            (answer, options)
            for row, options in zip(rows, self._options, strict=True)
            if options and (answer := text_of(row["answer"]))
        ]
        self._by_letter = _are_places(keyed, _is_an_options_letter)
        numbered = [(as_typed(answer), options) for answer, options in keyed if _is_an_options_number(answer, options)]
        self._first_number = _first_number(path, numbered) if _are_places(keyed, _is_an_options_number) else None

    def read(self, place: int) -> tuple[tuple[str, ...], str]:
        """The options, none for an open question, and the answer's text."""
        row, options = self._rows[place], self._options[place]
        answer = text_of(row["answer"])
        if not options and self._distractors[place]:
            return shuffled(text_of(row["question"]), [answer, *self._distractors[place]]), answer
        index = self._index(answer, as_typed(row["answer_index"]), options)
        if index is not None and 0 <= index < len(options):
            answer = options[index]
        return tuple(filter(None, options)), answer

    def _index(self, answer: str, from_zero: str, options: Sequence[str]) -> int | None:
        if _is_number(from_zero):
            return int(from_zero)
        if self._first_number is not None and _is_number(as_typed(answer)):
            return int(as_typed(answer)) - self._first_number
        letter = _LETTER.fullmatch(answer)
        if not (letter and self._by_letter):
            for text in (answer, _LETTERED.sub("", answer, count=1)):
                same = [at for at, option in enumerate(options) if option.casefold() == text.casefold()]
                if same:
                    return options.index(text) if text in options else same[0]
        return ascii_lowercase.find(letter[1].casefold()) if letter else None


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,2}", text))


def _is_an_options_letter(answer: str, options: Sequence[str]) -> bool:
    letter = _LETTER.fullmatch(answer)
    return bool(letter and letter[1].casefold() in ascii_lowercase[: len(options)])


def _is_an_options_number(answer: str, options: Sequence[str]) -> bool:
    return _is_number(number := as_typed(answer)) and int(number) <= len(options)


def _are_places(keyed: Sequence[tuple[str, Sequence[str]]], is_a_place: Callable[[str, Sequence[str]], bool]) -> bool:
    """By a vote of the answers that can be read only one way, so that one mistyped row changes no other."""
    return sum(is_a_place(answer, options) - (answer in options) for answer, options in keyed) > 0


def _first_number(path: Path, keyed: Sequence[tuple[str, Sequence[str]]]) -> int:
    has_zero = any(int(answer) == 0 for answer, _ in keyed)
    if has_zero == any(int(answer) == len(options) for answer, options in keyed):
        raise InputError(
            f"{path}: answers such as {keyed[0][0]!r} may count the options from 0 or from 1.\n"
            "Give the right option's letter or its text."
        )
    return 0 if has_zero else 1


def _listed(cell: Any) -> list[str]:
    cell = unpacked(cell)
    if isinstance(cell, dict):
        cell = cell["text"] if isinstance(cell.get("text"), list) else _by_letter(cell)
    if not isinstance(cell, list):
        cell = _split(text_of(cell))
    return _in_place([text_of(each.get("text") if isinstance(each, dict) else each) for each in cell])


def _by_letter(options: dict[Any, Any]) -> list[Any]:
    """Keys that are letters give the places, whatever their order, and even if one is missing."""
    lettered = {str(key).lower(): option for key, option in options.items()}
    return list(map(lettered.get, "abcdefgh") if lettered.keys() <= set("abcdefgh") else options.values())


def _split(text: str) -> list[str]:
    """Blank lines, marks at both ends and marks that are all doubled are layout, and no empty options."""
    mark = next((mark for mark in ("\n", "|", ";") if mark in text), "\n")
    parts = [part.strip() for part in text.split(mark)]
    is_layout = mark == "\n" or not (parts[0] or parts[-1]) or not any(parts[1::2])
    return list(filter(None, parts)) if is_layout else parts


def _spread(record: Record, column: re.Pattern[str]) -> list[str]:
    """From a column each."""
    named = ((column.fullmatch(plain_name(name)), cell) for name, cell in record.items())
    cells = sorted((found[found.lastindex or 0], text_of(cell)) for found, cell in named if found)
    return _in_place([text for _, text in cells])


def _in_place(options: list[str]) -> list[str]:
    """An empty one keeps its place, so that the letters after it stay right. Those at the end are dropped."""
    return options[: max((at for at, option in enumerate(options, 1) if option), default=0)]


def _without_letters(options: list[str]) -> list[str]:
    """Only if they run A, B, C: "E. coli" keeps its letter."""
    marks = [(at, _LETTERED.match(option)) for at, option in enumerate(options) if option]
    if not all(mark and ascii_lowercase.find(mark[1].lower()) == at for at, mark in marks):
        return options
    return [_LETTERED.sub("", option, count=1) for option in options]

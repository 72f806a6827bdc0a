"""An item's wording: read from its rows, changed by a person, and put back."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from qacgen_assets.assessment.parts import TOO_FEW_OPTIONS, with_parts
from qacgen_assets.judged_triplets.calculator import matches_result
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import OPTIONS, ItemNegatives
from qacgen_resources.lake.rows.reviews import ItemText, PartText

MOST_CHARACTERS = 5000
MOST_MARKS = 100
# XML can hold none of these, and UTF-8 no surrogate.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def text_of(item: JudgedItem, negatives: ItemNegatives | None) -> ItemText:
    return ItemText(
        question=item.question,
        answer=item.answer,
        stimulus=item.stimulus,
        parts=tuple(PartText(question=part.question, answer=part.answer, marks=part.marks) for part in item.parts),
        **(negatives.model_dump(include={"options", "answer_index", "option_reasons"}) if negatives else {}),
    )


def with_text(item: JudgedItem, text: ItemText) -> JudgedItem:
    """An open item that is given options becomes a multiple-choice one."""

    def expression(arithmetic: str | None, old: str, new: str) -> str | None:
        return arithmetic if arithmetic and (old == new or matches_result(arithmetic, new, item.language)) else None

    if item.parts:
        parts = [
            part.model_copy(update={**dict(new), "expression": expression(part.expression, part.answer, new.answer)})
            for part, new in zip(item.parts, text.parts, strict=True)
        ]
        return with_parts(item.model_copy(update={"stimulus": text.stimulus}), parts)
    return item.model_copy(
        update={
            "format": "mcq" if text.options else item.format,
            "reasons": tuple(each for each in item.reasons if not (text.options and each == TOO_FEW_OPTIONS)),
            "question": text.question,
            "answer": text.answer,
            "expression": expression(item.expression, item.answer, text.answer),
        }
    )


def edited(item: JudgedItem, text: ItemText, changes: Mapping[str, Any]) -> ItemText:
    """Raises InputError unless the result is a whole item."""
    try:
        new = ItemText.model_validate(text.model_dump() | _tidied(changes))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"`{'.'.join(map(str, fault['loc']))}` can't be changed like that: {fault['msg']}.") from error
    if new.options and new.answer_index in range(len(new.options)):
        new = _with_key_and_reasons(text, new, has_reasons="option_reasons" in changes)
    check_whole(item, new)
    if item.parts:
        new = new.model_copy(update=with_text(item, new).model_dump(include={"question", "answer"}))
    return new


def check_whole(item: JudgedItem, text: ItemText) -> None:
    """Raises InputError for an item that no export could use."""
    if len(text.parts) != len(item.parts) or bool(text.stimulus) != bool(item.parts):
        raise InputError("A structured item has a scenario and four parts, and no other item has either.")
    if not all(each.question and each.answer for each in text.parts or [text]):
        raise InputError("A question or an answer is empty. Write it, or discard the item.")
    if not all(1 <= part.marks <= MOST_MARKS for part in text.parts):
        raise InputError(f"A part carries from 1 to {MOST_MARKS} marks.")
    if item.format == "mcq" or text.options or text.answer_index is not None or text.option_reasons:
        if item.parts or not item.answerable:
            raise InputError("Only a single question that the book answers can have options.")
        if not len(text.options) == len({" ".join(each.split()) for each in text.options} - {""}) == OPTIONS:
            raise InputError(f"A multiple-choice item needs {OPTIONS} options that differ. Edit it, or discard it.")
        if text.answer_index not in range(OPTIONS) or len(text.option_reasons) != OPTIONS:
            raise InputError("Mark one of the options as right, and give a reason for each or for none.")


def _with_key_and_reasons(old: ItemText, new: ItemText, *, has_reasons: bool) -> ItemText:
    """The answer is the right option. Unless reasons are given, one goes when its option or its role changes."""
    options, key = list(new.options), new.answer_index or 0
    if new.options == old.options and key == old.answer_index and new.answer != old.answer:
        options[key] = new.answer
    known = {(option, at == old.answer_index): old.option_reasons[at] for at, option in enumerate(old.options)}
    reasons = tuple(known.get((option, at == key), "") for at, option in enumerate(options))
    reasons = new.option_reasons if has_reasons and new.option_reasons else reasons
    return new.model_copy(update={"options": tuple(options), "answer": options[key], "option_reasons": reasons})


def _tidied(value: Any, depth: int = 0) -> Any:
    if isinstance(value, str):
        if len(value) > MOST_CHARACTERS:
            raise InputError(f"A text has {len(value):,} characters, and the most is {MOST_CHARACTERS:,}. Shorten it.")
        return _UNPRINTABLE.sub("", re.sub(r"\r\n?|[\x0b\x0c]", "\n", value)).strip()
    if isinstance(value, Mapping) and depth <= 2:
        return {name: _tidied(each, depth + 1) for name, each in value.items()}
    if isinstance(value, list | tuple) and depth <= 1:
        return [_tidied(each, depth + 1) for each in value]
    return value

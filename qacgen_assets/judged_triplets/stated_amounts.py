"""Reads the amounts that an answer states, each with its sign, fraction or power, and leaves out its working."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from qacgen_resources.language.markdown import without_bold
from qacgen_resources.language.numbers import NUMBER, SCALE_WORD, SCALES, number_values, with_carets, with_plain_numbers

_AMOUNT = re.compile(
    r"(?<![\w.,^√])(?:(?P<minus>[-−])?(?:(?P<whole>\d{1,9}) )?(?P<top>\d{1,9})/(?P<bottom>[1-9]\d{0,8})(?![.,]?\d)"
    rf"|10\^\(?(?P<power>[-−]?\d{{1,2}})\b\)?|{NUMBER.pattern})"
)
_IS_WORKING = re.compile(r"\)?(?: ?[^\W\d][\w/^]{0,6})?\)? ?(?:[+×*÷/·^]|[-−x] ) ?[(\d$][^=,;]*=")
_ENDS_IN_OPERATOR = re.compile(r"(?:[+×*÷/·]| [-−x] ) ?[($]?$")
_EQUALS_FOLLOWS = re.compile(r"\)?(?: ?[^\W\d][\w/^]{0,6})?\)? ?[=≈]")
_DENIES = re.compile(r"\b(?:not|rather than|instead of|no|no es|en vez de) \W?$", re.I)
_CONCLUDES = re.compile(r"(?:[=≈]|\b(?:is|are|be|equals|gives|or|es|son|o)\b:?) ?(?:about |approximately )?\W?$")
_GIVES_A_REASON = re.compile(r"\b(?:since|because|where|given|porque|ya que|donde)\b(?:(?!\bso\b)[^,;.:)])*$")


@dataclass(frozen=True)
class Amount:
    values: set[float]
    written: str
    following: str
    """The rest of the answer, which may start with a unit."""
    scales: tuple[float, ...]
    """Both ways for "3 million", since a sum is often done in millions."""
    is_conclusion: bool


def stated_amounts(answer: str, language: str) -> Iterator[Amount]:
    text = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), with_carets(answer))
    text = without_bold(text).replace("\u2044", "/")
    text = with_plain_numbers(" ".join(text.split()))
    for found in _AMOUNT.finditer(text):
        before, after = text[: found.start()][-30:], text[found.end() :][:200]
        is_operand = _IS_WORKING.match(after) or (_ENDS_IN_OPERATOR.search(before) and _EQUALS_FOLLOWS.match(after))
        if not (is_operand or _DENIES.search(before) or before.endswith(("^-", "^("))):
            word = SCALE_WORD.match(after)
            scales, after = ((1.0, SCALES[word["scale"]]), after[word.end() :]) if word else ((1.0,), after)
            is_conclusion = bool(_CONCLUDES.search(before)) and not _GIVES_A_REASON.search(before)
            yield Amount(_values(found, language), found[0], after, scales, is_conclusion)


def _values(found: re.Match[str], language: str) -> set[float]:
    if found["top"]:
        size = int(found["whole"] or 0) + int(found["top"]) / int(found["bottom"])
        return {-size if found["minus"] else size}
    return {10.0 ** int(found["power"].replace("−", "-"))} if found["power"] else number_values(found[0], language)

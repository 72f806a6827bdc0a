"""A formula upside down: the ratio inverted, or the square taken for the root."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.strategies.amounts import miscalculated

_DIVISION = re.compile(r"[/÷]\s*[\d(]")
_SIDE = r"(?:\([^()]+\)|[\w^²³]+)"
_WRITTEN_RATIO = re.compile(rf"(?<== )({_SIDE})( ?/ ?)({_SIDE})(?![\w(^/])")


def formula_inversions(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    if expression := item.expression:
        inverted = [f"1 / ({expression})"] if _DIVISION.search(expression) else []
        unrooted = [expression.replace("sqrt", "")] if "sqrt" in expression else []
        yield from miscalculated(item, inverted + unrooted)
    else:
        for ratio in _WRITTEN_RATIO.finditer(item.answer):
            yield edited(item, *ratio.span(), ratio[3] + ratio[2] + ratio[1])

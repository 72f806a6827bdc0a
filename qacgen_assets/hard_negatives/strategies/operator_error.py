"""The slip of using one operator for another, in a calculation or in a formula that the answer states."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.strategies.amounts import miscalculated

_SLIPS = {"+": "-*", "-": "+", "−": "+", "*": "/+", "×": "/+", "·": "/+", "/": "*-", "÷": "*-", "^": "*", "**": "*"}
# Between two amounts: not the sign in 1e-3, nor the stroke or the power in m/s^2.
_OPERATOR = re.compile(r"(?:(?<=[\d)])(?:\*\*|\^)|(?<=[\w)])(?<!\de) ?[-−+*×·/÷](?!\*))(?= ?(?:[\d(]|sqrt|pi\b))")
_WRITTEN_SLIPS = {"+": "−", "−": "+", "×": "/", "*": "/", "/": "×", "<": ">", ">": "<", "≤": "≥", "≥": "≤", "==": "!="}
_WRITTEN_OPERATOR = re.compile(r"(?<=[\w)] )(?:==|[+−×*/<>≤≥])(?= [\w(])")


def operator_errors(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    if expression := item.expression:
        yield from miscalculated(
            item,
            (
                expression[: sign.start()] + slip + expression[sign.end() :]
                for sign in _OPERATOR.finditer(expression)
                for slip in _SLIPS[sign[0].strip()]
            ),
        )
    elif "=" in item.answer or "<" in item.answer or ">" in item.answer:
        for sign in _WRITTEN_OPERATOR.finditer(item.answer):
            yield edited(item, *sign.span(), _WRITTEN_SLIPS[sign[0]])

"""A cell's value, however its file spells it."""

import ast
import json
import warnings
from contextlib import suppress
from typing import Any

from qacgen_resources.encodable import encodable


def text_of(cell: Any) -> str:
    """Empty for a blank cell: null, NaN, spaces or an empty list."""
    if cell is None or cell != cell or cell in ([], {}):
        return ""
    return encodable(str(cell).replace("\xa0", " ").replace("\0", "").strip())


def unpacked(cell: Any) -> Any:
    """pandas writes a list into a CSV cell as Python source."""
    if not (isinstance(cell, str) and cell.startswith(("['", '["', "[{", "[]"))):
        return cell
    for parse in (json.loads, ast.literal_eval):
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return parse(cell)
    return cell

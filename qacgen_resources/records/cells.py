"""A cell's value, however its file spells it."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

from qacgen_resources.encodable import encodable

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_NUMPY_ARRAY = re.compile(rf"\[(?:(?:{_QUOTED.pattern})\s*)++\]")
_PAGE_CONTENT = re.compile(rf"page_content=({_QUOTED.pattern})")  # of LangChain's documents


def text_of(cell: Any) -> str:
    """Empty for a blank cell: null, NaN, spaces or an empty list."""
    if cell is None or cell != cell or cell in ([], {}):
        return ""
    return encodable(str(cell).replace("\xa0", " ").replace("\0", "").strip())


def unpacked(cell: Any) -> Any:
    """pandas writes a list into a CSV cell as Python source."""
    if isinstance(cell, str) and cell.startswith("[Document(") and (texts := _PAGE_CONTENT.findall(cell)):
        return unpacked(f"[{','.join(texts)}]")
    if not (isinstance(cell, str) and cell.startswith(("['", '["', "[{", "[]"))):
        return cell
    # numpy writes no commas, and Python would join its texts into one.
    source = f"[{','.join(_QUOTED.findall(cell))}]" if _NUMPY_ARRAY.fullmatch(cell) else cell
    for parse in (json.loads, ast.literal_eval):
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return parse(source)
    return cell

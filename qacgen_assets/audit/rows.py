"""Turns a file's records into the rows that are judged."""

import ast
import json
import math
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qacgen_assets.audit.columns import REQUIRED, columns_for
from qacgen_assets.audit.files import Record
from qacgen_resources.errors import InputError

_TEXT_KEYS = ("text", "quote", "page_content", "content")


@dataclass(frozen=True)
class AuditRow:
    id: str
    question: str
    answer: str
    passages: tuple[str, ...]
    language: str | None = None
    expression: str | None = None
    marked_unanswerable: bool = False

    @property
    def context(self) -> str:
        return "\n\n".join(self.passages)


def rows_of(records: list[Record], path: Path) -> list[AuditRow]:
    """A row without an id gets its number, counted from 1."""
    if not records:
        raise InputError(f"{path}: has no rows. Each needs a question, an answer and a context.")
    names = list(dict.fromkeys(name for record in records for name in record))
    columns = {part: _filled_column(part, names, records) for part in ("id", *REQUIRED)}
    if missing := [part for part in REQUIRED if columns[part] is None]:
        found = ", ".join(ascii(name[:30]) for name in names[:8])
        raise InputError(
            f"{path}: has no {' or '.join(missing)} column (found {found}).\n"
            "Name the columns question, answer and context."
        )
    return [_row(record, columns, number) for number, record in enumerate(records, 1)]


def _filled_column(part: str, names: list[str], records: list[Record]) -> str | None:
    """Exports list all of their tool's fields, used or not, so an empty column yields to a filled one."""
    candidates = columns_for(part, names)
    filled = (name for name in candidates if any(_texts(record.get(name)) for record in records))
    return next(filled, candidates[0] if candidates else None)


def _row(record: Record, columns: dict[str, str | None], number: int) -> AuditRow:
    def first(name: str | None) -> str:
        return next(iter(_texts(record.get(name or ""))), "")

    passages = _texts(unpacked(record.get(columns["context"] or "")))
    # Our own items were judged on their quotes, and are again if those are really in the context.
    quotes = _texts(record.get("citations"))
    if quotes and all(any(quote in passage for passage in passages) for quote in quotes):
        passages = quotes
    return AuditRow(
        id=first(columns["id"]) or str(number),
        question=first(columns["question"]),
        answer=first(columns["answer"]),
        passages=tuple(passages),
        language=first("language").lower() or None,
        expression=first("expression") or None,
        marked_unanswerable=first("answerable").lower() == "false",
    )


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for element in value for text in _texts(element)]
    if isinstance(value, dict):
        return next((_texts(value[key]) for key in _TEXT_KEYS if key in value), [])
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return []
    # JSON can hold half of a surrogate pair, which no model or terminal takes.
    text = str(value).strip().encode(errors="replace").decode()
    return [text] if text else []


def unpacked(cell: Any) -> Any:
    """pandas writes a list of passages into a CSV cell as Python source."""
    if not (isinstance(cell, str) and cell.startswith(("['", '["', "[{", "[]"))):
        return cell
    for parse in (json.loads, ast.literal_eval):
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return parse(cell)
    return cell

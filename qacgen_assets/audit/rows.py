"""Reads the rows that are judged from a user's file."""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError
from qacgen_resources.language.no_answer import NO_ANSWER
from qacgen_resources.records.cells import unpacked
from qacgen_resources.records.files import read_records
from qacgen_resources.records.shape import Record, Shape, columns_of, first_columns, plain_name

# A reference goes before a system's response. An `answer` may be either.
_NAMES = {
    "id": "id item_id question_id qid query_id no number nr",
    "question": "question user_input input query questions question_text prompt pregunta frage pergunta domanda",
    "answer": """answer reference reference_answer expected_output ground_truth ground_truths correct_answer
        model_answer expected_answer answers answer_text response actual_output
        respuesta reponse antwort resposta risposta""",
    "context": """context reference_contexts reference_context contexts retrieved_contexts retrieval_context passage
        passages evidence source_text excerpt quote text contexto pasaje texto contexte kontext contesto""",
    **{name: name for name in ("language", "expression", "answerable", "parts")},
    "citations": "citations quotes",
    "reference": "reference_answer expected_output ground_truth ground_truths",
}
_REQUIRED = ("question", "answer", "context")
_QUESTIONS = Shape(_NAMES, _REQUIRED, "Each needs a question, an answer and a context.", "Split it, or audit a sample.")
_TEXT_KEYS = ("text", "quote", "page_content", "content", "sentences")
# SQuAD's `answers`, as pandas and `datasets` write them into a CSV cell.
_SQUAD_TEXTS = re.compile(r"""(?>.*?'text': )(?:array\()?(\[.*?\])(?=,\s+dtype=|, 'answer_start'|\}$)""", re.DOTALL)


@dataclass(frozen=True)
class AuditRow:
    id: str
    question: str
    answer: str
    passages: tuple[str, ...]
    language: str | None = None
    expression: str | None = None
    marked_unanswerable: bool = False
    parts: tuple["AuditRow", ...] = ()
    """Of a structured item, which is judged one question at a time."""

    @property
    def context(self) -> str:
        return "\n\n".join(self.passages)


def read_rows(path: Path) -> tuple[list[AuditRow], tuple[str, ...]]:
    """The rows, and warnings about the file's encoding. A row without an id gets its number, counted from 1."""
    records, warnings = read_records(path, _QUESTIONS)
    if not records:
        raise InputError(f"{path}: has no rows. {_QUESTIONS.needs}")
    merged = [_with_metadata(record) for record in records]
    columns = {part: _column(part, records if part in _REQUIRED else merged) for part in _NAMES}
    columns["id"] = _column("id", records) or columns["id"]
    if missing := [part for part in _REQUIRED if columns[part] is None]:
        raise InputError(
            f"{path}: has no {' or '.join(missing)} column (found {first_columns(records)}).\n"
            "Name the columns question, answer and context."
        )
    if plain_name(columns["answer"] or "") == "answer" and (other := _QUESTIONS.filled_column("reference", records)):
        warnings += (f"{path}: `{columns['answer']}` is judged. To judge `{other}`, leave out the other column.",)
    return [_row(record, columns, number) for number, record in enumerate(merged, 1)], warnings


def _with_metadata(record: Record) -> Record:
    """DeepEval keeps other keys in `additional_metadata`."""
    return {**beside, **record} if isinstance(beside := record.get("additional_metadata"), dict) else record


def _column(part: str, records: list[Record]) -> str | None:
    """One without text yields to a filled one, but is not missing: its rows are rejected one by one."""
    candidates = _QUESTIONS.columns_for(part, columns_of(records))
    filled = (name for name in candidates if any(_texts(record.get(name)) for record in records))
    return next(filled, candidates[0] if candidates else None)


def _row(record: Record, columns: dict[str, str | None], number: int) -> AuditRow:
    def first(part: str) -> str:
        return next(iter(_texts(cells.get(part))), "")

    if "right_option" in record:  # our CSV guards cells against spreadsheets
        record = {key: cell.removeprefix("'") if isinstance(cell, str) else cell for key, cell in record.items()}
    cells = {part: record.get(column) for part, column in columns.items() if column}
    passages = _texts(unpacked(cells["context"]))
    answer = _answer(record, columns["answer"] or "")
    # One blank makes pandas write a column of whole numbers as 1665.0.
    if re.fullmatch(r"-?\d+\.0", answer) and not (first("expression") or answer.lstrip("-") in " ".join(passages)):
        answer = answer.removesuffix(".0")
    # Some formats have no place for the mark.
    is_our_refusal = not passages and answer in NO_ANSWER.values()
    row = AuditRow(
        id=first("id") or str(number),
        question=first("question"),
        answer=answer,
        passages=_cited(cells, passages),
        language=first("language").lower() or None,
        expression=first("expression") or None,
        marked_unanswerable=first("answerable").lower() in ("false", "no", "0", "0.0") or is_our_refusal,
    )
    parts = listed if isinstance(listed := cells.get("parts"), list) else []
    return replace(row, parts=tuple(_part(row, part, passages) for part in parts if _is_a_part(part)))


def _answer(record: Record, column: str) -> str:
    """Only a column of several is unpacked: in a book on Python, one answer may well be "['a', 'b']"."""
    cell = record.get(column)
    if isinstance(cell, str) and column.strip().lower().endswith("s"):
        cell = unpacked(listed[1] if (listed := _SQUAD_TEXTS.match(cell)) else cell)
    return next(iter(_texts(cell)), "")


def _is_a_part(part: Any) -> bool:
    return isinstance(part, dict) and all(isinstance(part.get(key), str) for key in ("question", "answer"))


def _part(row: AuditRow, part: Record, passages: list[str]) -> AuditRow:
    question, answer = (encodable(part[key].strip()) for key in ("question", "answer"))
    return replace(row, question=question, answer=answer, passages=_cited(part, passages), expression=None)


def _cited(record: Record, passages: list[str]) -> tuple[str, ...]:
    """Our own items were judged on their quotes, and are again if those are really in the context."""
    cell = record.get("citations")
    quotes = _texts(cell.split("\n\n") if isinstance(cell, str) else cell)
    are_found = all(any(quote in passage for passage in passages) for quote in quotes)
    return tuple(quotes if quotes and are_found else passages)


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for element in value for text in _texts(element)]
    if isinstance(value, dict):
        return next((_texts(value[key]) for key in _TEXT_KEYS if key in value), [])
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return []
    text = encodable(str(value).strip())
    return [text] if text else []

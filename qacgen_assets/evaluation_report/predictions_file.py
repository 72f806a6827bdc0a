"""Reads and writes files of predictions."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from qacgen_assets.evaluation_report.predictions import (
    Malformed,
    Prediction,
    Run,
    has_a_systems_answer,
    is_dataset_row,
    may_keep_gold_context,
    passed_over,
    plain_keys,
    prediction_from,
)
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.records.files import read_records
from qacgen_resources.records.shape import Shape

MAX_MEGABYTES = 500
_SHAPE = 'Write one {"id": …, "answer": …, "contexts": […]} a line.'
_ID = ("id", "itemid", "questionid", "queryid", "qid", "name")
_QUESTION = ("question", "userinput", "input", "query")
_TABLES = (".csv", ".tsv", ".parquet")
_TABLE = Shape(
    {"id": " ".join((*_ID, *_QUESTION))}, ("id",), "Each needs an id.", "Keep the first ten contexts of each item."
)
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}
# With commas and brackets, a JSON array reads like JSONL. Joined files leave a byte order mark between rows.
_BETWEEN_ROWS = re.compile(r"(?:[\s,\[\]\ufeff\x1a]|```\w*)*+")
_SHOWN = 3
_MOST_PERFECT_FINDS = 0.8


def read_predictions(path: Path, items: Sequence[DatasetItem]) -> Run:
    rows, warnings = _table_rows(path) if path.suffix.lower() in _TABLES else _json_rows(path)
    known, ids = {item.id: item for item in items}, {item.question: item.id for item in items}
    predictions: dict[str, Prediction] = {}
    lines: dict[str, int] = {}
    keeps_gold: dict[str, bool] = {}
    has_copies, is_answered, unscored = False, False, None
    for line, row in rows:
        item_id, prediction = _parsed(row, f"{path}, line {line}", ids)
        if item_id in known and may_keep_gold_context(row):
            is_answered |= has_a_systems_answer(row, prediction, known[item_id].answer)
            keeps_gold[item_id] = _has_gold_context(prediction, known[item_id])
        if item_id in known and predictions.setdefault(item_id, prediction) != prediction:
            raise InputError(
                f"{path}, line {line}: {item_id} has another prediction on line {lines[item_id]}. Keep one."
            )
        lines.setdefault(item_id, line)
        has_copies |= is_dataset_row(row)
        unscored = unscored or passed_over(row, prediction)
    # Where many rows' `context` was overwritten, the column is the system's, and the others are perfect finds.
    if has_gold := is_answered and sum(keeps_gold.values()) > _MOST_PERFECT_FINDS * len(keeps_gold):
        predictions |= {key: replace(predictions[key], contexts=None) for key, is_gold in keeps_gold.items() if is_gold}
    if not lines:
        raise InputError(f"{path}: holds no predictions. {_SHAPE}")
    unknown = [item_id for item_id in lines if item_id not in known]
    if not predictions:
        raise InputError(
            f"{path}, line {lines[unknown[0]]}: {unknown[0][:60]!r} is no item of this dataset, nor is any other id.\n"
            f"Its ids look like {items[0].id!r}. Check the book and --version."
        )
    notes = [f"{path}: {warning}" for warning in warnings]
    if has_gold:
        notes.append(f"{path}: `context` holds the items' own passages, so it is not scored. Put yours in `contexts`.")
    elif has_copies:
        notes.append(
            f"{path}: its rows are copies of items. Where one has no `response`, its `answer` is scored as the "
            "system's, and so is its `context` if it has no `contexts` either."
        )
    if unscored:
        notes.append(f"{path}: a row has an `answer` and a different `{unscored}`. Only `answer` is scored.")
    if unknown:
        shown = ", ".join(f"{item_id[:60]!r} (line {lines[item_id]})" for item_id in unknown[:_SHOWN])
        more = f" and {len(unknown) - _SHOWN:,} more" if len(unknown) > _SHOWN else ""
        notes.append(f"{path}: unknown ids are not scored: {shown}{more}.")
    return Run(path.name, predictions, tuple(unknown), tuple(notes))


def to_jsonl(run: Run) -> str:
    rows = (
        {"id": item_id, **{name: value for name, value in asdict(prediction).items() if value is not None}}
        for item_id, prediction in run.predictions.items()
    )
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def _has_gold_context(prediction: Prediction, item: DatasetItem) -> bool:
    """The CSV export joins the passages, and may put an apostrophe before them."""
    given, gold = "\n\n".join(prediction.contexts or ()), "\n\n".join(passage.text for passage in item.context)
    return given in (gold, f"'{gold}")


def _table_rows(path: Path) -> tuple[Iterator[tuple[int, Any]], tuple[str, ...]]:
    """Counted as in a spreadsheet, whose first line is the header."""
    records, warnings = read_records(path, _TABLE)
    return enumerate(({name: _cell(name, cell) for name, cell in row.items()} for row in records), 2), warnings


def _cell(name: str, cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return _TRUTHS.get(cell.lower(), cell or None) if name.lower() == "abstained" else cell or None


def _json_rows(path: Path) -> tuple[Iterator[tuple[int, Any]], tuple[str, ...]]:
    text, warnings = _read(path)
    return _rows(path, text), warnings


def _read(path: Path) -> tuple[str, tuple[str, ...]]:
    limit = MAX_MEGABYTES * 10**6
    try:
        with path.open("rb") as file:
            # A pipe has no size.
            if path.stat().st_size > limit or len(data := file.read(limit + 1)) > limit:
                raise InputError(f"{path}: larger than {MAX_MEGABYTES} MB. Keep the first ten contexts of each item.")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Name a JSONL file of predictions.") from error
    try:
        text, warnings = data.decode(json.detect_encoding(data)), tuple[str, ...]()
    except UnicodeDecodeError:
        text, warnings = decode(data)
    return text if "\n" in text else text.replace("\r", "\n"), warnings


def _rows(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """Each with the line on which it starts."""
    decoder, line, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (gap := _BETWEEN_ROWS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            row, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too deep or too long"
            raise InputError(f"{path}, line {line}: not valid JSON ({cause}). {_SHAPE}") from error
        yield line, row


def _parsed(row: Any, place: str, ids: Mapping[str, str]) -> tuple[str, Prediction]:
    """`ids` are by question, for tools that drop a row's id."""
    if not isinstance(row, dict):
        raise InputError(f"{place}: not a JSON object. {_SHAPE}")
    fields = plain_keys(row)
    item_id = next((fields[name] for name in _ID if fields.get(name) is not None), None)
    if item_id is None:
        item_id = next((ids[asked] for name in _QUESTION if (asked := str(fields.get(name))) in ids), None)
    if not isinstance(item_id, str | int):
        raise InputError(f"{place}: has no `id`. {_SHAPE}")
    try:
        return str(item_id).strip(), prediction_from(row)
    except Malformed as error:
        raise InputError(f"{place}: {error}. {_SHAPE}") from error

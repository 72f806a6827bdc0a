"""Reads JSONL, JSON, Parquet or CSV into records, telling the kind from the content."""

import csv
import io
import json
import re
from itertools import islice
from pathlib import Path
from typing import Any

from qacgen_resources.errors import InputError
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.records.shape import Record, Shape

MAX_MEGABYTES = 200
_ROWS_ABOVE_HEADER = 20
_KINDS = "JSONL, JSON, Parquet or CSV"
_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]\["\d])')
_SPACE = re.compile(r"\s*")
# Vertical tab, form feed, and Unicode's next line, line separator and paragraph separator.
_BREAK_IN_A_CELL = re.compile(b"[\x0b\x0c]|\xc2\x85|\xe2\x80[\xa8\xa9]")


def read_records(path: Path, shape: Shape) -> tuple[list[Record], tuple[str, ...]]:
    """The file's records, and warnings about its encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Name a {_KINDS} file.") from error
    if len(data) > MAX_MEGABYTES * 10**6:
        raise InputError(f"{path}: larger than {MAX_MEGABYTES} MB. {shape.if_too_large}")
    if data.startswith(b"PAR1"):
        return _parquet(path, data), ()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise InputError(f"{path}: not {_KINDS}. Save a spreadsheet as CSV; unpack an archive.")
    text, warnings = decode(_without_breaks_in_cells(data))
    text = _without_fence(text)
    if not text.strip():
        return [], warnings
    is_json = _JSON_START.match(text) or path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    return (_json(path, text, shape) if is_json else _csv(path, text, shape)), warnings


def _without_breaks_in_cells(data: bytes) -> bytes:
    """`decode` would make line ends of them, which split a row."""
    if (encoding := json.detect_encoding(data)) in ("utf-16", "utf-32"):
        data = data.decode(encoding, errors="replace").encode("utf-8-sig")
    return data if b"\0" in data else _BREAK_IN_A_CELL.sub(b" ", data)


def _without_fence(text: str) -> str:
    """A table copied from a chat comes inside a Markdown fence. Line numbers stay the same."""
    if not (text.startswith("```") and text.rstrip().endswith("\n```")):
        return text
    return text[text.index("\n") :].rstrip().removesuffix("```")


def _parquet(path: Path, data: bytes) -> list[Record]:
    import pyarrow
    from pyarrow import parquet

    try:
        return list(parquet.ParquetFile(pyarrow.BufferReader(data)).read().to_pylist())
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{path}: a damaged Parquet file. Export it again.") from error


def _json(path: Path, text: str, shape: Shape) -> list[Record]:
    """One document or many in a row, so JSONL needs no case of its own."""
    decoder, documents, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            document, position = decoder.raw_decode(text, space.end())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Mend that line.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: holds JSON that is nested too deeply, or a number that is too long.") from error
    records = _records_in(documents[0], shape) if len(documents) == 1 else documents
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"{path}: row {number} is not a JSON object. {shape.needs}")
    return records


def _records_in(document: Any, shape: Shape) -> list[Any]:
    main = shape.header[0]
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if names := shape.columns_for(main, document):
        texts = document[names[0]]
        if isinstance(texts, list) and all(isinstance(text, str) for text in texts):
            columns = {name: values for name, values in document.items() if isinstance(values, list)}
            return [
                {name: values[index] for name, values in columns.items() if index < len(values)}
                for index in range(len(texts))
            ]
        # pandas' default: each column maps the rows' labels to its cells.
        if all(isinstance(cells, dict) and cells.keys() == texts.keys() for cells in (texts, *document.values())):
            return [{name: cells[label] for name, cells in document.items()} for label in texts]
        if not isinstance(texts, list):
            return [document]
    # Rows under one key, as LlamaIndex's "examples".
    lists = (value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict))
    return max(lists, key=lambda rows: len(shape.columns_for(main, rows[0])), default=[document])


def _csv(path: Path, text: str, shape: Shape) -> list[Record]:
    csv.field_size_limit(MAX_MEGABYTES * 10**6)
    delimiter, above = _layout(text, shape)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    header = next(islice(reader, above, None))
    named = [name.strip() for name in header]
    for part in shape.header:
        if twice := [name for name in shape.columns_for(part, named) if named.count(name) > 1]:
            raise InputError(f"{path}: two columns are headed `{twice[0]}`. Rename one.")
    records, lines, line = [], text.split("\n"), reader.line_num + 1
    for cells in reader:
        if reader.line_num > line and _has_stray_quote(lines[line - 1 : reader.line_num], delimiter):
            raise _unclosed_quote(path, line)
        # Google Analytics names its row of totals in a cell that has no heading.
        if cells[len(header) :] == ["Grand total"]:
            cells = []
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: more cells than headings. Put quotes around a cell that holds {delimiter!r}."
            )
        if any(cell.strip() for cell in cells) and cells != header:
            records.append(dict(zip(named, cells, strict=False)))
        last_line, line = line, reader.line_num + 1
    # An unclosed quote swallows the rest of the file into one cell.
    if records and _ends_inside_quotes(text, delimiter):
        raise _unclosed_quote(path, last_line)
    return records


def _unclosed_quote(path: Path, line: int) -> InputError:
    return InputError(f"{path}, line {line}: a quote is opened and never closed. Close it.")


def _layout(text: str, shape: Shape) -> tuple[str, int]:
    """The delimiter and the number of rows above the header, which is the row that names the most parts."""
    choices = (
        (delimiter, number, sum(bool(shape.columns_for(part, cells)) for part in shape.header), len(cells))
        for delimiter in ",;\t|"
        for number, cells in enumerate(
            islice(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), _ROWS_ABOVE_HEADER)
        )
    )
    # Uncut, "#;Query" names a part too, since a name's signs don't count.
    return max(choices, key=lambda choice: (choice[2], -choice[1], choice[3]))[:2]


def _has_stray_quote(lines: list[str], delimiter: str) -> bool:
    """A quote that swallowed rows is ended by one in the middle of a cell. Spaces after a quote are harmless."""
    trimmed = (re.sub('" +', '"', line) for line in lines)
    try:
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _ends_inside_quotes(text: str, delimiter: str) -> bool:
    for cells in csv.reader(io.StringIO(f"{text}\nend"), delimiter=delimiter, skipinitialspace=True):
        last = cells
    return last != ["end"]

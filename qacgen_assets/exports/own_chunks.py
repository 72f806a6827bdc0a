"""Reads the chunks of the user's own retriever."""

from collections.abc import Sequence
from pathlib import Path

from qacgen_assets.exports.bundle import Document
from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError
from qacgen_resources.records.cells import text_of
from qacgen_resources.records.files import read_records
from qacgen_resources.records.shape import Record, Shape, columns_of, first_columns

_NAMES = {
    "id": "id chunk_id node_id passage_id ids uuid doc_id document_id pid key",
    "text": "text page_content content contents chunk chunk_text passage document documents body",
    "title": "title",
}
_CHUNKS = Shape(_NAMES, ("text", "id"), "Each needs an id and a text.", "Leave out the embeddings, or other books.")


def read_chunks(path: Path) -> tuple[list[Document], list[str]]:
    """The chunks that have text, and warnings."""
    records, warnings = read_records(path, _CHUNKS)
    if not records:
        raise InputError(f"{path}: has no rows. {_CHUNKS.needs}")
    text_column, title_column = (_CHUNKS.filled_column(part, records) for part in ("text", "title"))
    if text_column is None:
        found = first_columns(records)
        raise InputError(f"{path}: has no column that holds text (found {found}). Name the columns id and text.")
    id_column = _unique_id_column(records, text_column) or _CHUNKS.filled_column("id", records)
    if id_column is None:
        records = [_with_metadata_ids(record) for record in records]
        id_column = _unique_id_column(records, text_column)
    chunks: dict[str, Document] = {}
    empty = 0
    for number, record in enumerate(records, 1):
        place = f"{path}, row {number}"
        if not (text := _cell(record, text_column, place)).strip():
            empty += 1
            continue
        chunk_id = _cell(record, id_column, place).strip() if id_column else str(number)
        if not chunk_id:
            raise InputError(f"{place}: has no {id_column}. Give every chunk one.")
        title = record.get(title_column) if title_column else None
        chunk = Document(chunk_id, text, title if isinstance(title, str) else "")
        if chunks.setdefault(chunk_id, chunk).text != text:
            raise InputError(f"{place}: an earlier chunk has the {id_column} {chunk_id[:60]!r} too. Make them unique.")
    notes = [*warnings, *([f"{path}: rows without text were skipped ({empty})."] if empty else [])]
    if id_column is None:
        notes.append(f"{path} has no id column, so a chunk's id is its row's number, from 1.")
    return list(chunks.values()), notes


def _with_metadata_ids(record: Record) -> Record:
    """LangChain's splitters leave a document's `id` empty, so people keep theirs in its metadata."""
    metadata = record.get("metadata")
    if not isinstance(metadata, dict):
        return record
    return {**record, **{name: metadata[name] for name in _CHUNKS.columns_for("id", map(str, metadata))}}


def _unique_id_column(records: Sequence[Record], text_column: str) -> str | None:
    """Beside a chunk's own id there may be its document's, or its number within that."""
    with_text = [(record, text) for record in records if (text := text_of(record.get(text_column)))]
    for column in _CHUNKS.columns_for("id", columns_of(records)):
        pairs = {(text_of(record.get(column)), text) for record, text in with_text}
        if len({chunk_id for chunk_id, _ in pairs if chunk_id}) == len(pairs):
            return column
    return None


def _cell(record: Record, column: str, place: str) -> str:
    value = record.get(column)
    if isinstance(value, list | dict):
        raise InputError(f"{place}: its {column} is a list or an object. Give each chunk a row, with plain text.")
    return "" if value is None else encodable(str(value))

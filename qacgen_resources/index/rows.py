"""The rows of a book's table: one for each part of a searchable chunk, and one without a vector for any other chunk."""

import uuid
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from qacgen_resources.hashing import content_hash
from qacgen_resources.index.parts import is_searchable, part_spans, under_heading
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

PartRow = dict[str, Any]


def table_schema(book: str, model: str, dimensions: int, language: str) -> pa.Schema:
    fields = [
        ("key", pa.string()),
        ("chapter_key", pa.string()),
        ("chunk_id", pa.string()),
        ("part", pa.int32()),
        ("start", pa.int32()),
        ("end", pa.int32()),
        ("text_hash", pa.string()),  # of what was embedded; null if nothing was
        ("vector", pa.list_(pa.float32(), dimensions)),
        ("words", pa.string()),  # the whole chunk's stems, on its first part
        ("chunk", pa.string()),  # the chunk as JSON, on its first part
    ]
    # A rebuilt table counts its versions from 1 again, so readers also need to know which table they see.
    metadata = {"book": book, "model": model, "language": language, "table_id": uuid.uuid4().hex}
    return pa.schema(fields, metadata=metadata)


def chapter_rows(chapter_key: str, chunks: Sequence[Chunk], language: str) -> tuple[list[PartRow], dict[str, str]]:
    """The rows without their vectors, and the texts to embed by their hashes. No hash depends on a page or number."""
    rows, texts = [], {}
    for chunk in chunks:
        first = {"chunk": chunk.model_dump_json(), "words": None}
        empty = {"chunk": None, "words": None}
        parts: list[PartRow] = [{"start": 0, "end": len(chunk.text), "text_hash": None}]
        if is_searchable(chunk):
            first["words"] = search_words(under_heading(chunk, chunk.text), language)
            parts = []
            for span in part_spans(chunk.text):
                text = under_heading(chunk, chunk.text[span.start : span.end])
                texts[text_hash := content_hash(text, length=32)] = text
                parts.append({"start": span.start, "end": span.end, "text_hash": text_hash})
        for number, part in enumerate(parts):
            identity = {"chapter_key": chapter_key, "chunk_id": chunk.id, "part": number}
            rows.append({"key": content_hash(identity, length=32), **identity, **part, **(empty if number else first)})
    return sorted(rows, key=lambda row: row["key"]), texts


def search_words(text: str, language: str) -> str:
    """Text as BM25 sees it. LanceDB's own tokenizers break Bangla words apart, or keep "cell’s" from "cell"."""
    return " ".join(content_words(text, language))

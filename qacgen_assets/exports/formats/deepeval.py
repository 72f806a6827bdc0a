"""Goldens for DeepEval's `add_goldens_from_json_file`."""

from qacgen_assets.exports.bundle import Bundle, Entry, labels_of
from qacgen_assets.exports.json_text import json_document
from qacgen_resources.lake.rows.dataset import asked


def encode(bundle: Bundle) -> bytes:
    return json_document([_golden(entry) for entry in bundle.entries])


def _golden(entry: Entry) -> dict[str, object]:
    item = entry.item
    return {
        "name": item.id,
        "input": asked(item),
        "expected_output": item.answer,
        "context": [passage.text for passage in item.context],
        "source_file": entry.version.manifest.source.file,
        "additional_metadata": {
            "id": item.id,
            **labels_of(item),
            "chunk_ids": [passage.chunk_id for passage in item.context],
            "citations": [citation.model_dump(exclude={"verified"}) for citation in item.citations],
        },
    }

"""Samples for ragas' `EvaluationDataset.from_jsonl`."""

from qacgen_assets.exports.bundle import Bundle
from qacgen_assets.exports.json_text import json_lines
from qacgen_resources.lake.rows.dataset import asked


def encode(bundle: Bundle) -> bytes:
    return json_lines(
        {
            "id": item.id,
            "user_input": asked(item),
            "reference": item.answer,
            "reference_contexts": [passage.text for passage in item.context],
            "reference_context_ids": [passage.chunk_id for passage in item.context],
        }
        for item in bundle.items
    )

"""Examples for LlamaIndex's `LabelledRagDataset.from_json`."""

from qacgen_assets.exports.bundle import Bundle
from qacgen_assets.exports.json_text import json_document
from qacgen_resources.lake.rows.dataset import DatasetItem, asked


def encode(bundle: Bundle) -> bytes:
    return json_document({"examples": [_example(item) for item in bundle.items]})


def _example(item: DatasetItem) -> dict[str, object]:
    by_person = item.review is not None and item.review.edited
    author = {"model_name": "", "type": "human"} if by_person else {"model_name": item.metadata.model, "type": "ai"}
    return {
        "id": item.id,
        "query": asked(item),
        "query_by": author,
        "reference_contexts": [passage.text for passage in item.context],
        "reference_answer": item.answer,
        "reference_answer_by": author,
    }

"""The items as `dataset.jsonl` holds them."""

from qacgen_assets.exported_dataset.publishing import to_jsonl
from qacgen_assets.exports.bundle import Bundle


def encode(bundle: Bundle) -> bytes:
    return to_jsonl(bundle.items)

"""Rows for sentence-transformers, which takes every column as an input, in order: so there are no others."""

from qacgen_assets.exports.bundle import Bundle
from qacgen_assets.exports.json_text import json_lines
from qacgen_resources.lake.rows.dataset import asked


def encode(bundle: Bundle) -> bytes:
    return json_lines(
        {"anchor": asked(item), "positive": positive.text, "negative": negative.text}
        for item in bundle.items
        for positive in item.context
        for negative in item.negative_contexts
    )

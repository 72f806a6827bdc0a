"""Conversations that teach a model to answer from retrieved passages, and to abstain when none answers."""

from qacgen_assets.exports.bundle import Bundle
from qacgen_assets.exports.json_text import json_lines
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.dataset import DatasetItem, asked

_SYSTEM = "Answer the question from the book's passages alone. If they do not hold the answer, say so."


def encode(bundle: Bundle) -> bytes:
    return json_lines({"messages": _messages(item, bundle.seed)} for item in bundle.items)


def _messages(item: DatasetItem, seed: int) -> list[dict[str, str]]:
    # Shuffled, or the model would learn that the first passage is the one.
    texts = sorted(
        (passage.text for passages in (item.context, item.negative_contexts) for passage in passages),
        key=lambda text: content_hash(seed, item.id, text),
    )
    numbered = [f"[{number}] {text}" for number, text in enumerate(texts, 1)]
    return [
        {"role": "system", "content": _SYSTEM},
        {"role": "user", "content": "\n\n".join([*numbered, f"Question: {asked(item)}"])},
        {"role": "assistant", "content": item.answer},
    ]

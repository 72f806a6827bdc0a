"""Dataset items over made-up passages, for tests of scoring."""

import random

from qacgen_resources.lake.rows.dataset import DatasetItem

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def passages(count, seed=0, sentences=5):
    """Each a list of sentences, none of which occurs twice."""
    draw = random.Random(seed)

    def sentence():
        words = ("".join(draw.choices(_SYLLABLES, k=draw.randint(1, 4))) for _ in range(draw.randint(14, 24)))
        return f"{' '.join(words).capitalize()}."

    return [[sentence() for _ in range(sentences)] for _ in range(count)]


def item(evidence=(), *, pooled=(), id="book-1", question="What?", answer="That.", **fields):
    """`evidence` maps each passage to its quotes. Without any, the item is unanswerable."""

    def context(text):
        return {"chunk_id": text[:16], "text": text, "page": 7, "section": "1.1", "relevance_score": None}

    evidence, page = dict(evidence), {"page": 7, "page_end": 7, "page_label": "7", "verified": True}
    made = {"generated_at": "", "iterations": 1, "generation_time_seconds": 0, "cost_usd": 0, "model": "none"}
    usual = {
        **{"book": "book", "chapter": "1", "format": "open", "language": "en", "expression": None},
        **{"question_type": "factoid", "difficulty": "beginner", "cognitive_level": "remember"},
        **{"hard_negatives": [], "negative_contexts": [], "hardness": {}, "ragas_scores": {}},
        "constitutional_scores": {},
        "answerable": bool(evidence),
        "context": [context(text) for text in evidence],
        "citations": [{"quote": quote, **page} for quotes in evidence.values() for quote in quotes],
        "pooled_positives": [context(text) for text in pooled],
        "metadata": {**made, "profile": "lean", "scored_by": "none", "source_sha256": ""},
    }
    return DatasetItem.model_validate({**usual, "id": id, "question": question, "answer": answer, **fields})


def gold(items):
    """The rows of a perfect system, for the items of a `dataset.jsonl`."""
    return [{"id": i["id"], "answer": i["answer"], "contexts": [c["text"] for c in i["context"]]} for i in items]

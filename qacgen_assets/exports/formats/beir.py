"""A folder for BEIR's `GenericDataLoader`. A pooled positive is as relevant as the evidence."""

import csv
import io

from qacgen_assets.exports.bundle import Bundle, Files, asked, labels_of
from qacgen_assets.exports.json_text import json_lines
from qacgen_resources.lake.rows.dataset import DatasetItem


def files(bundle: Bundle) -> Files:
    return {
        "corpus.jsonl": json_lines({"_id": d.id, "title": d.title, "text": d.text} for d in bundle.corpus()),
        "queries.jsonl": json_lines(map(_query, bundle.items)),
        **{f"qrels/{name}.tsv": _qrels(part) for name, part in bundle.by_split().items()},
    }


def _query(item: DatasetItem) -> dict[str, object]:
    evidence = [passage.chunk_id for passage in item.context]
    metadata = {"answer": item.answer, "evidence": evidence, **labels_of(item)}
    return {"_id": item.id, "text": asked(item), "metadata": metadata}


def _qrels(bundle: Bundle) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(["query-id", "corpus-id", "score"])
    for item in bundle.items:
        relevant = dict.fromkeys(passage.chunk_id for passage in (*item.context, *item.pooled_positives))
        writer.writerows([item.id, chunk_id, 1] for chunk_id in relevant)
    return file.getvalue().encode()

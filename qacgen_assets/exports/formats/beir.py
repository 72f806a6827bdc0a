"""A folder for BEIR's `GenericDataLoader`. A pooled positive is as relevant as the evidence."""

import csv
import io

from qacgen_assets.exports.bundle import Bundle, Entry, Files, labels_of
from qacgen_assets.exports.json_text import json_lines
from qacgen_resources.lake.rows.dataset import asked


def files(bundle: Bundle) -> Files:
    # The loader fails on a split without labels.
    labelled = {name: part for name, part in bundle.by_split().items() if any(item.context for item in part.items)}
    return {
        "corpus.jsonl": json_lines({"_id": d.id, "title": d.title, "text": d.text} for d in bundle.corpus()),
        "queries.jsonl": json_lines(map(_query, bundle.entries)),
        **{f"qrels/{name}.tsv": _qrels(part) for name, part in labelled.items()},
    }


def _query(entry: Entry) -> dict[str, object]:
    item = entry.item
    evidence = [passage.chunk_id for passage in item.context]
    metadata = {"answer": item.answer, "evidence": evidence, "split": entry.split, **labels_of(item)}
    return {"_id": item.id, "text": asked(item), "metadata": metadata}


def _qrels(bundle: Bundle) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(["query-id", "corpus-id", "score"])
    for item in bundle.items:
        relevant = dict.fromkeys(passage.chunk_id for passage in (*item.context, *item.pooled_positives))
        writer.writerows([item.id, chunk_id, 1] for chunk_id in relevant)
    return file.getvalue().encode()

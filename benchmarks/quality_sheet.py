"""What a labeller is shown, and the keys under which its labels come back."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.quality_sample import Run
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import Evidence, JudgedItem

Row = dict[str, Any]
ITEMS_WITH_NEGATIVES_READ = 50


def item_row(book: str, question: str, answer: str, evidence: Sequence[Evidence]) -> Row:
    return _keyed({"book": book, "question": question, "answer": answer, "quotes": [each.quote for each in evidence]})


def accepted_rows(runs: Sequence[Run]) -> Iterator[Row]:
    for item in (item for run in runs for item in run.accepted):
        yield _labelled(item_row(item.book, item.question, item.answer, item.evidence), item)


def draft_rows(runs: Sequence[Run]) -> Iterator[Row]:
    """A draft that was stopped before the answerer wrote has no answer, and its question alone is labelled."""
    for run in runs:
        slots = run.slots()
        for item in run.items:
            first = item.attempts[0]
            # A slot that joins two chapters is not among one chapter's own.
            is_as_drafted = len(item.attempts) == 1 or item.slot not in slots
            evidence = item.evidence if is_as_drafted else slots[item.slot].evidence
            yield _labelled(item_row(item.book, first.question, first.answer, evidence), item)


def negative_rows(runs: Sequence[Run]) -> Iterator[Row]:
    items = [item for run in runs for item in run.exported]
    for item in random.Random(0).sample(items, min(ITEMS_WITH_NEGATIVES_READ, len(items))):
        given = {"question": item.question, "answer": item.answer}
        yield from (_keyed(given | {"wrong_answer": each.text}) for each in item.hard_negatives)
        yield from (_keyed(given | {"passage": each.text}) for each in item.negative_contexts)


def print_rows(rows: Sequence[Row], *, shuffled: bool) -> None:
    distinct = list({row["key"]: row for row in rows}.values())
    if shuffled:
        random.Random(0).shuffle(distinct)
    for row in distinct:
        print(json.dumps(row, ensure_ascii=False))


def read_labels(paths: Sequence[Path]) -> dict[str, Row]:
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    return {label["key"]: label for label in map(json.loads, lines)}


def _keyed(row: Row) -> Row:
    return {"key": content_hash(row, length=8), **row}


def _labelled(row: Row, item: JudgedItem) -> Row:
    return row | {"type": item.question_type, "level": item.cognitive_level}

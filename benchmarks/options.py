"""How well `temptation` finds the plausible wrong options, for terms that it was not fitted on.

    python -m benchmarks.options [--fit]

`options_labels.json` has the hashes of 255 terms from three glossaries, and of each with its siblings, which are
model-labelled as options in both ways of asking. None is from the chapters of `benchmarks.assessment`. `--fit` rewrites
the shipped weights.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np

from benchmarks.evidence import fit
from benchmarks.labels import auc
from benchmarks.quality_sample import BOOKS
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.temptation import WEIGHTS_FILE, Asked, signals_of
from qacgen_assets.hard_negatives.terms import glossary_entries
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_resources.hashing import content_hash
from qacgen_resources.readers import read_book
from qacgen_resources.settings import load_settings

LABELS = Path(__file__).with_name("options_labels.json")
PENALTY = 0.3
FOLDS = 5


class Example(NamedTuple):
    asked: Asked
    term: str
    likeness: float
    signals: dict[str, float]
    is_implausible: bool


def examples(file: str, labels: dict[str, Any]) -> Iterator[Example]:
    settings = load_settings()
    chunking = settings.orchestrator.chunking
    chunks = [
        chunk
        for number, chapter in enumerate(read_book(BOOKS / file, settings.orchestrator.reading).chapters)
        for chunk in chunk_chapter(chapter, book="book", chapter_key=str(number), language="en", settings=chunking)
    ]
    vocabulary = Vocabulary(chunks, open_toolkit(settings, "default", "en"))
    for term in dict.fromkeys(term for chunk in chunks for term, _ in glossary_entries(chunk)):
        own = vocabulary.definition_of(term) if content_hash(term, length=8) in labels["terms"] else None
        for sibling in siblings(term, vocabulary) if own else ():
            pair = content_hash(term, sibling.definition.about, length=8)
            for asked in get_args(Asked):
                if own and (label := next((name for name, pairs in labels[asked].items() if pair in pairs), None)):
                    signals = signals_of(own, sibling, vocabulary)
                    yield Example(asked, term, sibling.likeness, signals, label == "implausible")


def weights_for(rows: Sequence[Example]) -> np.ndarray:
    signals = np.array([list(row.signals.values()) for row in rows])
    return fit(signals, np.array([not row.is_implausible for row in rows]), PENALTY)


def held_out_scores(rows: Sequence[Example]) -> list[float]:
    def fold(row: Example) -> int:
        return int(content_hash(row.term, length=4), 16) % FOLDS

    weights = [weights_for([row for row in rows if fold(row) != each]) for each in range(FOLDS)]
    return [float(weights[fold(row)] @ [*row.signals.values(), 1]) for row in rows]


def describe(rows: Sequence[Example], scores: Sequence[float]) -> str:
    """The AUC, and how often the best three options are all plausible, for the terms whose third is best."""
    by_term = defaultdict(list)
    for row, score in zip(rows, scores, strict=True):
        by_term[row.term].append((score, not row.is_implausible))
    trios = [sorted(options, reverse=True)[:3] for options in by_term.values() if len(options) >= 3]
    best = sorted(trios, key=lambda trio: -trio[-1][0])[: len(trios) // 3]
    sound = sum(all(is_plausible for _, is_plausible in trio) for trio in best)
    return f"{auc(np.array(scores), np.array([not row.is_implausible for row in rows])):.2f} | {sound} of {len(best)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    labelled = json.loads(LABELS.read_text(encoding="utf-8"))
    found = [example for file, labels in labelled.items() for example in examples(file, labels)]
    weights = {}
    print("| Asked for | Options | Ranked by | AUC | All three plausible, in the best third |\n" + "|---" * 5 + "|")
    for asked in get_args(Asked):
        rows = [row for row in found if row.asked == asked]
        for name, scores in (("likeness", [row.likeness for row in rows]), ("temptation", held_out_scores(rows))):
            print(f"| {asked} | {len(rows)} | {name} | {describe(rows, scores)} |")
        weights[asked] = dict(zip([*rows[0].signals, "bias"], weights_for(rows).round(2).tolist(), strict=True))
    if options.fit:
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

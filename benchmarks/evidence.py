"""How well `worth` finds the sentences that deserve a question, on books that it was not fitted on.

    python -m benchmarks.evidence [--fit]

`evidence_labels.json` has the hashes of model-labelled sentences from nine books. A good one makes sense alone, and
states something that a teacher would examine. `--fit` rewrites the shipped weights, from all the books.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import mannwhitneyu

from benchmarks.quality_sample import BOOKS
from qacgen_assets.candidate_questions.sentences import evidence_passages, split_sentences
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_assets.candidate_questions.worth import WEIGHTS_FILE, signals_of
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.hashing import content_hash
from qacgen_resources.readers import read_book
from qacgen_resources.settings import load_settings

LABELS = Path(__file__).with_name("evidence_labels.json")
# One is derived from the other, so they are held out together.
SAME_TEXT = {"cs_python_for_informatics.epub": "cs_think_python_2e.pdf"}
PENALTY = 5.0
TOP_SHARE = 0.15


def examples(file: str, labels: dict[str, str]) -> Iterator[tuple[dict[str, float], bool]]:
    settings = load_settings().orchestrator
    left = {key: name == "good" for name, keys in labels.items() for key in keys.split()}
    for chapter in read_book(BOOKS / file, settings.reading).chapters:
        chunks = chunk_chapter(chapter, book="book", chapter_key="key", language="en", settings=settings.chunking)
        topics = Topics(evidence_passages(chunks), "en")
        for passage in (split_sentences(each, "en") for each in evidence_passages(chunks)):
            for sentence in passage:
                if (is_good := left.pop(content_hash(sentence.text, length=8), None)) is not None:
                    yield signals_of(sentence, passage, topics, "en"), is_good


def fit(signals: np.ndarray, is_good: np.ndarray) -> np.ndarray:
    """The weights, and last the bias."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = signals @ weights[:-1] + weights[-1]
        error = expit(odds) - is_good
        total = np.sum(np.logaddexp(0, odds) - is_good * odds) + PENALTY * weights[:-1] @ weights[:-1] / 2
        return total, np.append(signals.T @ error + PENALTY * weights[:-1], error.sum())

    return minimize(loss, np.zeros(signals.shape[1] + 1), jac=True, method="L-BFGS-B").x


def report(rows: list[tuple[str, dict[str, float], bool]], should_save: bool) -> None:
    books = np.array([SAME_TEXT.get(file, file) for file, _, _ in rows])
    signals = np.array([list(row.values()) for _, row, _ in rows])
    is_good = np.array([label for _, _, label in rows])
    print("| Held-out book | Sentences | Good | AUC | Good among the top 15% |\n" + "|---" * 5 + "|")
    for book in dict.fromkeys(books):
        held = books == book
        scores, labels = signals[held] @ fit(signals[~held], is_good[~held])[:-1], is_good[held]
        auc = mannwhitneyu(scores[labels], scores[~labels]).statistic / labels.sum() / (~labels).sum()
        top = labels[np.argsort(-scores)[: round(TOP_SHARE * len(scores))]]
        print(f"| {book} | {len(labels)} | {labels.mean():.0%} | {auc:.2f} | {top.mean():.0%} |")
    if should_save:
        weights = dict(zip([*rows[0][1], "bias"], fit(signals, is_good).round(2).tolist(), strict=True))
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    labelled = json.loads(LABELS.read_text(encoding="utf-8"))
    report([(file, *example) for file, labels in labelled.items() for example in examples(file, labels)], options.fit)


if __name__ == "__main__":
    main()

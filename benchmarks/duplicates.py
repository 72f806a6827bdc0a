"""The duplicate check in a large bank: what one more question costs, and how many duplicates its shortlist finds.

    python -m benchmarks.duplicates [--recall LABELS]

LABELS holds the data sets that docs/verifier.md lists.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.labels_cases import read_jsonl
from benchmarks.reading_books import print_head, print_row
from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_resources.embedder import open_embedder
from qacgen_resources.settings import load_settings

SIZES = (500, 3_900, 5_000, 50_000)
CHECKS = 50
SOURCES = ("questions_squad2_dev", "questions_sciq", "questions_fairytaleqa", "bloom_aeqg_two_experts")


class OneMeaning:
    """Stands in for the embedder, whose cost for a question does not depend on the bank."""

    name, dimensions = "one meaning", 384

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return np.full((len(texts), self.dimensions), self.dimensions**-0.5, np.float32)


def report_cost() -> None:
    """With questions that are all alike, which is the worst case."""
    print_head("Questions", "CPU s to take them in", "CPU s to do so again", "CPU ms to check one more")
    for size in SIZES:
        questions = [f"How far does a cart of {size} kg roll in {number}.5 s?" for number in range(size + CHECKS)]
        moments = [time.process_time()]
        for _ in range(2):
            memory = QuestionMemory(OneMeaning(), 0.85, "en", questions[:size])
            assert memory.repeated(questions[size - 1]) == questions[size - 1]
            moments.append(time.process_time())
        assert not any(map(memory.repeated, questions[size:]))
        first, again, checks = np.diff([*moments, time.process_time()])
        print_row(f"{size:,}", f"{first:.2f}", f"{again:.2f}", f"{1000 * checks / CHECKS:.1f}")


def report_recall(labels: Path) -> None:
    """Each question is checked against those before it that were kept, with the embedded embedder.

    There are too few for a large bank. In one ten times the size, ten times as many would have each word, so a
    shortlist of a tenth stands for it.
    """
    settings = load_settings()
    rows = [row for source in SOURCES for row in read_jsonl(labels / f"{source}.jsonl")]
    embedder, most = open_embedder(settings, "en"), settings.agents.generator.max_similarity
    exact = QuestionMemory(embedder, most, "en")
    exact.exact_up_to = len(rows)
    memories = [QuestionMemory(embedder, most, "en") for _ in range(2)]
    for memory, shortlist in zip(memories, (exact.shortlist, exact.shortlist // 10), strict=True):
        memory.exact_up_to, memory.shortlist = 0, shortlist
    found = []
    for row in rows:
        asked = row["question"], row.get("answer") or ""
        if exact.repeated(*asked) is None:
            for memory in (exact, *memories):
                memory.add(*asked)
        else:
            found.append([memory.repeated(*asked) is not None for memory in memories])
    print_head("Shortlist", f"Found, of the {len(found):,} duplicates among {len(rows):,} questions")
    for memory, count in zip(memories, np.sum(found, axis=0), strict=True):
        print_row(memory.shortlist, f"{count:,} ({count / len(found):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--recall", type=Path, metavar="LABELS")
    labels = parser.parse_args().recall
    if labels:
        report_recall(labels)
    else:
        report_cost()


if __name__ == "__main__":
    main()

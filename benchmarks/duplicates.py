"""What it costs to check one question against a bank whose questions are all alike, which is the worst case.

python -m benchmarks.duplicates
"""

import time
from collections.abc import Sequence

import numpy as np

from qacgen_assets.candidate_questions.duplicates import QuestionMemory

SIZES = (500, 5_000, 50_000)
CHECKS = 50


class OneMeaning:
    """Stands in for the embedder, whose cost for a question does not depend on the bank."""

    name, dimensions = "one meaning", 384

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return np.full((len(texts), self.dimensions), self.dimensions**-0.5, np.float32)


def main() -> None:
    print("| Questions | CPU s to take them in | CPU ms to check one more |\n|---|---|---|")
    for size in SIZES:
        questions = [f"How far does a cart roll in {number} s?" for number in range(size + CHECKS)]
        started = time.process_time()
        memory = QuestionMemory(OneMeaning(), 0.85, "en", questions[:size])
        assert memory.repeated(questions[0]) == questions[0]
        remembered = time.process_time()
        assert not any(map(memory.repeated, questions[size:]))
        print(f"| {size:,} | {remembered - started:.2f} | {1000 * (time.process_time() - remembered) / CHECKS:.1f} |")


if __name__ == "__main__":
    main()

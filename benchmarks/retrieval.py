"""What each retrieval step adds and costs, on the biology book's own review questions.

    python -m benchmarks.retrieval --work FOLDER [--fusion] [--rerank] [--hyde] [--scale]

FOLDER keeps the index and the model's replies, so a second run embeds and asks nothing again.
"""

import argparse
import random
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.retrieval_book import BOOK, Question, index_book, read_chapters, read_questions
from qacgen_resources.embedder import open_embedder
from qacgen_resources.index.layout import book_folder
from qacgen_resources.index.retriever import Hit, Retriever
from qacgen_resources.index.store import Index
from qacgen_resources.language.words import content_words
from qacgen_resources.llm.gateway import Gateway
from qacgen_resources.llm.ledger import MemoryLedger
from qacgen_resources.llm.reply_store import FolderReplyStore
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import Settings, load_settings

COURSE = "default"
PACK = 4
HYDE_SAMPLE = 60
RERANK_SAMPLE = 100
BASE = {"fusion": "weighted", "alpha": 0.5, "rerank": False, "rerank_depth": 8, "pack_passages": PACK}
Search = Callable[[str], list[Hit]]


class Bench:
    def __init__(self, index: Index, settings: Settings, questions: Sequence[Question]) -> None:
        self.index, self.settings, self.questions = index, settings, questions
        self.embedder = open_embedder(settings, "en")

    def retriever(self, index: Index | None = None, **changes: Any) -> Retriever:
        settings = self.settings.agents.retrieval.model_copy(update=BASE | changes)
        return Retriever(index or self.index, COURSE, settings, self.embedder)

    def search(self, *, restored: bool = False, **changes: Any) -> Search:
        search = partial(self.retriever(**changes).search, book=BOOK)
        return search if restored else lambda query: without_neighbours(search(query))

    def compare(self, setups: dict[str, Search], questions: Sequence[Question] | None = None) -> None:
        """Prints a table. Differences are from the first row, with 95% intervals from a paired bootstrap."""
        questions = questions or self.questions
        print(
            f"\n| {len(questions)} questions | Section first | Section in pack | Answer words | Characters | CPU ms |"
        )
        print("|---" * 6 + "|")
        draws = np.random.default_rng(0).integers(len(questions), size=(4000, len(questions)))
        first = None
        for name, search in setups.items():
            started = time.process_time()
            packs = [search(question.text) for question in questions]
            milliseconds = 1000 * (time.process_time() - started) / len(questions)
            scores = np.array([score(question, pack) for question, pack in zip(questions, packs, strict=True)])
            cells = [f"{mean:.1%}" for mean in np.nanmean(scores, axis=0)[:3]]
            if first is None:
                first = scores
            else:
                low, high = 100 * np.percentile(np.nanmean((scores - first)[draws], axis=1), [2.5, 97.5], axis=0)
                cells = [f"{cell} ({low[n]:+.1f} to {high[n]:+.1f})" for n, cell in enumerate(cells)]
            print(f"| {name} | {' | '.join(cells)} | {scores[:, 3].mean():,.0f} | {milliseconds:.0f} |", flush=True)


def without_neighbours(hits: list[Hit]) -> list[Hit]:
    return [Hit(hit.chunk, hit.score, hit.similarity) for hit in hits]


def score(question: Question, pack: Sequence[Hit]) -> tuple[float, float, float, float]:
    """Whether the first hit, and any hit, is in the question's section; the answer's own words found; the size."""
    right = [hit.chunk.section == question.section for hit in pack]
    text = " ".join(chunk.text for hit in pack for chunk in hit.passages)
    wanted = set(content_words(question.answer, "en")) - set(content_words(question.text, "en"))
    found = len(wanted.intersection(content_words(text, "en"))) / len(wanted) if wanted else np.nan
    return any(right[:1]), any(right), found, len(text)


def fusion(bench: Bench) -> None:
    bench.compare(
        {
            "Weighted, α 0.5": bench.search(),
            "BM25": partial(bench.retriever().keyword_search, k=PACK, book=BOOK),
            "Dense": partial(bench.retriever().vector_search, k=PACK, book=BOOK),
            "Reciprocal rank": bench.search(fusion="reciprocal_rank"),
            "Weighted, α 0.3": bench.search(alpha=0.3),
            "Weighted, α 0.7": bench.search(alpha=0.7),
            "Near-duplicates kept": bench.search(redundancy=1),
            "Neighbours restored": bench.search(restored=True),
            "A fifth passage instead": bench.search(pack_passages=PACK + 1),
        }
    )


def rerank(bench: Bench) -> None:
    setups = {"Weighted, α 0.5": bench.search(), "Best 8 reranked": bench.search(rerank=True)}
    bench.compare(setups, random.Random(0).sample(list(bench.questions), RERANK_SAMPLE))


def hyde(bench: Bench, work: Path) -> None:
    sample = random.Random(0).sample(list(bench.questions), HYDE_SAMPLE)
    settings, prompts = bench.settings, Prompts(bench.settings)
    gateway = Gateway(settings, FolderReplyStore(work / "replies"), MemoryLedger(settings.orchestrator.budget))
    requests = [prompts.request("answerer/hypothesis", "answerer", {"question": q.text}, max_tokens=60) for q in sample]
    started = time.process_time()
    guesses = {q.text: reply.text for q, reply in zip(sample, gateway.chat_many(requests), strict=True)}
    print(f"\nHypotheses: {gateway.usage}, {time.process_time() - started:.0f} CPU seconds.")
    search = partial(bench.retriever().search, book=BOOK)
    setups: dict[str, Search] = {
        "Question alone": bench.search(),
        "Question and hypothesis": lambda query: without_neighbours(search(query, hypothesis=guesses[query])),
        "Hypothesis alone": lambda query: without_neighbours(search(guesses[query])),
    }
    bench.compare(setups, sample)


def scale(bench: Bench, work: Path) -> None:
    """The other books are copies of this one's table."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [BOOK, *(f"copy-{number}" for number in range(49))]:
            shutil.copytree(work / "index" / book_folder(COURSE, BOOK), Path(folder, book_folder(COURSE, name)))
        setups = {"Alone in its course": bench.search(), "One of 50 books": bench.search(index=Index(folder))}
        bench.compare(setups, bench.questions[::4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--books", type=Path, default=Path("../shared/books"))
    parser.add_argument("--config", type=Path, help="a config folder, to name another writer or embedder")
    for flag in ("fusion", "rerank", "hyde", "scale"):
        parser.add_argument(f"--{flag}", action="store_true")
    options = parser.parse_args()

    settings, index = load_settings(options.work, options.config), Index(str(options.work / "index"))
    bench = Bench(index, settings, read_questions(options.books))
    chapters = read_chapters(options.books, bench.questions, settings)
    index_book(index, COURSE, chapters, settings)
    # Vectors are remembered, which would otherwise charge their cost to the first row alone.
    started = time.process_time()
    bench.embedder.embed([question.text for question in bench.questions])
    each = 1000 * (time.process_time() - started) / len(bench.questions)
    print(f"Embedding a query takes {each:.0f} CPU ms, which the tables leave out.")

    if options.fusion:
        fusion(bench)
    if options.rerank:
        rerank(bench)
    if options.hyde:
        hyde(bench, options.work)
    if options.scale:
        scale(bench, options.work)


if __name__ == "__main__":
    main()

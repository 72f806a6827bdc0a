"""Do generated questions rank retrievers as the biology book's own review questions do?

    python -m benchmarks.ranking --work FOLDER DATASET.jsonl…

FOLDER keeps the index and every ranking, so a second run searches only for new questions.

Fixed beforehand: the set-ups; nDCG@10 on both sides; and two readings of the authors' labels, which name a section
and an answer but no passage. By the first, any passage of that section is a hit. By the second, it must also have
half of the stems that the answer adds to the question; a question without such a passage is left out.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import kendalltau

from benchmarks.ranking_setups import COURSE, Setups
from benchmarks.reading_books import print_head, print_row
from benchmarks.retrieval_book import Question, index_book, read_chapters, read_questions
from qacgen_assets.evaluation_report.evidence import targets_of
from qacgen_assets.evaluation_report.retrieval_scores import retrieval_scores
from qacgen_resources.index.store import Index
from qacgen_resources.lake.rows.dataset import DatasetItem, asked
from qacgen_resources.language.words import content_words
from qacgen_resources.settings import load_settings

RESAMPLES = 1000
Tables = dict[str, np.ndarray]
"""By kind of label: a question a row, and a set-up a column."""


def review_scores(setups: Setups, questions: Sequence[Question]) -> Tables:
    stems = {chunk_id: set(content_words(chunk.text, "en")) for chunk_id, chunk in setups.passages.items()}
    rows: dict[str, list[list[float]]] = {"section": [], "section and answer": []}
    for question, rankings in zip(questions, setups.rankings([q.text for q in questions]), strict=True):
        section = {chunk_id for chunk_id, chunk in setups.passages.items() if chunk.section == question.section}
        told = set(content_words(question.answer, "en")) - set(content_words(question.text, "en"))
        answering = {chunk_id for chunk_id in section if told and 2 * len(told & stems[chunk_id]) >= len(told)}
        for own, hits in zip(rows.values(), (section, answering), strict=True):
            if hits:
                own.append([first_hit_gain(ranking, hits) for ranking in rankings.values()])
    return {name: np.array(own) for name, own in rows.items()}


def first_hit_gain(ranking: Sequence[str], hits: set[str]) -> float:
    """nDCG where the hits are alternatives, as an item's pooled positives are."""
    return next((1 / math.log2(rank + 1) for rank, chunk_id in enumerate(ranking, 1) if chunk_id in hits), 0)


def generated_scores(setups: Setups, items: Sequence[DatasetItem], tokens: int) -> Tables:
    rows: dict[str, list[list[float]]] = {"with pooled labels": [], "without": []}
    for item, rankings in zip(items, setups.rankings([asked(item) for item in items]), strict=True):
        targets = targets_of(item)
        texts = [[setups.passages[chunk_id].text for chunk_id in ranking] for ranking in rankings.values()]
        for own, labels in zip(rows.values(), (targets, [t for t in targets if not t.pooled]), strict=True):
            own.append([retrieval_scores(labels, found, tokens)[0]["ndcg@10"] for found in texts])
    return {name: np.array(own) for name, own in rows.items()}


def tau(first: np.ndarray, second: np.ndarray) -> float:
    return float(kendalltau(first.mean(axis=0), second.mean(axis=0)).statistic)


def with_interval(centre: float, draws: Sequence[float]) -> str:
    low, high = np.percentile(draws, [2.5, 97.5])
    return f"{centre:.2f} ({low:.2f} to {high:.2f})"


def agreement(first: np.ndarray, second: np.ndarray) -> str:
    """Both sets of questions are resampled."""
    random = np.random.default_rng(0)
    draws = [tau(random.choice(first, len(first)), random.choice(second, len(second))) for _ in range(RESAMPLES)]
    return with_interval(tau(first, second), draws)


def self_agreement(scores: np.ndarray, size: int) -> str:
    """What chance alone allows: `size` of the review questions, at most half, against the rest."""
    random = np.random.default_rng(0)
    draws = [tau(*np.split(random.permutation(scores), [min(size, len(scores) // 2)])) for _ in range(RESAMPLES)]
    return with_interval(float(np.median(draws)), draws)


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print_head(*header)
    for row in rows:
        print_row(*row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("datasets", type=Path, nargs="*", help="of the biology book; without any, only search")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--books", type=Path, default=Path("../shared/books"))
    options = parser.parse_args()

    settings, index = load_settings(options.work), Index(str(options.work / "index"))
    questions, cache = read_questions(options.books), options.work / "rankings.json"
    if not cache.exists():
        index_book(index, COURSE, read_chapters(options.books, questions, settings), settings)
    setups = Setups(index, settings, cache)
    review = review_scores(setups, questions)
    lines = [line for path in options.datasets for line in path.read_bytes().splitlines()]
    items = list({i.question: i for i in map(DatasetItem.model_validate_json, lines) if i.answerable}.values())
    if not items:
        return
    generated = generated_scores(setups, items, settings.orchestrator.evaluation.tokens_per_rank)

    chapters, pooled = {item.chapter for item in items}, sum(bool(item.pooled_positives) for item in items)
    print(f"{len(items)} generated questions from {len(chapters)} chapters; {pooled} have pooled positives.")
    tables = {f"Review, {name}": table for name, table in review.items()}
    tables |= {f"Generated, {name}": table for name, table in generated.items()}
    names = list(setups.rankings([questions[0].text])[0])
    means = np.array([table.mean(axis=0) for table in tables.values()]).T
    print_table(
        ["nDCG@10", *(f"{name} ({len(table)})" for name, table in tables.items())],
        [[names[row], *(f"{mean:.3f}" for mean in means[row])] for row in np.argsort(-means[:, 0])],
    )
    print_table(
        ["Kendall's τ against the review questions", *(f"By {name}" for name in review)],
        [
            *([f"Generated, {name}", *(agreement(own, t) for t in review.values())] for name, own in generated.items()),
            ["As many review questions, against the rest", *(self_agreement(t, len(items)) for t in review.values())],
        ],
    )


if __name__ == "__main__":
    main()

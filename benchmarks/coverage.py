"""How many of a book's own questions pass routing and the coverage gate, and how many of other subjects are refused.

    python -m benchmarks.coverage SHARED WORK [--fit]

SHARED holds `books/` and `labels/`. WORK keeps the index and each question's signals, so a second run is quick;
delete `signals.jsonl` there after a change to how they are measured. The weights are fitted on one half of the
biology book's questions, and every figure is of the other half.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from statsmodels.stats.proportion import proportion_confint

from benchmarks.coverage_questions import BOOKS, COURSE, Case, cases, index_missing_books, is_held_out
from qacgen_assets.asking.coverage import PASSING, Gate, probability
from qacgen_assets.asking.routing import MOST_CHARACTERS, as_question, routed
from qacgen_resources.embedder import open_embedder
from qacgen_resources.index.retriever import Retriever
from qacgen_resources.index.store import Index
from qacgen_resources.settings import load_settings

Signals = dict[str, float]


def measured(wanted: Sequence[Case], gate: Gate, cache: Path) -> dict[Case, Signals | None]:
    """None for a question that routing does not let through."""
    lines = cache.read_text(encoding="utf-8").splitlines() if cache.exists() else []
    known = {(book, question): signals for book, question, signals in map(json.loads, lines)}
    found: dict[Case, Signals | None] = {}
    with cache.open("a", encoding="utf-8", buffering=1) as file:
        for case in wanted:
            request = routed(case.question[:MOST_CHARACTERS])
            key = (case.book, as_question(request))
            if request.route == "clear" and key not in known:
                known[key] = gate.coverage(key[1], case.book).signals[case.book]
                print(json.dumps([*key, known[key]]), file=file)
            found[case] = known[key] if request.route == "clear" else None
    return found


def fit(found: dict[Case, Signals | None]) -> None:
    """Both sides weigh the same, under a light ridge."""
    rows = [(signals, case.is_covered) for case, signals in found.items() if signals]
    sides = np.array([1.0 if is_covered else -1.0 for _, is_covered in rows])
    balance = np.array([0.5 / np.mean(sides == side) for side in sides])
    for names in (list(rows[0][0]), [name for name in rows[0][0] if name != "relevance"]):
        table = np.array([[*(signals[name] for name in names), 1.0] for signals, _ in rows])

        def loss(weights: np.ndarray, table: np.ndarray = table) -> float:
            return balance @ np.logaddexp(0, -sides * (table @ weights)) + np.sum((weights * table.std(0)) ** 2) / 2

        weights = minimize(loss, np.zeros(len(names) + 1)).x
        print(dict(zip([*names, "bias"], weights.round(2).tolist(), strict=True)))


def report(found: dict[Case, Signals | None]) -> None:
    right: dict[tuple[str, bool, str], list[bool]] = defaultdict(list)
    mistakes = []
    for case, signals in found.items():
        is_right = (signals is not None and probability(signals) >= PASSING) == case.is_covered
        for source in (case.source, *["ALL OTHER SUBJECTS"] * (not case.is_covered)):
            right[case.book, case.is_covered, source].append(is_right)
        if not is_right and case.book == "biology":
            kind = "wrongly passed" if not case.is_covered else "refused" if signals else routed(case.question).route
            mistakes.append(f"{kind}: {case.question[:160]}")
    for (book, is_covered, source), verdicts in sorted(right.items()):
        low, high = proportion_confint(sum(verdicts), len(verdicts), method="wilson")
        share = f"{sum(verdicts)} of {len(verdicts)}, {np.mean(verdicts):.1%} ({low:.0%} to {high:.0%})"
        print(f"{book:8} {source:22} {'passed' if is_covered else 'refused':8} {share}")
    print("\nThe biology book's mistakes:", *sorted(mistakes), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--fit", action="store_true", help="print weights fitted on the other half")
    arguments = parser.parse_args()
    settings, index = load_settings(arguments.work), Index(str(arguments.work / "index"))
    index_missing_books(index, arguments.shared / "books", settings)
    retriever = Retriever(index, COURSE, settings.agents.retrieval, open_embedder(settings, "en"))
    every = cases(arguments.shared, {book: retriever.chunks(book) for book in BOOKS})
    tuning = [case for case in every if case.book == "biology" and not is_held_out(case.question)]
    wanted = tuning if arguments.fit else [case for case in every if is_held_out(case.question)]
    (fit if arguments.fit else report)(measured(wanted, Gate(retriever), arguments.work / "signals.jsonl"))


if __name__ == "__main__":
    main()

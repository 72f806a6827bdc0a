"""Asks questions until it has 50 answers, and writes a sheet on which each answer and citation can be labelled.

    python -m benchmarks.answers SHARED HOME SHEET.jsonl [--model M --base-url URL]
    python -m benchmarks.answers --labels LABELLED.jsonl

HOME's default course holds the books of `coverage_questions.BOOKS`, or some of them. The questions are the held-out
half of the coverage benchmark, in the order of their hashes: by turns a review question of the biology book, and a
short question on another. To label, fill in `answers_the_question` and each citation's `supports` with true or false.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from statsmodels.stats.proportion import proportion_confint

from benchmarks.coverage_questions import COURSE, drawn, is_held_out, review_questions, written_questions
from qacgen_assets.asking.answering import Tutor
from qacgen_assets.asking.opening import open_course
from qacgen_assets.asking.replies import Answer
from qacgen_resources.lake.home import Lake
from qacgen_resources.settings import load_settings


def questions(shared: Path, books: set[str]) -> Iterator[tuple[str, str]]:
    """Each with its kind."""
    review = [row["question"] for row in review_questions(shared) if "biology" in books]
    short = [question for book, own in written_questions().items() if book in books for question in own]
    for pair in zip_longest(*(filter(is_held_out, drawn(each)) for each in (review, short))):
        yield from ((kind, question) for kind, question in zip(("review", "short"), pair, strict=True) if question)


def sheet_row(kind: str, answer: Answer) -> dict[str, Any]:
    place = {"book", "section", "page", "quote"}
    citations = [
        {"claim": claim.text, **answer.citations[at].model_dump(include=place), "supports": None}
        for claim in answer.claims
        for at in claim.citations
    ]
    asked = {"kind": kind, "question": answer.request, "answer": answer.answer, "written_by": answer.written_by}
    return {**asked, "answers_the_question": None, "citations": citations}


def write_sheet(arguments: argparse.Namespace) -> None:
    course = open_course(Lake(load_settings(arguments.home)), COURSE)
    tutor = Tutor(course, {"model": arguments.model, "base_url": arguments.base_url})
    outcomes, answered, started = Counter[tuple[str, str]](), 0, time.process_time()
    with arguments.sheet.open("w", encoding="utf-8", buffering=1) as sheet:
        for kind, question in questions(arguments.shared, {book.id.book for book in course.books}):
            answer = tutor.answer(question)
            outcomes[kind, answer.reason or answer.status] += 1
            if answer.status == "answered":
                print(json.dumps(sheet_row(kind, answer), ensure_ascii=False), file=sheet)
                if (answered := answered + 1) == arguments.answers:
                    break
    print(*(f"{kind}, {outcome}: {count}" for (kind, outcome), count in sorted(outcomes.items())), sep="\n")
    print(f"{(time.process_time() - started) / outcomes.total():.1f} CPU seconds a question.")


def score(labelled: Path) -> None:
    rows = [json.loads(line) for line in labelled.read_text(encoding="utf-8").splitlines()]
    for name, labels in (
        ("Citations that support their claim", [each["supports"] for row in rows for each in row["citations"]]),
        ("Answers that answer the question", [row["answers_the_question"] for row in rows]),
    ):
        if None in labels:
            raise SystemExit(f"{labelled}: {labels.count(None)} labels are not filled in.")
        low, high = proportion_confint(sum(labels), len(labels), method="wilson")
        print(f"{name}: {sum(labels)} of {len(labels)} ({low:.0%} to {high:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("shared", "home", "sheet"):
        parser.add_argument(name, type=Path, nargs="?")
    parser.add_argument("--answers", type=int, default=50)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--labels", type=Path, help="score a sheet that has been filled in")
    arguments = parser.parse_args()
    if arguments.labels:
        score(arguments.labels)
    elif arguments.sheet:
        write_sheet(arguments)
    else:
        parser.error("give SHARED, HOME and SHEET, or --labels")


if __name__ == "__main__":
    main()

"""Multiple-choice items from the embedded model, and what a student scores who knows nothing.

    python -m benchmarks.assessment HOME            writes the items (run it again to resume), then reports
    python -m benchmarks.assessment HOME --sheet    prints the items, for labelling in HOME/labels.json

These are from the biology book; with --other-kinds, from five others, three of which have no glossary.
A label is "sound" or a fault, by item id: "poor_question", "no_right_option", "second_right_option" or
"implausible_option".
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.quality_sample import BOOKS, CHAPTERS
from qacgen_assets.book import Book
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.negatives import OPTIONS
from qacgen_resources.settings import load_settings

# Those that had least part in tuning the rules.
BIOLOGY_CHAPTERS = "1,5,10,12,14,16,20,21"
# No rule is drawn from these chapters' items. Once their faults have been read, choose others.
OTHER_KINDS = {
    "history": ("X,XVI,XXIII", 15),
    "ethics": ("7,9,13", 9),
    "physics": ("3,6", 8),
    "py4inf": ("5,7,11", 12),
    "stats": ("4,6,8", 12),
}


def score_of(items: Sequence[DatasetItem], preference: Callable[[int, str], int]) -> float:
    """Of a student who picks the option that this rates highest, and guesses among equals."""
    scores = []
    for item in items:
        ratings = [preference(place, option) for place, option in enumerate(item.options)]
        best = [place for place, rating in enumerate(ratings) if rating == max(ratings)]
        scores.append((item.answer_index in best) / len(best))
    return fmean(scores)


def report(items: Sequence[DatasetItem], labels: dict[str, str]) -> None:
    print(f"{len(items)} items: {dict(Counter(item.question_type for item in items))}")
    for position in range(OPTIONS):
        print(f"Always option {position + 1}: {fmean(item.answer_index == position for item in items):.0%}")
    print(f"The longest option: {score_of(items, lambda _, option: len(option)):.0%}")
    print(f"The option with most words: {score_of(items, lambda _, option: len(option.split())):.0%}")
    print(f"The shortest option: {score_of(items, lambda _, option: -len(option)):.0%}")
    print(f"Labels: {dict(Counter(labels.get(item.id, 'not labelled') for item in items))}")


def write_items(book: str, chapters: str, questions: int, home: Path, for_the_run: Sequence[str]) -> None:
    config = home / "benchmark-config"
    config.mkdir(parents=True, exist_ok=True)
    # It would double the writer's calls, and changes no item.
    (config / "agents.yaml").write_text("negatives: {closed_book: false}\n", encoding="utf-8")
    source = [BOOKS / CHAPTERS[book][0], "--book", book, "--home", home, "--config", config]
    choice = ["--formats", "mcq", "--chapters", chapters, "--questions", questions, *for_the_run]
    # One of the other books may give no item at all, which the report then shows.
    subprocess.run(
        [sys.executable, "-m", "qacgen", "run", *map(str, [*source, *choice])], check=book not in OTHER_KINDS
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--chapters", default=BIOLOGY_CHAPTERS)
    parser.add_argument("--questions", type=int, default=60)
    parser.add_argument("--other-kinds", action="store_true")
    parser.add_argument("--sheet", action="store_true")
    given, for_the_run = parser.parse_known_args()
    sample = OTHER_KINDS if given.other_kinds else {"biology": (given.chapters, given.questions)}
    for book, (chapters, questions) in () if given.sheet else sample.items():
        write_items(book, chapters, questions, given.home, for_the_run)
    lake = Lake(load_settings(given.home))
    file = given.home / "labels.json"
    labels = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    everything: list[DatasetItem] = []
    for book, (_, questions) in sample.items():
        version = Book(lake, lake.find_book(book)).latest_version
        items = version.items() if version else []
        for item in items if given.sheet else ():
            print(f"\n{item.id} {item.question}")
            for place, option in enumerate(item.options):
                print(f"  {'*' if place == item.answer_index else '-'} {option}")
        print(f"{book}: {len(items)} of {questions}, {sum(labels.get(item.id) == 'sound' for item in items)} sound")
        everything += items
    report(everything or sys.exit(f"{given.home} has no items yet."), labels)


if __name__ == "__main__":
    main()

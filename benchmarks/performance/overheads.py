"""What `--help` and a run with nothing to do take, beside `import dagster`."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.performance.measuring import QACGEN, Results, measured, print_table, require
from benchmarks.quality_sample import BOOKS
from benchmarks.quality_sheet import Row
from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer, bag_of_words

_YARDSTICK = "import dagster"
_MOST = {"qacgen --help": 0.3, "qacgen run, with nothing to do": 4}
_DIMENSIONS = 384  # as the embedded embedder's: a rerun reads the whole index to see that it is sound


def add_options(group: Any) -> None:
    group.add_argument("--large-book", type=Path, default=BOOKS / "stats_openstax_introductory_1151p.pdf")
    group.add_argument("--large-items", type=int, default=100)
    group.add_argument("--repeats", type=int, default=5)


def measure(options: argparse.Namespace, results: Results) -> None:
    """The scripted server writes, verifies and embeds. The home is kept, and only brought up to date the next time."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode, as Dagster does
    log = results.folder / "log"
    with ScriptedServer(author, embed=partial(bag_of_words, dimensions=_DIMENSIONS)) as server:
        home = Home(results.folder / options.large_book.stem, server)
        first_run = home.arguments("run", options.large_book.resolve(), "--questions", options.large_items)
        require(measured([*QACGEN, *first_run], log), log)
        before = _stamps(home.path)
        lines = ([sys.executable, "-c", _YARDSTICK], [*QACGEN, "--help"], [*QACGEN, *home.arguments("run")])
        # In turn, so that a change in the machine's load falls on all alike.
        rounds = [[require(measured(line, log), log) for line in lines] for _ in range(options.repeats)]
    if _stamps(home.path) != before:
        raise RuntimeError("The run had something to do.")
    for name, costs in zip((_YARDSTICK, *_MOST), zip(*rounds, strict=True), strict=True):
        figures = ("seconds", "cpu_seconds")
        results.save(name, {figure: median(getattr(cost, figure) for cost in costs) for figure in figures})


def report(results: Results, labels: dict[str, Row]) -> None:
    yardstick = results.figures[_YARDSTICK]
    print_table(
        ["Command", "Seconds", "CPU seconds", "Times the import's seconds", "Times its CPU", "Aim"],
        (
            [name, *own.values(), *(own[k] / yardstick[k] for k in ("seconds", "cpu_seconds")), _MOST.get(name, "")]
            for name, own in results.figures.items()
        ),
    )
    print("The part `embedded` measures the memory of all models together.")


def _stamps(home: Path) -> dict[Path, int]:
    """Every step ends with a receipt under books/."""
    return {path: path.stat().st_mtime_ns for path in (home / "books").rglob("*.json")}

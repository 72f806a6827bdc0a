"""How time and memory grow at ten times the books and the items."""

import argparse
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from benchmarks.performance.measuring import BIOLOGY, QACGEN, Results, measured, print_table, ratio, require
from benchmarks.performance.scale_items import seconds_an_item
from benchmarks.quality_sheet import Row
from benchmarks.reading_books import parsed, passages
from qacgen_resources.lake.rows.text import Chunk
from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

_TIMES = 10
_PASSAGES_A_SHORT_BOOK = 20


def add_options(group: Any) -> None:
    group.add_argument("--books", type=int, default=5, help=f"against {_TIMES} times as many")
    group.add_argument("--items-a-book", type=int, default=1000)
    group.add_argument("--axes", nargs="+", choices=["items", "books"], default=["items", "books"])


def measure(options: argparse.Namespace, results: Results) -> None:
    text = [passage for passage in passages(parsed(BIOLOGY)) if passage.is_evidence]
    homes, few, each = results.folder / "homes", options.books, options.items_a_book
    shutil.rmtree(homes, ignore_errors=True)
    if "items" in options.axes:
        sizes = {}
        for books, items in ((few, each), (_TIMES * few, each), (1, _TIMES * each)):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                figures = process.submit(seconds_an_item, text, books, items, homes / f"{books}x{items}")
                sizes[f"{books} × {items:,}"] = figures.result()
            results.save("items", sizes)
    if "books" in options.axes:
        runs = {}
        for books in sorted({1, few, _TIMES * few}):
            runs[books] = _whole_runs([each for each in text if each.kind == "prose"], books, homes / str(books))
            results.save("books", runs)


def report(results: Results, labels: dict[str, Row]) -> None:
    if sizes := results.figures.get("items"):
        units = {
            name: "KB of memory" if name == "megabytes" else f"{name}, CPU ms" for name in next(iter(sizes.values()))
        }
        rows = ([title, *(1000 * size[name] for size in sizes.values())] for name, title in units.items())
        print_table(["For an item, at books × items", *sizes], rows)
    if runs := {int(books): run for books, run in results.figures.get("books", {}).items()}:

        def further(books: int, command: str, figure: str) -> float | None:
            """For each book after the first, which pays for the imports."""
            return ratio(runs[books][command][figure] - runs[1][command][figure], books - 1)

        print_table(
            ["Command", "Books", "Items", "CPU seconds", "For each further book", "Peak MB", "For each further book"],
            (
                [name, books, run["items"], cost["cpu_seconds"], further(books, name, "cpu_seconds"),
                 cost["peak_mb"], further(books, name, "peak_mb")]
                for name in ("run", "run again", "status")
                for books, run in runs.items()
                for cost in [run[name]]
            ),
        )  # fmt: skip


def _whole_runs(text: list[Chunk], books: int, folder: Path) -> dict[str, Any]:
    """The commands themselves, on a course of short books with two items each. The scripted server plays all models."""
    with ScriptedServer(author) as server:
        home, log = Home(folder, server), folder / "log"
        files = [folder / f"book-{number}.md" for number in range(books)]
        for number, file in enumerate(files):
            own = text[number * _PASSAGES_A_SHORT_BOOK :][:_PASSAGES_A_SHORT_BOOK]
            file.write_text("\n\n".join([f"# {own[0].heading_path[-1]}", *(each.text for each in own)]), "utf-8")
        commands = {"run": ("run", *files, "--questions", 2), "run again": ("run",), "status": ("status",)}
        costs = {
            name: require(measured([*QACGEN, *home.arguments(*line)], log), log) for name, line in commands.items()
        }
        items = sum(len(home.items(book=file.stem)) for file in files)
    return {name: asdict(cost) for name, cost in costs.items()} | {"items": items}

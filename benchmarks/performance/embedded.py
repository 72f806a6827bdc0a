"""A first `qacgen run` on the biology book with the embedded models: its time, where that goes, and its memory."""

import argparse
import json
import shutil
import time
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

from benchmarks.performance.measuring import BIOLOGY, Results, covered_seconds, measured, print_table, ratio, require
from benchmarks.performance.stopwatch import STOPWATCH, step_spans, time_by_activity
from benchmarks.quality import print_report
from benchmarks.quality_sample import Run
from benchmarks.quality_sheet import Row, accepted_rows, negative_rows, print_rows
from qacgen_assets.book import Book
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId
from qacgen_resources.settings import load_settings

_MODELS = ("writer", "verifier", "embedder")


def add_options(group: Any) -> None:
    group.add_argument("--items", type=int, default=100)
    group.add_argument("--chapters", default="all")
    group.add_argument("--book-file", type=Path, default=BIOLOGY)


def measure(options: argparse.Namespace, results: Results) -> None:
    home, log, clocks = (results.folder / name for name in ("home", "log", "clocks.json"))
    shutil.rmtree(home, ignore_errors=True)
    run = ["run", options.book_file.resolve(), "--book", "book", "--home", home]
    run += ["--questions", options.items, "--chapters", options.chapters]
    run += ["--model", "embedded", "--base-url", options.base_url] if options.base_url else []
    print(f"Its progress is in {log}.", flush=True)
    started = time.time()
    cost = require(measured([*STOPWATCH, clocks, "--then-load-all", *run], log), log)
    clocked = json.loads(clocks.read_bytes())
    spans = clocked.pop("spans")
    results.save("run", asdict(cost) | clocked | {"seconds": clocked["ended_at"] - started})

    def split(steps: list[tuple[float, float]]) -> dict[str, float]:
        times = [time_by_activity(spans, *step) for step in steps]
        models = {name: sum(each[name]["seconds"] for each in times if name in each) for name in _MODELS}
        return {"all": covered_seconds(steps), **models}

    stages = step_spans(home, started) | {"The whole run": [(started, clocked["ended_at"])]}
    results.save("stages", {stage: split(steps) for stage, steps in stages.items()})
    results.save("activities", time_by_activity(spans, started, clocked["ended_at"]))
    runs = _chapters(home)
    for name, rows in (("sheet", accepted_rows(runs)), ("negatives", negative_rows(runs))):
        with (results.folder / f"{name}.jsonl").open("w", encoding="utf-8") as sheet, redirect_stdout(sheet):
            print_rows(list(rows), shuffled=name == "sheet")


def report(results: Results, labels: dict[str, Row]) -> None:
    run, runs = results.figures["run"], _chapters(results.folder / "home")
    items = sum(len(chapter.accepted) for chapter in runs)
    print_table(
        ["Items", "Minutes", "Seconds an item", "Peak MB", "Then with all models loaded"],
        [[items, run["seconds"] / 60, ratio(run["seconds"], items), run["peak_mb"], run["peak_mb_with_all_models"]]],
    )
    stages = results.figures["stages"]
    print_table(["Seconds", "In all", *_MODELS], ([stage, *times.values()] for stage, times in stages.items()))
    activities = results.figures["activities"]
    print("\nCPU seconds:", {name: round(activities[name]["cpu_seconds"]) for name in ("dagster", "checks")})
    seconds = Counter[str]()
    for call in (call for each in runs for item in each.items for tried in item.attempts for call in tried.calls):
        seconds[call.prompt] += call.seconds
    print(
        "The writer's seconds, before negatives:", {name: round(total) for name, total in seconds.most_common()}, "\n"
    )
    print_report(runs, labels)
    print(f"The sheets to label: sheet.jsonl and negatives.jsonl in {results.folder}")


def _chapters(home: Path) -> list[Run]:
    book = Book(Lake(load_settings(home)), BookId(DEFAULT_COURSE, "book"))
    version = book.latest_version
    return [
        Run(key, book, version, count, book.chunks(key), version.judged(chapter_key=key))
        for key, count in book.counts.items()
    ]

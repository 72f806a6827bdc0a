"""How busy qacgen keeps an endpoint that takes one second for each request, and 32 requests at once.

The scripted author plays the model. All else is as shipped: the `thorough` profile, the embedder and the verifier.
"""

import argparse
import json
import shutil
import time
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

import psutil

from benchmarks.performance.measuring import BIOLOGY, QACGEN, Results, measured, print_table, ratio, require
from benchmarks.performance.stopwatch import STOPWATCH, step_spans, time_by_activity
from benchmarks.quality_sheet import Row
from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.settings import load_settings
from tests.support.scripted_author import author
from tests.support.scripted_server import Request, ScriptedServer

LATENCY, AT_ONCE = 1.0, 32
VERIFIERS = ("embedded", "critic")
_BOOK = BookId(DEFAULT_COURSE, "biology")
_STOPPED_BY_BUDGET = 3


def add_options(group: Any) -> None:
    group.add_argument("--verifiers", nargs="+", choices=VERIFIERS, default=VERIFIERS)
    group.add_argument("--hosted-chapters", type=int, default=20)
    group.add_argument("--hosted-per-chapter", type=int, nargs="+", default=[5, 20])
    group.add_argument("--with-negatives", action="store_true", help="go on after generation, to the export")


def measure(options: argparse.Namespace, results: Results) -> None:
    indexed = _indexed_home(results.folder)
    for count, verifier in product(options.hosted_per_chapter, options.verifiers):
        folder = results.folder / verifier
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(indexed, folder / "home")
        (folder / "agents.yaml").write_text(f"models: {{verifier: {verifier}}}")
        results.save(f"{verifier}, {options.hosted_chapters} × {count}", _run(folder, count, options))


def report(results: Results, labels: dict[str, Row]) -> None:
    columns = {name: _figures(run) for name, run in results.figures.items()}
    names = next(iter(columns.values()))
    print_table(["Verifier, and items", *columns], ([name, *(c[name] for c in columns.values())] for name in names))


def _figures(run: dict[str, Any]) -> dict[str, Any]:
    times = run["generation"]
    return {
        "Accepted, of drafts": f"{run['accepted']} of {run['drafts']}",
        "Requests in generation": run["requests"],
        "Seconds from the first to the last": run["generation_seconds"],
        "Share of the endpoint's capacity used": ratio(run["requests"] * LATENCY / AT_ONCE, run["generation_seconds"]),
        "Most calls of a chapter that had to wait for each other": run["longest_chain"],
        "Seconds before the first": run["seconds_before"],
        "Seconds after the last, to the last commit": run["seconds_after"],
        "Requests refused for the rate": run["refused"],
        "Seconds with the verifier at work": times.get("verifier", {}).get("seconds", 0),
        "CPU seconds in generation": run["generation_cpu_seconds"],
        **{
            f"Of them {title}": times.get(name, {}).get("cpu_seconds", 0)
            for name, title in (("dagster", "Dagster's"), ("checks", "the checks'"), ("writer", "the HTTP client's"))
        },
        "Seconds for negatives": run["negatives_seconds"],
        "Peak MB": run["peak_mb"],
        "Hash of the items": run["items_hash"],
    }


def _chain(items: list[JudgedItem], count: int) -> int:
    """A wave of drafts lasts as long as its longest, and the next replaces its rejects. Verifying is left out."""
    calls = 0
    while items and (size := min(count, AT_ONCE)):
        wave, items = items[:size], items[size:]
        count -= sum(item.status == "accepted" for item in wave)
        # Precision is judged beside relevancy.
        calls += max(
            sum(call.prompt != "ragas/relevancy" for tried in item.attempts for call in tried.calls) for item in wave
        )
    return calls


def _indexed_home(folder: Path) -> Path:
    """Built once. A run that may make no call ends when the book is indexed."""
    home, log = folder / "indexed", folder / "indexed.log"
    with ScriptedServer(author) as server:
        run = [*QACGEN, "run", BIOLOGY, "--book", _BOOK.book, "--chapters", 1, "--per-chapter", 1, "--max-calls", 0]
        cost = measured([*run, "--model", "scripted", "--base-url", server.base_url, "--home", home], log)
    require(cost, log, _STOPPED_BY_BUDGET)
    return home


def _run(folder: Path, count: int, options: argparse.Namespace) -> dict[str, Any]:
    home, log, clocks = folder / "home", folder / "log", folder / "clocks.json"
    lake = Lake(load_settings(home, folder))
    answered: list[float] = []
    cpu: list[tuple[float, float]] = []

    def respond(request: Request) -> object:
        answered.append(time.time())
        return author(request)

    def is_over(_: float) -> bool:
        # An earlier part may have left an idle child, such as multiprocessing's resource tracker.
        cpu.append((time.time(), sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())))
        committed = list((Book(lake, _BOOK).folder / Stage.JUDGED).glob("*.json"))
        return len(committed) == options.hosted_chapters and not options.with_negatives

    with ScriptedServer(respond, latency=LATENCY, max_concurrent=AT_ONCE) as server:
        run = ["run", "--book", _BOOK.book, "--chapters", f"1-{options.hosted_chapters}"]
        run += ["--per-chapter", count, "--base-url", server.base_url]
        started = time.time()
        cost = require(measured([*STOPWATCH, clocks, *run, "--home", home, "--config", folder], log, is_over), log)
    book = Book(lake, _BOOK)
    committed = max(path.stat().st_mtime for path in (book.folder / Stage.JUDGED).glob("*.json"))
    answered = [moment for moment in answered if moment <= committed]
    first, last = min(answered) - LATENCY, max(answered)
    cpu_meanwhile = [seconds for moment, seconds in cpu if first <= moment <= last]
    negatives = step_spans(home, started).get(Stage.NEGATIVES) if options.with_negatives else None
    items = book.judged()
    return asdict(cost) | {
        "drafts": len(items),
        "accepted": sum(item.status == "accepted" for item in items),
        "items_hash": content_hash([(item.id, item.status, item.answer) for item in items], length=8),
        "longest_chain": max(_chain(book.rows(Stage.JUDGED, JudgedItem, key), n) for key, n in book.counts.items()),
        "requests": len(answered),
        "refused": sum(request.fault == "rate_limit" for request in server.requests),
        "generation_seconds": last - first,
        "seconds_before": first - started,
        "seconds_after": committed - last,
        "generation_cpu_seconds": cpu_meanwhile[-1] - cpu_meanwhile[0],
        "generation": time_by_activity(json.loads(clocks.read_bytes())["spans"], first, last),
        "negatives_seconds": negatives and negatives[0][1] - negatives[0][0],
        "requests_each_second": [
            sum(int(at - first) == second for at in answered) for second in range(int(last - first) + 1)
        ],
    }

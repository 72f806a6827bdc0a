"""qacgen beside ragas and LlamaIndex: one after another, on the same pages and the same endpoint."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

import httpx
from uv import find_uv_bin

from benchmarks.performance.counting_proxy import CountingProxy
from benchmarks.performance.measuring import BIOLOGY, CHECKOUT, QACGEN, Results, measured, print_table, ratio
from benchmarks.performance.peer_job import MODEL
from benchmarks.quality_sheet import Row, print_rows
from benchmarks.reading_books import SETTINGS, parsed
from qacgen_assets.book import Book
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.hashing import content_hash
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId
from qacgen_resources.settings import load_settings

PEERS = {
    "ragas": ("ragas==0.4.3", "langchain-community<0.4.2", "rapidfuzz"),
    "llama_index": ("llama-index-core==0.14.20", "llama-index-llms-openai-like", "spacy"),
}
# Unanswerable items are cheap, no peer writes any, and a labeller would know them.
_ANSWERABLE = {"generator": {"type_shares": {"unanswerable": 0}}}
OWN_SETTINGS = {
    "qacgen": _ANSWERABLE,
    "no_negatives": _ANSWERABLE | {"negatives": {"wrong_answers": 0, "passages": 0, "closed_book": False}},
}
# The peers stand between qacgen's two runs, so that their prompts push the first one's out of the server's cache.
TOOLS = ("qacgen", *PEERS, "no_negatives")


def add_options(group: Any) -> None:
    group.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    group.add_argument("--peer-chapter", default="6", help="of the biology book; some rules were drawn from 5")
    group.add_argument("--peer-minutes", type=float, default=5.5, help="after which a peer begins no further chunk")
    group.add_argument("--cap-minutes", type=float, default=20, help="after which any tool is stopped")
    group.add_argument("--peer-items", type=int, default=24, help="asked of qacgen")


def measure(options: argparse.Namespace, results: Results) -> None:
    results.folder.mkdir(parents=True, exist_ok=True)
    pages = results.folder / "pages.md"
    pages.write_text(_chapter_as_markdown(options.peer_chapter), encoding="utf-8")
    pythons = {peer: _environment(results.folder / "environments" / peer) for peer in options.tools if peer in PEERS}
    with nullcontext(options.base_url) if options.base_url else _served_model() as base_url:
        hello = {"model": MODEL, "messages": [{"role": "user", "content": "Say OK."}], "max_tokens": 2}
        httpx.post(f"{base_url}/chat/completions", json=hello, timeout=None, trust_env=False)
        for tool in options.tools:
            print(f"Running {tool}.", flush=True)
            folder = results.folder / tool
            shutil.rmtree(folder, ignore_errors=True)
            with CountingProxy(base_url, folder / "calls.jsonl") as proxy:
                if tool in PEERS:
                    job = (pages, folder / "items.jsonl", proxy.base_url, time.time() + 60 * options.peer_minutes)
                    command = (pythons[tool], "-m", f"benchmarks.performance.peer_{tool}", *job)
                else:
                    command = _qacgen_command(pages, folder, proxy.base_url, options.peer_items, OWN_SETTINGS[tool])
                cost = measured(command, folder / "log", lambda seconds: seconds > 60 * options.cap_minutes)
                items = _peer_items(folder) if tool in PEERS else _qacgen_items(folder)
                rows = [{"key": content_hash(item, length=8), **item} for item in items]
                results.save(tool, {**asdict(cost), "model": proxy.totals(), "items": rows})
            with (results.folder / "sheet.jsonl").open("w", encoding="utf-8") as sheet, redirect_stdout(sheet):
                print_rows([row for run in results.figures.values() for row in run["items"]], shuffled=True)


def report(results: Results, labels: dict[str, Row]) -> None:
    rates = {tool: rates_of(run, labels) for tool, run in results.figures.items()}
    names = next(iter(rates.values()))
    print_table(["", *rates], ([name, *(each[name] for each in rates.values())] for name in names))
    for name, best in (("Valid items a minute", max), ("Tokens a valid item", min), ("The same, uncached", min)):
        theirs = best((rates[peer][name] for peer in PEERS if peer in rates and rates[peer][name]), default=None)
        for own in (own for own in OWN_SETTINGS if own in rates):
            times = ratio(rates[own][name], theirs)
            print(f"{name}, {own} over the best peer:", times and round(times, 2))
    if "qacgen" in rates:
        seconds, tokens = _drafting(results.folder / "qacgen")
        print(f"qacgen's drafting alone took {seconds:.0f} s and {tokens:,} tokens.")
    print(f"The sheet to label: {results.folder / 'sheet.jsonl'}")


def rates_of(run: dict[str, Any], labels: dict[str, Row]) -> dict[str, Any]:
    """Null until all of the tool's items are labelled. A question that it asked twice is valid at most once."""
    items, model = run["items"], run["model"]
    valid = None
    if all(item["key"] in labels for item in items):
        valid = len({item["question"].casefold() for item in items if labels[item["key"]]["valid"]})
    tokens = model["prompt_tokens"] + model["output_tokens"]
    uncached = None if model["cached_tokens"] is None else tokens - model["cached_tokens"]
    return {
        "Exit status": "stopped at the cap" if run["was_stopped"] else run["exit_status"],
        "Seconds": run["seconds"],
        "Of them the model's": model["seconds"],
        "Calls": model["calls"],
        "Prompt tokens": model["prompt_tokens"],
        "Of them cached": model["cached_tokens"],
        "Output tokens": model["output_tokens"],
        "Items": len(items),
        "Valid": valid,
        "Valid share": ratio(valid, len(items)),
        "Valid items a minute": ratio(valid, run["seconds"] / 60),
        "Tokens a valid item": ratio(tokens, valid),
        "The same, uncached": ratio(uncached, valid),
    }


def _chapter_as_markdown(number: str) -> str:
    """Without markup, exercises and their answers, which would be a handicap to the peers alone."""
    chapter = next(each for each in parsed(BIOLOGY).chapters if (each.number, each.kind) == (number, "body"))
    chunks = chunk_chapter(chapter, book="pages", chapter_key="key", language="en", settings=SETTINGS.chunking)
    paragraphs, above = [], ()
    for passage in filter(is_searchable, chunks):
        path = passage.heading_path
        new = [depth for depth in range(1, len(path) + 1) if path[:depth] != above[:depth]]
        paragraphs += [*(f"{'#' * depth} {path[depth - 1]}" for depth in new), passage.text]
        above = path
    return "\n\n".join(paragraphs)


def _environment(folder: Path) -> Path:
    """Installed before any clock starts, and compiled by a first import, as qacgen is."""
    python, uv = folder / "bin/python", find_uv_bin()
    if not (installed := folder / "installed").exists():
        subprocess.run([uv, "venv", "--quiet", "--clear", "--python", sys.executable, folder], check=True)
        # Copied, since NLTK refuses data that is hard-linked.
        install = [uv, "pip", "install", "--quiet", "--link-mode", "copy", "--python", python]
        subprocess.run([*install, *PEERS[folder.name]], check=True)
        installed.touch()
    job = f"benchmarks.performance.peer_{folder.name}"
    compiling = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([python, "-c", f"import {job}"], cwd=CHECKOUT, env=compiling, check=True)
    return python


@contextmanager
def _served_model() -> Iterator[str]:
    with subprocess.Popen([*QACGEN, "serve-model", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (found[0] for line in server.stdout if (found := re.search(r"http://\S+/v1", line)))
            if not (address := next(addresses, None)):
                raise RuntimeError("`qacgen serve-model` did not start.")
            yield address
        finally:
            server.kill()


def _qacgen_command(pages: Path, folder: Path, base_url: str, items: int, settings: Row) -> tuple[object, ...]:
    (folder / "config").mkdir(parents=True)
    (folder / "config/agents.yaml").write_text(json.dumps(settings))
    places = ("--home", folder / "home", "--config", folder / "config")
    return (*QACGEN, "run", pages, "--questions", items, "--model", MODEL, "--base-url", base_url, *places)


def _book_in(folder: Path) -> Book:
    return Book(Lake(load_settings(folder / "home", folder / "config")), BookId(DEFAULT_COURSE, "pages"))


def _drafting(folder: Path) -> tuple[float, int]:
    """The generator's seconds and tokens: what these items would cost if every check were free."""
    attempts = (attempt for item in _book_in(folder).judged() for attempt in item.attempts)
    calls = {call.request_hash: call for each in attempts for call in each.calls if call.role == "generator"}.values()
    return sum(call.seconds for call in calls), sum(call.input_tokens + call.output_tokens for call in calls)


def _qacgen_items(folder: Path) -> list[Row]:
    """With whole passages for context, as the peers' have. They are read from the judged table, which a cap spares."""
    book = _book_in(folder)
    texts = {chunk.id: chunk.text for chunk in book.all_chunks()}
    return [
        _item(item.question, item.answer, [*dict.fromkeys(texts[quote.chunk_id] for quote in item.evidence)])
        for item in book.judged()
        if item.status == "accepted"
    ]


def _peer_items(folder: Path) -> list[Row]:
    path = folder / "items.jsonl"
    return [_item(**json.loads(line)) for line in path.read_text().splitlines()] if path.exists() else []


def _item(question: str, answer: str, context: list[str]) -> Row:
    """In one line and without headings' marks, whose layout would tell the tools apart."""
    plain = re.sub(r"^#+ ", "", "\n".join(context), flags=re.MULTILINE)
    return {"question": question.strip(), "answer": answer.strip(), "context": " ".join(plain.split())}

"""Measures exports: how well `--corpus` finds quotes in another program's text, and how time grows with size.

    python -m benchmarks.exports --home HOME --book BOOK

The book is a PDF with a published version. Its sentences stand in for quotes, so no model is called.
"""

import argparse
import random
import subprocess
import tempfile
import time
from pathlib import Path

from qacgen_assets.exported_dataset.edition import version_passages
from qacgen_assets.exported_dataset.lookup import book_version
from qacgen_assets.exports.bundle import Document, Entry
from qacgen_assets.exports.exporting import export
from qacgen_assets.exports.formats import FORMATS
from qacgen_assets.exports.json_text import json_lines
from qacgen_assets.exports.relabelling import relabelled
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.versions import Version
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.settings import load_settings
from tests.support.written_versions import item, publish

QUOTES = 500
CHUNKINGS = ((200, 0), (500, 0), (1000, 200), (4000, 0))
SIZES = (1_000, 10_000)


def quoting_items(version: Version) -> list[DatasetItem]:
    sentences = [
        (chunk.text[start:end], place.page)
        for chunk in version_passages(version)
        for start, end in sentence_spans(chunk.text, version.manifest.language)
        if end - start >= 60 and (place := chunk.page_at(start))
    ]
    items = []
    for number, (quote, page) in enumerate(random.Random(0).sample(sentences, min(QUOTES, len(sentences)))):
        made = item(number, "What?", "That.", [quote])
        citation = made.citations[0].model_copy(update={"page": page, "quote": quote})
        items.append(made.model_copy(update={"citations": (citation,)}))
    return items


def measure_mapping(version: Version) -> None:
    pdf = version.lake.root / version.manifest.source.stored_as
    text = subprocess.run(["pdftotext", str(pdf), "-"], capture_output=True, text=True, check=True).stdout
    items = quoting_items(version)
    print(f"| Characters a chunk | Overlap | Of {len(items)} quotes, mapped | Labelled chunks on the quote's page |")
    for size, overlap in CHUNKINGS:
        chunks = [Document(str(at), text[at : at + size]) for at in range(0, len(text), size - overlap)]
        mapped = [entry.item for entry in relabelled([Entry(each, version) for each in items], chunks)]
        # A form feed ends each page, and a quote may run on to the next.
        on_page = [
            (first := text.count("\f", 0, int(passage.chunk_id))) <= each.citations[0].page
            and each.citations[0].page <= first + 1 + passage.text.count("\f")
            for each in mapped
            for passage in each.context
        ]
        print(f"| {size} | {overlap} | {len(mapped) / len(items):.1%} | {sum(on_page) / len(on_page):.1%} |")


def measure_time(version: Version) -> None:
    words = sorted({word for chunk in version_passages(version) for word in chunk.text.split()})
    seconds: dict[str, list[float]] = {}
    for size in (10, *SIZES):
        chance = random.Random(0)
        texts = [
            f"{' '.join(chance.choices(words, k=20))} Every {' '.join(chance.choices(words, k=40))}"
            for _ in range(size)
        ]
        items = [item(n, f"Question {n}?", "A few words of answer.", [texts[n]], [texts[n - 1]]) for n in range(size)]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            made = publish(folder / "home", items)
            (folder / "chunks").write_bytes(json_lines({"id": n, "text": text} for n, text in enumerate(texts)))
            runs = {name: (name, {}) for name in FORMATS} | {
                "ragas --split": ("ragas", {"split": "80/10/10"}),
                "ragas --corpus": ("ragas", {"corpus": folder / "chunks"}),
            }
            for label, (format_name, options) in runs.items():
                start = time.process_time()
                export([made], format_name, folder / label, **options)
                seconds.setdefault(label, []).append(time.process_time() - start)
    print(f"| Export | {' | '.join(f'CPU seconds for {size:,} items' for size in SIZES)} |")
    # The first, tiny round paid for the imports.
    for label, (_, *times) in seconds.items():
        print(f"| {label} | {' | '.join(f'{value:.2f}' for value in times)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--book", required=True)
    arguments = parser.parse_args()
    lake = Lake(load_settings(arguments.home))
    latest = book_version(lake, lake.find_book(arguments.book))
    measure_mapping(latest)
    measure_time(latest)

"""How fast predictions are scored, and how well quotes are found in other programs' text.

    python -m benchmarks.scoring BOOKS [--speed] [--spans]

Its items are sentences drawn from the books. --spans needs poppler's pdftotext.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.reading_books import parsed, passages, print_head, print_row
from qacgen_assets.evaluation_report.evidence import RELEVANT, targets_of
from qacgen_assets.evaluation_report.labels import label_texts
from qacgen_assets.evaluation_report.retrieval_scores import retrieval_scores
from qacgen_assets.evaluation_report.spans import letters
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from tests.support.scored_items import item
from tests.support.written_versions import publish

SIZES = (1, 1_000, 10_000, 20_000)
SPEED_BOOK = "biology_openstax_concepts.md"
SPAN_BOOKS = (
    "philosophy_ethics_2022.pdf",
    "physics_art_of_modelling_2018.pdf",
    "es_python_para_todos.pdf",
    "twocolumn_molecular_simulations.pdf",
    SPEED_BOOK,
)
SENTENCES = 300
WINDOW = 1000


def drawn_items(prose: Sequence[Chunk], language: str, count: int) -> list[DatasetItem]:
    """A third have a pooled positive."""
    draw = random.Random(0)
    sentences = [
        (chunk.text, chunk.text[start:end])
        for chunk in prose
        for start, end in sentence_spans(chunk.text, language)
        if end - start >= 60
    ]
    return [
        item(
            {text: [quote]},
            pooled=[draw.choice(prose).text] if number % 3 == 0 else [],
            id=f"science-{number}",
            answer=quote,
            chapter=str(number % 20),
            language=language,
        )
        for number, (text, quote) in enumerate(draw.choices(sentences, k=count))
    ]


def prose_of(path: Path) -> tuple[list[Chunk], str]:
    book = parsed(path)
    return [c for c in passages(book) if c.is_evidence and c.kind == "prose" and not c.unreadable], book.language


def speed(books: Path) -> None:
    prose, language = prose_of(books / SPEED_BOOK)
    print_head("Predictions of ten passages and an answer", "File, MB", "CPU seconds", "Peak memory, MB")
    for size in SIZES:
        items, draw = drawn_items(prose, language, size), random.Random(1)
        with tempfile.TemporaryDirectory() as home:
            publish(Path(home), items)
            with (path := Path(home, "predictions.jsonl")).open("w") as file:
                for each in items:
                    texts = [chunk.text for chunk in draw.sample(prose, 10)]
                    texts.insert(draw.randrange(12), each.context[0].text)
                    print(json.dumps({"id": each.id, "answer": texts[0][:150], "contexts": texts[:10]}), file=file)
            # A child's peak counts what it was forked with, so a small process starts it.
            command = [sys.executable, "-m", "qacgen", "eval", "science", "--home", home, "--predictions", path]
            usage = subprocess.check_output([sys.executable, "-c", _MEASURE, *command, "--json"], text=True)
            seconds, kilobytes = map(float, usage.split())
            print_row(f"{size:,}", f"{path.stat().st_size / 1e6:.0f}", f"{seconds:.1f}", f"{kilobytes / 1e3:.0f}")


_MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)"""


def spans(books: Path) -> None:
    print_head(f"{SENTENCES} sentences", "Recall in the other text", "With a false hit")
    for path in (books / name for name in SPAN_BOOKS):
        prose, language = prose_of(path)
        items = [i.model_copy(update={"pooled_positives": ()}) for i in drawn_items(prose, language, SENTENCES)]
        is_pdf = path.suffix == ".pdf"
        text = (subprocess.check_output(["pdftotext", path, "-"]) if is_pdf else path.read_bytes()).decode()
        windows = [text[start : start + WINDOW] for start in range(0, len(text), WINDOW)]
        targets = {item.id: targets_of(item) for item in items}
        found, own = label_texts(targets, windows), label_texts(targets, [chunk.text for chunk in prose])
        recalls = [
            retrieval_scores(targets_of(i), [windows[label.text] for label in found[i.id]], 1024)[0]["recall@10"]
            for i in items
        ]
        hits = {key: [prose[h.text].text for h in labels if h.share >= RELEVANT] for key, labels in own.items()}
        false = [i for i in items if any(letters(i.citations[0].quote) not in letters(hit) for hit in hits[i.id])]
        print_row(path.name, f"{sum(recalls) / len(items):.1%}", len(false))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("books", type=Path)
    for flag in ("speed", "spans"):
        parser.add_argument(f"--{flag}", action="store_true")
    options = parser.parse_args()
    if options.speed:
        speed(options.books)
    if options.spans:
        spans(options.books)


if __name__ == "__main__":
    main()

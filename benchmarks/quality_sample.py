"""The chapters of the quality benchmark, written by `qacgen run` with the whole book in the index."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.versions import Version
from qacgen_resources.settings import load_settings

BOOKS = Path(__file__).parents[2] / "shared/books"
# Chosen before their text or output was seen, and kept fixed. Some settings were then tuned on them.
SAMPLE = {
    "biology": ("biology_openstax_concepts.md", {"20": 30, "14": 12, "16": 12}),
    "ethics": ("philosophy_ethics_2022.pdf", {"4": 10, "9": 10}),
    "physics": ("physics_art_of_modelling_2018.pdf", {"4": 10}),
    "python": ("cs_think_python_2e.pdf", {"2": 12}),
    "spanish": ("es_python_para_todos.pdf", {"7": 4, "9": 3}),
}
# No rule is drawn from these chapters. Once their faults have been read, choose others.
OTHER_KINDS = {
    "py4inf": ("cs_python_for_informatics.epub", {"4,8,12": 8}),
    "stats": ("stats_openstax_introductory_1151p.pdf", {"4,8,12": 8}),
    "algebra": ("math_abstract_algebra_2009.pdf", {"4,10,16": 6}),
    "history": ("history_united_states_beard.html", {"VI,XII,XVIII,XXIV": 5}),
    "applied-ethics": ("philosophy_ethics_2022.pdf", {"12,14": 6}),
}
CHAPTERS = SAMPLE | OTHER_KINDS


@dataclass(frozen=True)
class Run:
    name: str
    book: Book
    version: Version
    requested: int
    chunks: list[Chunk]
    items: list[JudgedItem]

    @property
    def accepted(self) -> list[JudgedItem]:
        return [item for item in self.items if item.status == "accepted"]

    @property
    def exported(self) -> list[DatasetItem]:
        own = {item.id for item in self.accepted}
        return [item for item in self.version.items() if item.id in own]

    def slots(self) -> dict[str, Slot]:
        return Plan(self.chunks, self.requested, self.book.read_outline.language, self.book.settings).slots


def generate(book: str, home: Path, config: Path | None) -> None:
    file, counts = CHAPTERS[book]
    for position, (chapter, count) in enumerate(counts.items()):
        command = [sys.executable, "-m", "qacgen", "run", str(BOOKS / file), "--book", book, "--home", str(home)]
        command += ["--chapters", f"{'+' * bool(position)}{chapter}", "--per-chapter", str(count)]
        subprocess.run(command + (["--config", str(config)] if config else []), check=True)


def load_runs(home: Path, config: Path | None) -> list[Run]:
    lake = Lake(load_settings(home, config))
    books = [Book(lake, book_id) for book_id in lake.books() if book_id.book in CHAPTERS]
    runs = (
        _run(book, number, count)
        for book in books
        for numbers, count in CHAPTERS[book.id.book][1].items()
        for number in numbers.split(",")
    )
    return [run for run in runs if run]


def _run(book: Book, number: str, count: int) -> Run | None:
    """From the first version that has the chapter: the next chapter's run sets another count for all."""
    key = next(each.key for each in book.read_outline.chapters if (each.number, each.kind) == (number, "body"))
    for version in book.versions.all():
        if items := version.judged(chapter_key=key):
            return Run(f"{book.id.book} {number}", book, version, count, book.chunks(key), items)
    return None

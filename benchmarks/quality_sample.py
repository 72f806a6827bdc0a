"""The chapters of the quality benchmark, and the agents' run on each, with the whole book in the index."""

import sys
import time
from pathlib import Path

from pydantic import BaseModel

from qacgen_assets.candidate_questions.generator import write_candidates
from qacgen_assets.judged_triplets.judging import judge_chapter
from qacgen_assets.parsed_markdown.chapter_slugs import chapter_slugs
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.index.store import Index
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.gateway import Gateway
from qacgen_resources.llm.ledger import MemoryLedger
from qacgen_resources.llm.reply_store import FolderReplyStore
from qacgen_resources.readers import read_book
from qacgen_resources.settings import Settings
from qacgen_resources.toolkit import Toolkit

BOOKS = Path(__file__).parents[2] / "shared/books"
FILES = {
    "biology": "biology_openstax_concepts.md",
    "ethics": "philosophy_ethics_2022.pdf",
    "python": "cs_think_python_2e.pdf",
    "physics": "physics_art_of_modelling_2018.pdf",
    "spanish": "es_python_para_todos.pdf",
}
# Fixed before any of their output was seen.
# Tuning used biology 3 and 19, ethics 5, 6 and 8, python 10 and 11, physics 5 and spanish 8.
SAMPLE = {
    "biology:9": 12,
    "python:12": 8,
    "physics:4": 10,
    "ethics:9": 10,
    "spanish:7": 4,
    "biology:20": 30,
    "ethics:4": 12,
    "python:2": 14,
}


class Run(BaseModel):
    name: str
    requested: int
    language: str
    chunks: list[Chunk]
    items: list[JudgedItem]

    @property
    def accepted(self) -> list[JudgedItem]:
        return [item for item in self.items if item.status == "accepted"]

    def save(self, work: Path) -> None:
        (work / f"run-{self.name.replace(':', '-')}.json").write_text(self.model_dump_json(), encoding="utf-8")


def load_runs(work: Path) -> list[Run]:
    return [Run.model_validate_json(path.read_bytes()) for path in sorted(work.glob("run-*.json"))]


def open_toolkit(settings: Settings, language: str) -> Toolkit:
    replies = FolderReplyStore(settings.home / "replies")
    gateway = Gateway(settings, replies, MemoryLedger(settings.orchestrator.budget))
    index = Index(str(settings.home / "index"))
    return Toolkit(settings, course="default", language=language, gateway=gateway, index=index)


def generate(name: str, settings: Settings) -> Run:
    book, number = name.split(":")
    parsed = read_book(BOOKS / FILES[book], settings.orchestrator.reading)
    toolkit, index = open_toolkit(settings, parsed.language), Index(str(settings.home / "index"))
    keys, chosen = chapter_slugs(parsed.chapters), []
    for chapter, key in zip(parsed.chapters, keys, strict=True):
        chunks = chunk_chapter(
            chapter, book=book, chapter_key=key, language=parsed.language, settings=settings.orchestrator.chunking
        )
        index.put_chapter("default", book, key, chunks, toolkit.embedder, parsed.language)
        chosen = chunks if (chapter.number, chapter.kind) == (number, "body") else chosen
    if not chosen:
        sys.exit(f"{FILES[book]} has no chapter {number}.")
    index.keep_chapters("default", book, keys)
    index.finish_book("default", book)
    count, start = SAMPLE[name], time.monotonic()

    def progress(item: JudgedItem) -> None:
        print(f"{name} {time.monotonic() - start:4.0f} s {item.status} {' '.join(item.reasons)}", file=sys.stderr)

    candidates = write_candidates(chosen, count, [], toolkit)
    items = judge_chapter(chosen, candidates, count, [], toolkit, on_item=progress)
    return Run(name=name, requested=count, language=parsed.language, chunks=chosen, items=items)

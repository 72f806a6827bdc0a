"""The biology book in an index, with its own review questions as queries."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.reading_books import chunked
from qacgen_resources.embedder import open_embedder
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.index.store import Index
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import words
from qacgen_resources.readers import read_book
from qacgen_resources.settings import Settings

BOOK = "biology"
FILE_STEM = "biology_openstax_concepts"
_LEAK_WORDS = 14


@dataclass(frozen=True)
class Question:
    text: str
    answer: str
    section: str


def read_questions(books: Path) -> list[Question]:
    lines = (books / "truth" / f"{FILE_STEM}.review_questions.jsonl").read_text(encoding="utf-8").splitlines()
    return [Question(r["question"].replace("\\_", "_"), r["answer"], r["section"]) for r in map(json.loads, lines)]


def read_chapters(books: Path, questions: Sequence[Question], settings: Settings) -> dict[str, list[Chunk]]:
    """Chunks by chapter key. Fails if a review question could be found by searching for it."""
    book = read_book(books / f"{FILE_STEM}.md", settings.orchestrator.reading)
    chapters = chunked(book, BOOK, settings.orchestrator.chunking)
    passages = [chunk for chunks in chapters.values() for chunk in chunks if chunk.level == "passage"]
    searchable = [chunk for chunk in passages if is_searchable(chunk)]
    share = sum(len(chunk.text) for chunk in searchable) / sum(len(chunk.text) for chunk in passages)
    print(f"{len(searchable)} of {len(passages)} passages are searchable, with {share:.0%} of the text.")
    # A question with a blank may be a sentence of the chapter, so only those that ask are looked for.
    asked = [" ".join(words(q.text)[:_LEAK_WORDS]) for q in questions if q.text.endswith("?")]
    text = " ".join(" ".join(words(chunk.text)) for chunk in searchable if "?" in chunk.text)
    if leaked := [opening for opening in asked if opening.count(" ") > 5 and opening in text]:
        raise SystemExit(f"{len(leaked)} review questions are in searchable passages, such as: {leaked[:3]}")
    return chapters


def index_book(index: Index, course: str, chapters: dict[str, list[Chunk]], settings: Settings) -> None:
    embedder, started = open_embedder(settings, "en"), time.process_time()
    results = [index.put_chapter(course, BOOK, key, chunks, embedder, "en") for key, chunks in chapters.items()]
    index.keep_chapters(course, BOOK, list(chapters))
    index.finish_book(course, BOOK)
    vectors, embedded = sum(r.vectors for r in results), sum(r.embedded for r in results)
    print(f"Indexed {vectors} vectors, {embedded} of them new, in {time.process_time() - started:.0f} CPU seconds.")

"""What the concept graph finds in real books, and how its topics compare with the biology book's own glossary.

python -m benchmarks.graph_topics [--show]
"""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks.reading_books import chunked, parsed, print_row
from qacgen_assets.concept_graph.book_graph import book_graph
from qacgen_assets.concept_graph.names import Name, name_of
from qacgen_assets.concept_graph.pairs import chapter_pairs
from qacgen_assets.concept_graph.topics import BookTopics, label_of
from qacgen_resources.lake.rows.text import Chunk

BOOKS = {
    "biology": "biology_openstax_concepts.md",
    "ethics": "philosophy_ethics_2022.pdf",
    "physics": "physics_art_of_modelling_2018.pdf",
    "python": "cs_think_python_2e.pdf",
    "spanish": "es_python_para_todos.pdf",
    "history": "history_united_states_beard.html",
    "statistics": "stats_openstax_introductory_1151p.pdf",
}
SHOWN = 30
Chapters = dict[str, list[Chunk]]


def read(path: Path, name: str) -> tuple[Chapters, str]:
    book = parsed(path)
    chapters = zip(chunked(book, name).items(), book.chapters, strict=True)
    return {key: chunks for (key, chunks), chapter in chapters if chapter.kind == "body"}, book.language


def describe(name: str, chapters: Chapters, language: str, *, show: bool) -> None:
    started = time.process_time()
    nodes, edges = book_graph(name, name, chapters, language)
    seconds = time.process_time() - started
    labels = {node.id: node.label for node in nodes}
    topics = [node.label for node in nodes if node.kind == "topic"]
    links = [f"{labels[edge.start]} > {labels[edge.end]}" for edge in edges if edge.kind == "prerequisite"]
    pairs = [pair for key in chapters for pair in chapter_pairs(nodes, edges, key, chapters, chapters.__getitem__)]
    kinds = Counter(pair.kind for pair in pairs)
    size = sum(len(chunk.text) for chunks in chapters.values() for chunk in chunks if chunk.is_evidence)
    print_row(
        name, f"{size / 1e6:.1f}", len(topics), len(links), kinds["siblings"], kinds["builds_on"], f"{seconds:.1f}"
    )
    if show:
        for found in (topics, links):
            print("   ", "; ".join(random.Random(2).sample(found, min(SHOWN, len(found)))))
        print("   ", "; ".join(" / ".join(pair.terms) for pair in pairs if pair.kind == "siblings"))


def against_the_glossary(chapters: Chapters, glossary: Path) -> None:
    """With its glossaries the book holds the answer, so they are taken out; and then its bold type too."""
    lines = glossary.read_text(encoding="utf-8").splitlines()
    listed = {name_of(label_of(json.loads(line)["term"]), "en") for line in lines}
    bare = {key: [chunk for chunk in chunks if chunk.kind != "glossary"] for key, chunks in chapters.items()}
    plain = {key: [chunk.model_copy(update={"terms": ()}) for chunk in chunks] for key, chunks in bare.items()}
    print(f"\n| {len(listed)} glossary terms | Topics | Terms found | Topics that are terms |\n|---|---|---|---|")
    for title, text in {"As it is": chapters, "Without glossaries": bare, "Nor bold type": plain}.items():
        found: set[Name] = set(BookTopics(text, "en").topics)
        shared = len(found & listed)
        print(f"| {title} | {len(found)} | {shared / len(listed):.0%} | {shared / len(found):.0%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--books", type=Path, default=Path("../shared/books"))
    parser.add_argument(
        "--show", action="store_true", help="print samples of topics and prerequisites, and the siblings"
    )
    options = parser.parse_args()
    books = {name: read(options.books / file, name) for name, file in BOOKS.items()}
    print("| Book | Million characters | Topics | Prerequisites | Siblings | Bridges | CPU s |\n" + "|---" * 7 + "|")
    for name, (chapters, language) in books.items():
        describe(name, chapters, language, show=options.show)
    against_the_glossary(books["biology"][0], options.books / "truth" / "biology_openstax_concepts.glossary.jsonl")


if __name__ == "__main__":
    main()

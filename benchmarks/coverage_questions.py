"""The questions of the coverage benchmark, each source's by one rule, and the books that they are put to."""

import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.labels_cases import read_jsonl
from benchmarks.reading_books import chunked
from qacgen_resources.embedder import open_embedder
from qacgen_resources.hashing import content_hash
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.index.store import Index
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import words
from qacgen_resources.readers import read_book
from qacgen_resources.settings import Settings

COURSE = "default"
BOOKS = {
    "biology": "biology_openstax_concepts.md",
    "physics": "physics_art_of_modelling_2018.pdf",
    "python": "cs_think_python_2e.pdf",
    "ethics": "philosophy_ethics_2022.pdf",
    "spanish": "es_python_para_todos.pdf",
    "sample": str(Path(__file__).parents[1] / "sample_book/book.md"),
}
_OF_A_SOURCE = 36
_WORDS = range(6, 41)
_NEAR_BIOLOGY = {"Biology", "Healthcare / Medicine", "Environmental Science", "Climate Science"}
_CHEMISTRY = re.compile(r"chemi|compound|reaction|solution|metal|periodic|\bmoles?\b|\bgas(es)?\b", re.IGNORECASE)
_LIFE = re.compile(r"cell|organism|plant|animal|\bbod(y|ies)|enzym|protein|blood|photosyn|living|human", re.IGNORECASE)


class Case(NamedTuple):
    book: str
    source: str
    question: str
    is_covered: bool


def index_missing_books(index: Index, books: Path, settings: Settings) -> None:
    for name in sorted(set(BOOKS) - set(index.books(COURSE))):
        book = read_book(books / BOOKS[name], settings.orchestrator.reading)
        embedder = open_embedder(settings, book.language)
        for key, chunks in chunked(book, name, settings.orchestrator.chunking).items():
            index.put_chapter(COURSE, name, key, chunks, embedder, book.language)
        index.finish_book(COURSE, name)


def drawn(questions: Iterable[str], most: int | None = None) -> list[str]:
    return sorted(set(questions), key=content_hash)[:most]


def is_held_out(question: str) -> bool:
    return int(content_hash("half", question), 16) % 2 == 1


def review_questions(shared: Path) -> list[dict[str, str]]:
    return read_jsonl(shared / "books/truth/biology_openstax_concepts.review_questions.jsonl")


def written_questions() -> dict[str, list[str]]:
    return yaml.safe_load(Path(__file__).with_name("coverage_written.yaml").read_text(encoding="utf-8"))


def own_questions(chunks: Sequence[Chunk], language: str) -> list[str]:
    """The exercises' questions and tasks. A book without any lends the questions that its prose raises."""
    exercises = [chunk.text for chunk in chunks if chunk.kind == "exercise" and chunk.level == "passage"]
    texts = exercises or [chunk.text for chunk in chunks if is_searchable(chunk)]
    return _asking(texts, language)


def cases(shared: Path, chunks: Mapping[str, Sequence[Chunk]]) -> list[Case]:
    """Every question with the book that it is put to, and whether that book covers it."""
    written = written_questions()
    spanish = written.pop("other subjects in Spanish")
    own = {book: own_questions(chunks[book], "es" if book == "spanish" else "en") for book in BOOKS}
    own["biology"] = [row["question"] for row in review_questions(shared)]
    public = public_questions(shared)
    found = [Case("spanish", "short, other subjects", question, False) for question in spanish]
    for book in BOOKS:
        is_main = book == "biology"
        others = {"biology": own["biology"], "chemistry": public["chemistry"], "statistics": public["statistics"]}
        if is_main:
            others = public | {name: own[name] for name in ("physics", "python", "ethics")}
        if book != "spanish":
            strangers = (name for name in written if name not in (book, "spanish", "sample"))
            others["short, other subjects"] = [question for name in strangers for question in written[name]]
            for source, questions in others.items():
                most = (_OF_A_SOURCE if is_main else _OF_A_SOURCE // 4) * (2 if source.startswith("short") else 1)
                found += [Case(book, source, question, False) for question in drawn(questions, most)]
        # The ethics book has no exercises, and the questions in its prose would find themselves.
        exercises = [] if book == "ethics" else own[book] if is_main else drawn(own[book], _OF_A_SOURCE)
        if leaked := found_verbatim(exercises, chunks[book]):
            print(f"{book}: left out, since the text asks them too: {leaked}")
        found += [Case(book, "its exercises", question, True) for question in exercises if question not in leaked]
        found += [Case(book, "short, its subject", question, True) for question in written.get(book, ())]
    return found


def public_questions(shared: Path) -> dict[str, list[str]]:
    """By subject; none is on biology by its source's own labels."""
    labels = shared / "labels"
    expert = [row for row in read_jsonl(labels / "faithfulness_expertqa.jsonl") if row["field"] not in _NEAR_BIOLOGY]
    terms = {row["term"].lower() for row in read_jsonl(shared / "books/truth/biology_openstax_concepts.glossary.jsonl")}
    school_chemistry = [
        row["question"]
        for row in read_jsonl(labels / "questions_sciq.jsonl")
        if _CHEMISTRY.search(row["question"]) and not _LIFE.search(f"{row['question']} {row['context']}")
        if not {row["answer"].lower(), row["answer"].lower().removesuffix("s")} & terms
    ]
    statistics = subprocess.run(
        ["pdftotext", "-l", "500", shared / "books/stats_openstax_introductory_1151p.pdf", "-"],
        capture_output=True, text=True, check=True,
    ).stdout  # fmt: skip
    return {
        "chemistry": [*school_chemistry, *(row["question"] for row in expert if row["field"] == "Chemistry")],
        "statistics": _asking([" ".join(part.split()) for part in statistics.split("\n\n")], "en"),
        "machine learning": [row["question"] for row in read_jsonl(labels / "bloom_aeqg_two_experts.jsonl")],
        "professions": [row["question"] for row in expert if row["field"] != "Chemistry"],
        "encyclopedia": [row["question"] for row in read_jsonl(labels / "questions_squad2_dev.jsonl")],
        "stories": [row["question"] for row in read_jsonl(labels / "questions_fairytaleqa.jsonl")],
    }


def found_verbatim(questions: Iterable[str], chunks: Sequence[Chunk]) -> list[str]:
    """Those that a search could find as they stand. A stem is left aside, since it may be a sentence of the text."""
    text = " ".join(" ".join(words(chunk.text)) for chunk in chunks if is_searchable(chunk) and "?" in chunk.text)
    asking = (each for each in questions if each.endswith("?") and len(each.split()) in _WORDS)
    return [each for each in asking if " ".join(words(each)) in text]


def _asking(texts: Iterable[str], language: str) -> list[str]:
    sentences = (" ".join(text[start:end].split()) for text in texts for start, end in sentence_spans(text, language))
    bare = (re.sub(r"^(?:(?:Exercise|Ejercicio|Problem) [\d.-]+:? ?|\w{1,3}[.)] )", "", each) for each in sentences)
    asking = (each for each in bare if each.endswith("?") or each.startswith(("Write a ", "Escribe un")))
    return [each for each in asking if len(each.split()) in _WORDS and not each[0].islower()]

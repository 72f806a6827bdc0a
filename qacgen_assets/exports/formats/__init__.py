"""The export formats. Each is a module of this package, imported when it is used, and a line in FORMATS."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from qacgen_assets.exports.bundle import Bundle, Files
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem


def _holds_any(item: DatasetItem) -> None:
    return None


def _needs_answer(item: DatasetItem) -> str | None:
    return None if item.answerable else "unanswerable"


def _needs_negative(item: DatasetItem) -> str | None:
    return _needs_answer(item) or (None if item.negative_contexts else "without_negative_passage")


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    description: str
    suffix: str
    """Of its files; empty if they are of several kinds."""
    is_one_file: bool = True
    """If so, its module has `encode(bundle) -> bytes`, and otherwise `files(bundle) -> Files`."""
    for_teachers: bool = False
    refusal: Callable[[DatasetItem], str | None] = _holds_any
    """Why it cannot hold an item."""
    main_file: str | None = None

    def files(self, bundle: Bundle) -> Files:
        module = import_module(f"{__name__}.{self.name}")
        if not self.is_one_file:
            return dict(module.files(bundle))
        return {name + self.suffix: module.encode(part) for name, part in bundle.by_split().items()}


def _for_teachers(name: str, title: str, description: str, suffix: str, main_file: str | None = None) -> Format:
    return Format(name, title, description, suffix, main_file is None, True, _needs_answer, main_file)


_ALL = (
    Format("jsonl", "JSON Lines", "Whole items, one a line.", ".jsonl"),
    Format("parquet", "Parquet", "Whole items, for pandas, Polars or DuckDB.", ".parquet"),
    Format("csv", "Spreadsheet", "A row a question, for Excel, Sheets or LibreOffice.", ".csv"),
    Format("ragas", "ragas", "An evaluation dataset for ragas.", ".jsonl"),
    Format("deepeval", "DeepEval", "Goldens for DeepEval.", ".json"),
    Format("llamaindex", "LlamaIndex", "A labelled RAG dataset for LlamaIndex.", ".json"),
    Format("beir", "BEIR", "Corpus, queries and relevance labels, to score a retriever.", "", is_one_file=False),
    Format(
        "triplets",
        "Triplets",
        "Question, positive and negative, to train an embedder.",
        ".jsonl",
        refusal=_needs_negative,
    ),
    Format("hf", "Hugging Face", "A dataset folder with its card.", "", is_one_file=False),
    Format("chat", "Chat messages", "Conversations, to fine-tune a model to answer from passages.", ".jsonl"),
    _for_teachers("moodle", "Moodle XML", "A question bank for Moodle, with model answers and feedback.", ".xml"),
    _for_teachers("gift", "GIFT", "A question bank in plain text. Moodle XML keeps more of it.", ".txt"),
    _for_teachers("qti", "QTI 1.2", "A quiz for Canvas and other platforms that read QTI 1.2.", ".zip"),
    _for_teachers("anki", "Anki", "Flashcards, with the book's words on the back.", ".apkg"),
    _for_teachers(
        "exam", "Printable exam", "A paper, and a separate answer key that cites pages.", ".html", "paper.html"
    ),
)
FORMATS = {form.name: form for form in _ALL}


def format_named(name: str) -> Format:
    if form := FORMATS.get(name.strip().lower()):
        return form
    raise InputError(f"--format {name}: not known. Choose from {', '.join(FORMATS)}.")

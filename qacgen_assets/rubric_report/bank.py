"""Reads a user's question bank, and sets aside the questions that can't be judged."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from qacgen_assets.judged_triplets.rejections import in_words
from qacgen_assets.rubric_report.bank_options import OptionsReader, as_typed
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty
from qacgen_resources.records.cells import text_of
from qacgen_resources.records.files import read_records
from qacgen_resources.records.shape import Record, Shape, columns_of, first_columns, plain_name

Label = TypeVar("Label", bound=str)

BANK = Shape(
    {
        "id": "id item_id question_id no number nr",
        "question": "question stem question_text item_stem prompt pregunta enunciado",
        "answer": "answer correct_answer correct correct_option key answer_key model_answer respuesta",
        "answer_index": "answer_index",
        "stimulus": "stimulus scenario",
        "options": "options choices answer_choices opciones",
        "distractors": "distractors wrong_answers incorrect_answers",
        "domain": "domain section topic chapter unit tema",
        "chapter": "chapter",
        "section": "section",
        "skill": "skill objective learning_objective question_type",
        "difficulty": "difficulty dificultad",
        "level": "cognitive_level level bloom bloom_level blooms_level",
    },
    header=("question", "answer", "answer_index"),
    needs="Each needs a question and an answer.",
    if_too_large="Study a part of it.",
)
_DIFFICULTIES: dict[Difficulty, str] = {
    "beginner": "easy low basic e facil",
    "intermediate": "medium moderate average m media",
    "advanced": "hard difficult high h dificil",
}
_LEVELS: dict[CognitiveLevel, str] = {
    "remember": "remembering recall knowledge",
    "understand": "understanding comprehension",
    "apply": "applying application",
    "analyze": "analyse analyzing analysing analysis",
    "evaluate": "evaluating evaluation",
    "create": "creating synthesis",
}
_PICTURE = r"(?:figure|fig\.|diagram|graph|chart|picture|image|illustration|photo(?:graph)?|map|table)"
_NEEDS_A_FIGURE = re.compile(
    rf"!\[|<img\b|\[(?:link|{_PICTURE})\]|\b(?:figure|fig\.|table|figura|tabla) ?\d"
    rf"|\b{_PICTURE}s? (?:above|below|shown|provided|on the (?:left|right))\b"
    rf"|\b(?:this|following|accompanying|attached|given|above) {_PICTURE}\b"
    r"|\b(?:in|from|at|to|using|use|on) the (?:figure|diagram|picture|illustration)\b"
    r"|\b(?:shown|pictured) (?:above|here)\b",
    re.IGNORECASE,
)
_HOLDS_A_TABLE = re.compile(r"<table\b|^\s*\|.*\|\s*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class BankQuestion:
    number: int
    id: str
    question: str
    answer: str
    options: tuple[str, ...]
    domain: str
    skill: str
    difficulty: Difficulty | None
    level: CognitiveLevel | None


@dataclass(frozen=True)
class Bank:
    questions: list[BankQuestion]
    """The complete ones."""
    left_out: Counter[str]
    warnings: list[str]


def read_bank(path: Path) -> Bank:
    records, warnings = read_records(path, BANK)
    columns = columns_of(records)
    column_of = {part: BANK.columns_for(part, columns) for part in BANK.names}
    if not (column_of["question"] and (column_of["answer"] or column_of["answer_index"])):
        found = f"its columns are {first_columns(records)}" if records else "it has no rows"
        raise InputError(f"{path}: not a question bank ({found}).\nName two columns question and answer.")
    rows = [{part: _cell(record, names) for part, names in column_of.items()} for record in records]
    reader = OptionsReader(path, records, rows)
    bank, seen, unknown = Bank([], Counter(), list(warnings)), set(), dict[str, None]()
    for number, row in enumerate(rows, 1):
        options, answer = reader.read(number - 1)
        question = "\n\n".join(filter(None, (text_of(row["stimulus"]), text_of(row["question"]))))
        # A blank copied from Markdown is escaped, which a judge would hold against the question.
        question = re.sub(r"(?:\\_){2,}", "____", question)
        identity = (" ".join(question.casefold().split()), frozenset(options))
        if reason := _fault(text_of(row["question"]) and question, answer, options):
            bank.left_out[reason] += 1
        elif identity in seen:
            bank.left_out["duplicate"] += 1
        else:
            seen.add(identity)
            name, domain, skill = text_of(row["id"]), _domain(row), text_of(row["skill"])
            labels = _label(row["difficulty"], _DIFFICULTIES, unknown), _label(row["level"], _LEVELS, unknown)
            bank.questions.append(
                BankQuestion(number, name or str(number), question, answer, options, domain, skill, *labels)
            )
    if unknown:
        bank.warnings.append(
            f"The bank's labels {', '.join(map(repr, list(unknown)[:5]))} are not known, so the wording decides. "
            f"Use {', '.join(_DIFFICULTIES)}; and {', '.join(_LEVELS)}."
        )
    if not bank.questions:
        raise InputError(f"{path}: none of its questions is complete ({in_words(bank.left_out)}). {BANK.needs}")
    return bank


def _cell(record: Record, names: Sequence[str]) -> Any:
    return next((record[name] for name in names if text_of(record.get(name))), None)


def _domain(row: Mapping[str, Any]) -> str:
    """Alone, the 1 of chapter 2, section 1 would name chapter 1."""
    domain, chapter, section = (as_typed(row[part]) for part in ("domain", "chapter", "section"))
    return f"{chapter}.{section}" if domain == section and chapter.isdigit() and section.isdigit() else domain


def _fault(question: str, answer: str, options: Sequence[str]) -> str | None:
    if not (question and answer):
        return "no_answer" if question else "no_question"
    if options and answer not in options:
        return "answer_not_among_options"
    if len(options) == 1 or len(options) > 26 or len(set(options)) < len(options):
        return "faulty_options"
    needs_figure = any(map(_NEEDS_A_FIGURE.search, (question, *options))) and not _HOLDS_A_TABLE.search(question)
    return "missing_figure" if needs_figure else None


def _label(cell: Any, known: Mapping[Label, str], unknown: dict[str, None]) -> Label | None:
    given = text_of(cell)
    label = next((label for label, others in known.items() if plain_name(given) in (label, *others.split())), None)
    if given and label is None:
        unknown[given[:30]] = None
    return label

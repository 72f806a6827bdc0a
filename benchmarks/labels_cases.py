"""Labelled rows for the verifier's benchmark, split by group into a part to tune on and a part to report on."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from qacgen_resources.hashing import content_hash

SEED = 0
FAULTS = ("swapped", "inverted", "number", "added", "beside")
# Source rows drawn for (tuning, reporting). A SciQ or FairytaleQA row gives a right and a wrong answer.
SAMPLES = {
    "squad2": (200, 300),
    "sciq": (60, 80),
    "fairytaleqa": (20, 20),
    "ragtruth": (50, 80),
    "expertqa": (60, 50),
}
_FILES = {
    "squad2": "questions_squad2_dev",
    "sciq": "questions_sciq",
    "fairytaleqa": "questions_fairytaleqa",
    "ragtruth": "faithfulness_ragtruth_qa",
    "expertqa": "faithfulness_expertqa",
}


@dataclass(frozen=True)
class Case:
    source: str
    question: str
    answer: str
    """Empty where only the question is labelled."""
    context: str
    right: bool
    answerable: bool | None = None
    fault: str = ""
    faulty_spans: tuple[str, ...] = ()
    language: str = "en"


def is_held_out(group: str) -> bool:
    return int(content_hash(SEED, "split", group), 16) % 2 == 1


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def public_cases(folder: Path, source: str, held_out: bool, scale: float = 1) -> list[Case]:
    """A larger `scale` extends the same sample."""
    rows = read_jsonl(folder / f"{_FILES[source]}.jsonl")
    rows = [row for row in rows if is_held_out(row.get("group", row["context"])) == held_out]
    rows.sort(key=lambda row: content_hash(SEED, "sample", row["id"]))
    return [case for row in rows[: round(SAMPLES[source][held_out] * scale)] for case in _cases(source, row, rows)]


def _cases(source: str, row: dict[str, Any], rows: list[dict[str, Any]]) -> Iterator[Case]:
    question, context = row["question"], row["context"]
    if source == "squad2":
        if answer := row["answer"] if row["answerable"] else row["plausible_answer"]:
            yield Case(source, question, answer, context, row["answerable"], row["answerable"])
    elif "supported" in row:
        spans = tuple(span["text"] for span in row.get("spans", ()))
        yield Case(source, question, row["answer"], context, row["supported"], faulty_spans=spans)
    else:
        yield Case(source, question, row["answer"], context, True, answerable=True)
        # FairytaleQA has no wrong answers, so the answer to another question on the same section stands in.
        others = [other["answer"] for other in rows if other["context"] == context and other["answer"] != row["answer"]]
        if wrong := row["distractors"] or others:
            yield Case(source, question, min(wrong, key=content_hash), context, False, fault="beside")


def textbook_cases(held_out: bool, language: str = "en") -> list[Case]:
    """Alternate passages are held out."""
    name = "labels_textbook.yaml" if language == "en" else "labels_languages.yaml"
    passages = yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    passages = passages if language == "en" else passages[language]
    return [case for entry in passages[int(held_out) :: 2] for case in _textbook_cases(entry, language)]


def _textbook_cases(entry: dict[str, Any], language: str) -> Iterator[Case]:
    def case(question: str, answer: str, fault: str = "", answerable: bool | None = None) -> Case:
        return Case("textbook", question, answer, entry["context"], not fault, answerable, fault, language=language)

    for number, answer in enumerate(entry["right"]):
        yield case(entry["question"], answer, answerable=None if number else True)
    yield from (case(entry["question"], entry[fault], fault) for fault in FAULTS if fault in entry)
    question, right, wrong = entry["fact"]
    yield case(question, right, answerable=True)
    yield case(question, wrong, "wrong phrase")
    yield case(entry["absent"], "", "absent", answerable=False)

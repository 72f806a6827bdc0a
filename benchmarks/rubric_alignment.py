"""How often a bank's question is aligned with its own section when that label is withheld.

python -m benchmarks.rubric_alignment HOME BOOK BANK
"""

import sys
from dataclasses import replace
from pathlib import Path

from qacgen_assets.book import Book
from qacgen_assets.rubric_report.alignment import Aligner
from qacgen_assets.rubric_report.bank import read_bank
from qacgen_assets.rubric_report.study import LEAST_CONTENT_SIMILARITY
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_resources.lake.home import Lake
from qacgen_resources.settings import load_settings


def main(home: str, name: str, bank: str) -> None:
    lake = Lake(load_settings(Path(home)))
    book = Book(lake, lake.find_book(name))
    aligner = Aligner(name, book.read_outline, open_toolkit(book.settings, book.id.course, book.read_outline.language))
    questions = read_bank(Path(bank)).questions
    best = [aligner.passages(replace(question, domain="", skill=""))[0] for question in questions]
    right = sum(found.chunk.section == question.domain for found, question in zip(best, questions, strict=True))
    strangers = sum(found.content < LEAST_CONTENT_SIMILARITY for found in best)
    print(f"Of {len(questions)} questions, {right} reach their own section, and {strangers} count as not in the book.")


if __name__ == "__main__":
    main(*sys.argv[1:])

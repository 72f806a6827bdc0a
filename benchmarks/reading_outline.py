"""Chapters and sections found, against each book's true outline, with and without its bookmarks."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pypdfium2
from rapidfuzz import fuzz

from benchmarks.reading_books import SETTINGS, copy_of_pages, letters, needs_ocr, parsed, print_head, print_row, truth
from qacgen_resources.lake.rows.text import ParsedBook
from qacgen_resources.readers import read_book

LEAST_CHAPTERS, LEAST_SECTIONS, MOST_FALSE = 0.95, 0.90, 0.05
_SAME_TITLE = 80


class Score(NamedTuple):
    true: int
    missed: list[str]
    false: list[str]

    def meets(self, least: float) -> bool:
        found = self.true - len(self.missed)
        return found >= least * self.true and len(self.false) <= MOST_FALSE * (found + len(self.false))

    def __str__(self) -> str:
        return f"{self.true - len(self.missed)}/{self.true}, {len(self.false)} false"


def report(books: Sequence[Path]) -> list[str]:
    missed = []
    print_head("Book", "Chapters", "Sections", "Chapters, stripped", "Sections, stripped")
    for path in books:
        outline = [(row["level"], row["title"]) for row in truth(path, "toc")]
        if not outline:
            continue
        with TemporaryDirectory() as folder:
            stripped = read_book(copy_of_pages(path, Path(folder, path.name)), SETTINGS.reading)
        scores = [*score(parsed(path), outline), *score(stripped, outline)]
        print_row(path.stem, *scores)
        missed += [
            f"{path.stem}: not found {result.missed}, false {result.false}"
            for result, least in zip(scores, (LEAST_CHAPTERS, LEAST_SECTIONS) * 2, strict=True)
            if not result.meets(least) and not needs_ocr(path)
        ]
    _report_against_bookmarks([path for path in books if not truth(path, "toc")])
    return missed


def _report_against_bookmarks(books: Sequence[Path]) -> None:
    print_head("Book without a true outline, against its own bookmarks", "Chapters, stripped", "Sections, stripped")
    for path in books:
        if outline := [(entry.level + 1, entry.get_title()) for entry in pypdfium2.PdfDocument(path).get_toc()]:
            with TemporaryDirectory() as folder:
                stripped = read_book(copy_of_pages(path, Path(folder, path.name)), SETTINGS.reading)
            print_row(path.stem, *score(stripped, outline))


def score(book: ParsedBook, outline: Sequence[tuple[int, str]]) -> tuple[Score, Score]:
    """The true outlines leave out generated matter such as the contents, so only a body chapter can be false."""
    chapters = _compare(
        [title for level, title in outline if level == 1],
        [(chapter.number, chapter.title, chapter.kind == "body") for chapter in book.chapters],
    )
    sections = _compare(
        [title for level, title in outline if level == 2],
        [(section.number, section.title, True) for chapter in book.chapters for section in chapter.sections],
    )
    return chapters, sections


def _compare(true: Sequence[str], found: Sequence[tuple[str | None, str, bool]]) -> Score:
    """Pairs titles one to one and in order, by the longest common subsequence."""
    keys = [(letters(title), letters(f"{number or ''}{title}")) for number, title, _ in found]
    row: list[tuple[tuple[int, int], ...]] = [()] * (len(found) + 1)
    for i, title in enumerate(map(letters, true)):
        above, row = row, [()]
        for j, forms in enumerate(keys):
            is_same = any(fuzz.ratio(title, form) >= _SAME_TITLE for form in forms)
            row.append(max((*above[j], (i, j)) if is_same else (), above[j + 1], row[j], key=len))
    paired_true, paired_found = {i for i, _ in row[-1]}, {j for _, j in row[-1]}
    return Score(
        len(true),
        [title for i, title in enumerate(true) if i not in paired_true],
        [title for j, (_, title, counts) in enumerate(found) if counts and j not in paired_found],
    )

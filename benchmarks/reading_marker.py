"""Runs the real marker, with the configured options, and compares its reading with the native one."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.reading_books import SETTINGS, parsed, print_head, print_row
from qacgen_resources.lake.rows.text import ParsedBook
from qacgen_resources.readers import read_book

LEAST_WORDS = 0.95


def report(books: Sequence[Path]) -> list[str]:
    missed = []
    print_head("Book", "Same chapters, sections and pages", "Native words on the same page in marker's reading")
    for path in books:
        native, other = parsed(path), read_book(path, SETTINGS.reading.model_copy(update={"parser": "marker"}))
        is_same = [(c.number, c.title, c.page, c.sections) for c in native.chapters if c.kind == "body"] == [
            (c.number, c.title, c.page, c.sections) for c in other.chapters if c.kind == "body"
        ]
        words = _placed_words(native)
        share = (words & _placed_words(other)).total() / words.total()
        print_row(path.stem, "yes" if is_same else "no", f"{share:.1%}")
        if not is_same or share < LEAST_WORDS:
            missed.append(f"{path.stem}: marker's reading differs")
    return missed


def _placed_words(book: ParsedBook) -> Counter[tuple[int, str | None, str]]:
    return Counter(
        (start.page, start.label, word[0])
        for chapter in book.chapters
        for block in chapter.blocks
        for word in re.finditer(r"\w+", block.text)
        if (start := block.page_at(word.start()))
    )

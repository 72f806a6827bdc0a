"""The share of a scanned book's transcribed words that reach its blocks, on the right page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.reading_books import parsed, print_head, print_row, truth

LEAST_WORDS = 0.95


def report(books: Sequence[Path]) -> list[str]:
    missed = []
    print_head("Book", "Transcribed words", "Recovered", "Read words that are in the transcription", "Chapters")
    for path in books:
        true = {row["pdf_page"]: _words(row["text"]) for row in truth(path, "pages")}
        if not true:
            continue
        book = parsed(path)
        read: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for block in (block for chapter in book.chapters for block in chapter.blocks):
            for word in re.finditer(r"\w+", block.text):
                if start := block.page_at(word.start()):
                    read[start.page][word[0].lower()] += 1
        total = sum(words.total() for words in true.values())
        right = sum((words & read[page]).total() for page, words in true.items())
        precision = right / max(sum(read[page].total() for page in true), 1)
        chapters = "; ".join(f"{chapter.number or ''} {chapter.title}".strip() for chapter in book.chapters)
        print_row(path.stem, total, f"{right / total:.1%}", f"{precision:.1%}", chapters)
        if right < LEAST_WORDS * total:
            missed.append(f"{path.stem}: {right / total:.1%} of the words")
    return missed


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))

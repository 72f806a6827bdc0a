"""Measures the reading of sources without pages, and the chunks: `python -m benchmarks.chunks BOOKS`.

BOOKS holds the books and, under truth/, their outlines, glossaries and review questions. See docs/chunks.md.
"""

import argparse
import random
import re
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.reading_books import SETTINGS, letters, parsed, passages, print_head, print_row, truth
from benchmarks.reading_outline import score
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.lake.rows.text import Chapter
from qacgen_resources.readers import read_book
from sample_book.build import sample_markdown

EDITS_PER_BOOK = 25
ADDED_SENTENCE = " This sentence was added in a later printing, to make the point a little clearer."


def report_against_truth(path: Path) -> None:
    book = parsed(path)
    print_head(path.name, "Result")
    chapters, sections = score(book, [(row["level"], row["title"]) for row in truth(path, "toc")])
    print_row("Chapters found", chapters)
    print_row("Sections found", sections)
    chunks = passages(book)
    evidence = letters(" ".join(chunk.text for chunk in chunks if chunk.is_evidence))
    if questions := [letters(row["question"]) for row in truth(path, "review_questions")]:
        everything = letters(" ".join(chunk.text for chunk in chunks))
        # Without its blank, a fill-in question can be the very words of a sentence in the text.
        print_row(
            "Review questions whose words are in a chunk", f"{sum(q in everything for q in questions)}/{len(questions)}"
        )
        print_row("... in a chunk that is evidence", sum(question in evidence for question in questions))
    if glossary := truth(path, "glossary"):
        terms = {letters(term) for chunk in chunks if chunk.kind == "glossary" for term in chunk.terms}
        true_terms = [letters(re.sub("<[^>]*>", "", row["term"])) for row in glossary]
        print_row("Glossary terms in `terms`", f"{sum(term in terms for term in true_terms)}/{len(glossary)}")


def report_stability(paths: list[Path]) -> None:
    print_head("Passages changed by one added sentence", "structure: mean", "most", "sentence: mean", "most")
    for path in paths:
        book = parsed(path)
        places = [
            (chapter, index)
            for chapter in book.chapters
            for index, block in enumerate(chapter.blocks)
            if chapter.kind == "body" and block.kind == "prose" and len(block.text) > 200
        ]
        edits = random.Random(0).sample(places, min(EDITS_PER_BOOK, len(places)))
        changed = [
            [_changed(*edit, book.language, splitter) for edit in edits] for splitter in ("structure", "sentence")
        ]
        print_row(path.name, *(figure for counts in changed for figure in (f"{mean(counts):.2f}", max(counts))))


def _changed(chapter: Chapter, index: int, language: str, splitter: str) -> int:
    settings = SETTINGS.chunking.model_copy(update={"splitter": splitter})
    blocks = list(chapter.blocks)
    blocks[index] = blocks[index].model_copy(update={"text": blocks[index].text + ADDED_SENTENCE})
    before, after = (
        {chunk.id for chunk in chunk_chapter(edition, book="b", chapter_key="k", language=language, settings=settings)}
        for edition in (chapter, chapter.model_copy(update={"blocks": tuple(blocks)}))
    )
    return len(before - after)


def report_scale() -> None:
    print_head("Markdown, MB", "CPU seconds per MB, read and chunked")
    with TemporaryDirectory() as folder:
        path = Path(folder, "book.md")
        for copies in (1, 25, 250):
            path.write_text(sample_markdown() * copies, encoding="utf-8")
            started = time.process_time()
            passages(read_book(path, SETTINGS.reading))
            megabytes = path.stat().st_size / 1e6
            # The first round pays for the imports.
            if copies > 1:
                print_row(f"{megabytes:.1f}", f"{(time.process_time() - started) / megabytes:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    folder = parser.parse_args().books
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".md", ".html", ".epub", ".docx"))
    paths = [path for path in paths if path.stem != "README"]
    for path in paths:
        if truth(path, "toc"):
            report_against_truth(path)
    report_stability(paths)
    report_scale()


if __name__ == "__main__":
    main()

"""How often the studio's highlight covers a quote's words and no others, as Poppler places them on the page.

python -m benchmarks.studio_highlights BOOK.pdf ...
"""

import random
import sys
from pathlib import Path

from rapidfuzz import fuzz

from qacgen.studio.highlights import quote_boxes
from qacgen.studio.pdf_pages import PdfPages
from qacgen_assets.exported_dataset.pages import by_page
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.readers import read_book
from qacgen_resources.settings import load_settings
from tests.support.poppler import letters, words_under

SENTENCES = 100
LEAST_LIKENESS = 95


def sentences(path, settings):
    book = read_book(path, settings.reading)
    found = [
        (chunk, start, end)
        for chapter in book.chapters
        if chapter.kind == "body"
        for chunk in chunk_chapter(
            chapter, book="b", chapter_key="c", language=book.language, settings=settings.chunking
        )
        if chunk.level == "passage" and chunk.is_evidence and chunk.kind not in ("code", "table")
        for start, end in sentence_spans(chunk.text, book.language)
        if end - start >= 40 and not any(start < span.end and span.start < end for span in chunk.unreadable)
    ]
    return random.Random(0).sample(found, min(SENTENCES, len(found)))


def main(paths):
    settings = load_settings().orchestrator
    print("| Book | Sentences | On the right words | On others too, or too few | Not placed |\n|---|---|---|---|---|")
    for path in map(Path, paths):
        pdf, right, unplaced = PdfPages(path, settings.reading), 0, 0
        drawn = sentences(path, settings)
        for chunk, start, end in drawn:
            seen = ""
            for page, text in by_page(chunk, start, end):
                boxes = quote_boxes(pdf.printed(page.page), text, chunk.text[page.offset : start])
                seen += " ".join(words_under(path, page.page, boxes))
            is_right = fuzz.ratio(letters(seen), letters(chunk.text[start:end])) >= LEAST_LIKENESS
            right, unplaced = right + is_right, unplaced + (not seen)
            if not is_right:
                print(f"  {chunk.text[start:end]!r}\n  {seen!r}\n", file=sys.stderr)
        print(f"| {path.name} | {len(drawn)} | {right} | {len(drawn) - right - unplaced} | {unplaced} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

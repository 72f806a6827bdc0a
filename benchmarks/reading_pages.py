"""Checks prose chunks against poppler's pdftotext: are they on their pages, and free of running heads?"""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pypdfium2

from benchmarks.reading_books import letters, needs_ocr, parsed, passages, print_head, print_row
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language import sentence_spans

LEAST_ON_PAGE, MOST_WITH_HEAD = 0.99, 0.01
_SHINGLE = 12
_FOUND_SHARE = 0.8


def report(books: Sequence[Path]) -> list[str]:
    missed = []
    print_head(
        "Book", "Prose chunks", "On their pages", "Control: a page later", "With a running head",
        "Control: heads in poppler's pages", "Sentences found whole",
    )  # fmt: skip
    for path in books:
        if needs_ocr(path):
            continue
        book = parsed(path)
        chunks = [chunk for chunk in passages(book) if chunk.kind == "prose"]
        if not chunks:
            continue
        pages = extracted(path)
        laid_out = pdftotext(path, "-layout")
        heads = running_heads(laid_out)
        on_page = sum(is_on_its_pages(chunk, pages) for chunk in chunks) / len(chunks)
        a_page_later = sum(is_on_its_pages(chunk, [*pages[1:], ""]) for chunk in chunks) / len(chunks)
        with_head = sum(has_head(chunk, heads) for chunk in chunks) / len(chunks)
        quotes = [text in pages[page - 1] for chunk in chunks for page, text in sentences(chunk, book.language)]
        print_row(
            path.stem, len(chunks), f"{on_page:.1%}", f"{a_page_later:.1%}", f"{with_head:.1%}",
            f"{sum(map(bool, heads)) / len(heads):.0%}", f"{sum(quotes) / max(len(quotes), 1):.1%}",
        )  # fmt: skip
        if on_page < LEAST_ON_PAGE or with_head >= MOST_WITH_HEAD:
            missed.append(f"{path.stem}: {on_page:.1%} on their pages, {with_head:.1%} with a running head")
    return missed


def pdftotext(path: Path, *options: str) -> list[str]:
    done = subprocess.run(["pdftotext", *options, str(path), "-"], capture_output=True, check=True)
    # A form feed ends each page, but is also the code of some symbols in TeX's fonts.
    pages = re.split(r"(?<![^\n\f])\f", done.stdout.decode(errors="replace"))[:-1]
    count = len(pypdfium2.PdfDocument(path))
    if len(pages) == count:
        return pages
    one_page = (["pdftotext", *options, "-f", str(n), "-l", str(n), str(path), "-"] for n in range(1, count + 1))
    return [
        subprocess.run(command, capture_output=True, check=True).stdout.decode(errors="replace") for command in one_page
    ]


def extracted(path: Path) -> list[str]:
    """Each page's letters in poppler's reading order, then in drawing order."""
    return [f"{letters(a)} {letters(b)}" for a, b in zip(pdftotext(path), pdftotext(path, "-raw"), strict=True)]


def _stretches(chunk: Chunk) -> Iterator[tuple[int, str]]:
    """The chunk's text page by page, without what is marked unreadable."""
    text = chunk.text
    for span in chunk.unreadable:
        text = text[: span.start] + "\n" * (span.end - span.start) + text[span.end :]
    for start, end in zip(chunk.pages, [*(start.offset for start in chunk.pages[1:]), len(text)], strict=True):
        yield start.page, text[start.offset : end]


def is_on_its_pages(chunk: Chunk, pages: Sequence[str]) -> bool:
    for page, text in _stretches(chunk):
        lines = [letters(line) for line in text.splitlines()]
        shingles = [line[i : i + _SHINGLE] for line in lines for i in range(0, len(line) - _SHINGLE + 1, _SHINGLE)]
        if sum(shingle in pages[page - 1] for shingle in shingles) < _FOUND_SHARE * len(shingles):
            return False
    return True


def sentences(chunk: Chunk, language: str) -> Iterator[tuple[int, str]]:
    """The letters of each readable sentence of some length that stands on one page."""
    for start, end in sentence_spans(chunk.text, language):
        first, last = chunk.page_at(start), chunk.page_at(end - 1)
        is_readable = not any(span.start < end and start < span.end for span in chunk.unreadable)
        if first and first is last and is_readable and end - start >= 40 and chunk.text[start] not in "`|":
            yield first.page, letters(chunk.text[start:end])


def running_heads(pages: Sequence[str]) -> list[list[tuple[str, int]]]:
    """For each page, its first and last line if the same words stand there nearby, or its number counts along.

    With each comes how often those words stand elsewhere on the page, as a section's heading may.
    """
    lines = [[" ".join(line.split()) for line in page.splitlines() if line.strip()] for page in pages]
    edges = [{re.sub(r"^[\divx]+ | [\divx]+$", "", line) for line in page[:1] + page[-1:]} for page in lines]
    counts = [
        {
            re.sub(r"^\d+ | \d+$", "", line): int(number) - index
            for line in page[:1] + page[-1:]
            for number in re.findall(r"^\d+(?= )|(?<= )\d+$", line)
        }
        for index, page in enumerate(lines)
    ]
    offset = Counter(count for page in counts for count in page.values()).most_common(1)
    is_numbered = bool(offset) and offset[0][1] > len(pages) / 4
    heads = []
    for index, page in enumerate(lines):
        nearby = Counter(edge for others in edges[max(index - 4, 0) : index + 5] for edge in others)
        counting = {edge for edge, count in counts[index].items() if is_numbered and count == offset[0][0]}
        repeated = [edge for edge in edges[index] if (nearby[edge] > 1 or edge in counting) and len(letters(edge)) > 5]
        heads.append([(edge, " ".join(page).count(edge) - 1) for edge in repeated])
    return heads


def has_head(chunk: Chunk, heads: Sequence[Sequence[tuple[str, int]]]) -> bool:
    return any(text.count(head) > elsewhere for page, text in _stretches(chunk) for head, elsewhere in heads[page - 1])

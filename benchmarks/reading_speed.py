"""Time to read and chunk, beside pdftext; and time and memory as a book grows. Times are CPU times."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from benchmarks.reading_books import SETTINGS, copy_of_pages, needs_ocr, passages, print_head, print_row
from qacgen_resources.readers import read_book

LEAST_SPEED_UP, MOST_MEGABYTES, MOST_GROWTH = 3.0, 1024, 1.25


def _read_and_chunk(path: Path) -> None:
    passages(read_book(path, SETTINGS.reading))


def _pdftext(path: Path) -> None:
    from pdftext.extraction import plain_text_output

    # Its fastest output, in one process.
    plain_text_output(str(path))


def _measured(work: Callable[[Path], None], path: Path) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        middle = _page_count(path) // 2
        work(copy_of_pages(path, Path(folder, "warm-up.pdf"), range(middle, middle + 1)))
    start = time.process_time()
    work(path)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def _in_new_process(work: Callable[[Path], None], path: Path) -> tuple[float, float]:
    """Seconds, after one page has brought in the imports, and the process's peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, work, path).result()


def _page_count(path: Path) -> int:
    return len(pypdfium2.PdfDocument(path))


def report_speed(books: Sequence[Path]) -> list[str]:
    missed = []
    print_head("Book", "Pages", "qacgen, pages/s", "pdftext, pages/s", "Times as fast", "qacgen, peak MB")
    for path in books:
        if needs_ocr(path):
            continue
        pages = _page_count(path)
        (ours, megabytes), (theirs, _) = _in_new_process(_read_and_chunk, path), _in_new_process(_pdftext, path)
        print_row(
            path.stem, pages, round(pages / ours), round(pages / theirs), f"{theirs / ours:.1f}", round(megabytes)
        )
        if theirs < LEAST_SPEED_UP * ours or megabytes >= MOST_MEGABYTES:
            missed.append(f"{path.stem}: {theirs / ours:.1f} times as fast as pdftext, in {megabytes:.0f} MB")
    return missed


def report_scale(books: Sequence[Path]) -> list[str]:
    """The longest book's first 1,000 pages, against every tenth of them, so that both hold the same kind of page."""
    path = max(books, key=_page_count)
    if _page_count(path) < 1000:
        return ["no book of 1,000 pages to measure growth on"]
    print_head("Pages", "ms a page", "Peak MB")
    per_page = []
    for pages in (range(0, 1000, 10), range(1000)):
        with TemporaryDirectory() as folder:
            seconds, megabytes = _in_new_process(_read_and_chunk, copy_of_pages(path, Path(folder, path.name), pages))
        per_page.append(seconds / len(pages))
        print_row(len(pages), f"{1000 * per_page[-1]:.1f}", round(megabytes))
    growth = per_page[1] / per_page[0]
    return [f"time a page grows {growth:.2f} times from 100 pages to 1,000"] if growth > MOST_GROWTH else []

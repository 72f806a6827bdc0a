import pypdfium2
import pytest

from benchmarks.reading_books import copy_of_pages, passages, truth
from benchmarks.reading_outline import score
from benchmarks.reading_pages import extracted, has_head, is_on_its_pages, pdftotext, running_heads
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.text import PageStart
from qacgen_resources.readers import read_book
from qacgen_resources.readers.pdf.reader import read_pdf
from tests.support.pdf_pages import READING


@pytest.mark.parametrize("name", ["philosophy_ethics_2020", "twocolumn_molecular_simulations"])
def test_the_true_outline_is_found_without_bookmarks(shared, tmp_path, name):
    path = shared / "books" / f"{name}.pdf"
    book = read_book(copy_of_pages(path, tmp_path / path.name), READING)
    chapters, sections = score(book, [(row["level"], row["title"]) for row in truth(path, "toc")])
    assert (chapters.missed, chapters.false, sections.missed, sections.false) == ([], [], [], [])
    numbers = [chapter.number for chapter in book.chapters if chapter.number]
    assert numbers == [str(number) for number in range(1, len(numbers) + 1)]


def test_blank_pages_in_front_shift_the_pages_and_change_nothing_else(shared, tmp_path):
    path = copy_of_pages(shared / "books" / "physics_art_of_modelling_2018.pdf", tmp_path / "first.pdf", range(45))
    reprint = pypdfium2.PdfDocument(path)
    for _ in range(3):
        reprint.new_page(612, 792, index=0)
    reprint.save(tmp_path / "reprint.pdf")
    shifted = [
        block.model_copy(
            update={"pages": tuple(start.model_copy(update={"page": start.page + 3}) for start in block.pages)}
        )
        for block in read_pdf(path, READING).blocks
    ]
    assert list(read_pdf(tmp_path / "reprint.pdf", READING).blocks) == shifted


def test_prose_is_on_its_pages_and_free_of_running_heads_by_another_extractor(shared, tmp_path, program):
    program("pdftotext")
    path = copy_of_pages(shared / "books" / "cs_think_python_2e.pdf", tmp_path / "part.pdf", range(20, 50))
    chunks = [chunk for chunk in passages(read_book(path, READING)) if chunk.kind == "prose"]
    pages, laid_out = extracted(path), pdftotext(path, "-layout")
    heads = running_heads(laid_out)
    assert len(chunks) > 30
    assert all(is_on_its_pages(chunk, pages) and not has_head(chunk, heads) for chunk in chunks)

    uncleaned = chunks[0].model_copy(
        update={"text": laid_out[3], "pages": (PageStart(offset=0, page=4),), "unreadable": ()}
    )
    assert has_head(uncleaned, heads)
    assert not is_on_its_pages(uncleaned, pages[1:])


def test_the_garbled_bangla_layer_is_never_passed_on(shared, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"a garbled text layer on pages 1-22.*tesseract-ocr-ben"):
        read_pdf(shared / "books" / "bn_combinatorics_chapter.pdf", READING)

from qacgen_resources.readers import read_book
from sample_book.build import PDF, SOURCE, build_pdf, sample_markdown
from tests.support.sources import READING, outline


def body(path):
    chapters = [chapter for chapter in read_book(path, READING).chapters if chapter.kind == "body"]
    return [" ".join(block.text for block in chapter.blocks).split() for chapter in chapters]


def test_the_build_is_reproducible_and_the_shipped_pdf_is_current(tmp_path):
    first, second = (build_pdf(sample_markdown(), tmp_path / name) for name in ("first.pdf", "second.pdf"))
    assert first.read_bytes() == second.read_bytes()
    assert read_book(first, READING) == read_book(PDF, READING)


def test_the_pdf_reads_word_for_word_as_its_source():
    assert body(PDF) == body(SOURCE)
    assert outline(read_book(PDF, READING))[-3:] == outline(read_book(SOURCE, READING))[-3:]

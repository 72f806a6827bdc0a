from qacgen_assets.semantic_chunks.inspection import inspect_file
from qacgen_resources.readers import read_book
from qacgen_resources.settings.loading import load_settings
from sample_book.build import PDF, SOURCE, build_pdf, sample_markdown
from tests.support.sources import PROSE, READING, outline


def body(path):
    chapters = [chapter for chapter in read_book(path, READING).chapters if chapter.kind == "body"]
    return [" ".join(block.text for block in chapter.blocks).split() for chapter in chapters]


def test_the_build_is_reproducible_and_the_shipped_pdf_is_current(tmp_path):
    first, second = (build_pdf(sample_markdown(), tmp_path / name) for name in ("first.pdf", "second.pdf"))
    assert first.read_bytes() == second.read_bytes()
    assert read_book(first, READING) == read_book(PDF, READING)


def test_a_reprint_with_shifted_page_breaks_keeps_its_chunk_ids(tmp_path):
    opening = "# 1 Air, Pressure and Heat\n\n"
    reprint = build_pdf(sample_markdown().replace(opening, f"{opening}{PROSE * 7}\n\n"), tmp_path / "reprint.pdf")
    before, after = (
        {
            chunk["id"]: (chunk["page"], chunk["page_end"])
            for chunk in inspect_file(path, load_settings()).as_json()["chunks"]
            if chunk["is_evidence"]
        }
        for path in (PDF, reprint)
    )
    assert before.keys() < after.keys()
    assert any(after[key] != pages for key, pages in before.items())


def test_the_pdf_reads_word_for_word_as_its_source():
    assert body(PDF) == body(SOURCE)
    assert outline(read_book(PDF, READING))[-3:] == outline(read_book(SOURCE, READING))[-3:]

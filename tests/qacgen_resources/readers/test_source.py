import pytest

from qacgen_resources.errors import InputError
from qacgen_resources.readers import check_source, read_book
from tests.support.sources import PROSE, READING, read, texts, write_zip


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("book.pdf", b"", "is empty"),
        ("book.pdf", b"<!DOCTYPE html><p>Please log in", "is not a PDF: it is an HTML page"),
        ("book.pdf", b"just words", "is not a PDF: it is plain text"),
        ("book.pdf", b"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        ("book.md", b"%PDF-1.7\n", "is not Markdown: it is a PDF"),
        ("book.txt", bytes(range(256)), "binary data"),
        ("book.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected Office file"),
        ("book.epub", b"PK\x03\x04 and no more", "truncated or damaged"),
        ("book.csv", b"a,b\n1,2\n", "not a known kind of book"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"^{name} .*{cause}"):
        check_source(tmp_path / name, READING)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        check_source(tmp_path / "gone.pdf", READING)
    with pytest.raises(InputError, match="is a folder"):
        check_source(tmp_path, READING)


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.md").open("wb") as file:
        file.truncate(3 * 2**20)
    with pytest.raises(InputError, match="3 MB, over the limit of 2 MB"):
        check_source(tmp_path / "big.md", READING.model_copy(update={"max_file_mb": 2}))


def test_an_archive_over_the_unpacked_limit_is_refused(tmp_path):
    path = write_zip(tmp_path / "big.docx", {"word/document.xml": " " * 3 * 2**20})
    with pytest.raises(InputError, match="unpacks to 3 MB, over the limit of 2 MB"):
        check_source(path, READING.model_copy(update={"max_unpacked_mb": 2}))


def test_a_stored_copy_is_spoken_of_by_its_first_name(tmp_path):
    (tmp_path / "3fa9").write_text(PROSE)
    assert read_book(tmp_path / "3fa9", READING, "sea_notes.md").title == "sea notes"
    with pytest.raises(InputError, match=r"^sea\.docx is damaged"):
        read_book(write_zip(tmp_path / "77b1", {"word/document.xml": "<open"}), READING, "sea.docx")


def test_markdown_may_quote_a_pdf_header(tmp_path):
    assert texts(read(tmp_path, "a.md", "A PDF starts with %PDF-1.7")) == [("prose", "A PDF starts with %PDF-1.7")]


@pytest.mark.parametrize(("name", "content"), [("a.md", "# Title\n"), ("a.html", "<html></html>"), ("a.txt", " \n")])
def test_a_file_without_text_is_refused(tmp_path, name, content):
    with pytest.raises(InputError, match="has no text"):
        read(tmp_path, name, content)


def test_headings_alone_are_text_enough_only_where_the_caller_says_so(tmp_path):
    (path := tmp_path / "plan.md").write_text("## Week 1: Tides\n\n## Week 2: Waves\n")
    with pytest.raises(InputError, match="has no text to read"):
        read_book(path, READING)
    book = read_book(path, READING, headings_suffice=True)
    assert any("Waves" in block.text for chapter in book.chapters for block in chapter.blocks)

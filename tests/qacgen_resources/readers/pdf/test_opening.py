import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from qacgen_resources.errors import InputError
from qacgen_resources.readers.pdf.reader import check_pdf, read_pdf
from tests.support.pdf_pages import READING, Sheet, prose, texts


def _book(path, pages=3, **options):
    sheet = Sheet(path, **options)
    for page in range(pages):
        sheet.paragraph(prose(page))
        sheet.turn()
    return sheet.save()


@pytest.mark.parametrize("action", [check_pdf, read_pdf])
def test_a_password_is_named_as_the_cause(tmp_path, action):
    with pytest.raises(InputError, match=r"^locked\.pdf is password-protected"):
        action(_book(tmp_path / "locked.pdf", encrypt="secret"), READING)


def test_a_file_with_only_an_owner_password_is_read(tmp_path):
    path = _book(tmp_path / "book.pdf", encrypt=StandardEncryption("", "owner", canCopy=0))
    assert texts(read_pdf(path, READING)) == [prose(page) for page in range(3)]


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_truncated_file_is_named_as_such(tmp_path, share):
    path = _book(tmp_path / "book.pdf")
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match="is truncated"):
        check_pdf(path, READING)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf\r\n" + data,
        lambda data: data + b"\0" * 200_000,
        lambda data: data + b"<html>served in 0.2 s</html>",
        lambda data: data.rstrip().removesuffix(b"%%EOF"),
    ],
    ids=["bytes before", "padding after", "markup after", "no end marker"],
)
def test_stray_bytes_around_a_whole_file_do_no_harm(tmp_path, change):
    path = _book(tmp_path / "book.pdf")
    path.write_bytes(change(path.read_bytes()))
    assert texts(read_pdf(path, READING)) == [prose(page) for page in range(3)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "is empty"), (b"<html>Sign in</html>", "is not a PDF"), (b"%PDF-1.7\nnonsense\n%%EOF\n", "is damaged")],
)
def test_what_is_no_pdf_is_refused_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "book.pdf"
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        check_pdf(path, READING)


def test_limits_are_refused_with_the_setting_to_raise(tmp_path):
    path = _book(tmp_path / "book.pdf")
    check_pdf(path, READING.model_copy(update={"max_pages": 3}))
    with pytest.raises(InputError, match=r"3 pages, over the limit of 2\..*reading\.max_pages"):
        check_pdf(path, READING.model_copy(update={"max_pages": 2}))
    with path.open("ab") as file:
        file.truncate(3 * 2**30)
    with pytest.raises(InputError, match=r"3,072 MB.*reading\.max_file_mb"):
        check_pdf(path, READING)


@pytest.mark.parametrize(
    ("declared", "title"), [("Coasts", "Coasts"), ("Microsoft Word - draft3.docx", None), ("untitled", None)]
)
def test_a_declared_title_counts_unless_it_is_a_placeholder(sheet, declared, title):
    sheet.canvas.setTitle(declared)
    sheet.paragraph(prose(1))
    assert sheet.read().title == title

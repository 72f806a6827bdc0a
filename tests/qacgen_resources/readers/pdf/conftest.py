import pytest

from tests.support.pdf_pages import Sheet


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "book.pdf")

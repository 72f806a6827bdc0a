import pytest

from qacgen_assets.automation.order import Order, quote
from qacgen_assets.automation.raw_watch import stale_books
from qacgen_assets.automation.report import status_report
from qacgen_assets.book import Book
from qacgen_assets.raw_pdf.intake import place_in_raw, store_source
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.settings import load_settings

TIDES = BookId("oceans", "tides")
TEXT = "# 1 Tides\n\n" + "The sea rises twice a day because the Moon pulls on the water that faces it.\n\n" * 8


@pytest.fixture
def lake(tmp_path):
    return Lake(load_settings(tmp_path / "home"))


def written(file, ending=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(TEXT + ending)
    return file


def test_a_file_in_raw_that_was_never_read_in_is_kept_when_another_replaces_it(lake, tmp_path):
    edited = written(lake.raw / "oceans/tides.md", "My own remark.")
    quoted = quote(lake, Order(TIDES, written(tmp_path / "tides.md")))
    quoted.accept()
    [kept] = (lake.root / "sources").iterdir()
    assert (edited.read_text(), kept.read_text()) == (TEXT, TEXT + "My own remark.")
    assert any(str(kept) in note for note in quoted.notes)


@pytest.mark.parametrize("other", ["oceans/syllabus/tides.md", "oceans/tides!.md"])
def test_two_sources_of_one_name_are_refused_and_stop_no_other_book(lake, other):
    files = [written(lake.raw / name, name) for name in ("oceans/tides.md", other)]
    with pytest.raises(InputError, match="would both be the book oceans/tides") as refusal:
        quote(lake, Order(TIDES))
    assert all(str(file) in str(refusal.value) for file in files)
    written(lake.raw / "oceans/waves.md")
    written(lake.raw / "oceans/waves.txt")
    assert quote(lake, Order(BookId("oceans", "waves"))).estimate.items
    assert len(status_report(lake)["books"]) == len(stale_books(lake)) == 2


def test_a_file_is_not_placed_beside_another_source_of_its_name(lake, tmp_path):
    written(lake.raw / "oceans/syllabus/tides.md", "Week one.")
    with pytest.raises(InputError, match="would both be the book"):
        quote(lake, Order(TIDES, written(tmp_path / "tides.md")))


def test_a_course_named_like_a_kind_gets_a_note_on_where_that_kind_goes(lake):
    written(lake.raw / "papers/final.md")
    order = Order(BookId("papers", "final"))
    assert any(str(lake.raw / "default/papers") in note for note in quote(lake, order).notes)


def test_a_new_edition_stays_in_raw_on_a_disk_whose_names_ignore_case(lake, tmp_path, monkeypatch):
    held, book, publish = written(lake.raw / "oceans/tides.MD"), Book(lake, TIDES), storage.publish
    book.source = store_source(book)
    monkeypatch.setattr(storage, "publish", lambda path, content: publish(path.with_suffix(".MD"), content))
    new = written(tmp_path / "tides.md", "Twice.")
    place_in_raw(book, new, storage.sha256_of(new))
    assert held.read_text() == TEXT + "Twice."

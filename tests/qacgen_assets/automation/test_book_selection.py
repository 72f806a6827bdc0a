from pathlib import Path

import pytest

from qacgen.course import find_course
from qacgen_assets.automation import book_selection
from qacgen_assets.automation.book_selection import books_named
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.settings import load_settings


def lake_with(home, *files):
    for name in files:
        (file := home / "raw" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text("# Tides")
    return Lake(load_settings(home))


def named(lake, *files, book=None):
    return [each.partition for each in books_named(lake, [*map(Path, files)], sample=False, book=book, course=None)]


@pytest.mark.parametrize(
    ("held", "book", "expected"),
    [
        (["philosophy/ethics.md"], "ethics", "philosophy/ethics"),
        (["philosophy/ethics.md", "default/ethics.md"], "ethics", "default/ethics"),
        (["philosophy/logic.md"], "ethics", "default/ethics"),
        (["philosophy/second.md"], None, "default/second"),
    ],
)
def test_a_new_edition_goes_to_the_course_that_has_its_book(tmp_path, held, book, expected):
    assert named(lake_with(tmp_path, *held), "second.md", book=book) == [expected]


def test_a_new_edition_of_a_book_in_several_courses_needs_its_course(tmp_path):
    with pytest.raises(InputError, match="in several courses"):
        named(lake_with(tmp_path, "law/ethics.md", "medicine/ethics.md"), "second.md", book="ethics")


def test_a_checkouts_sample_is_meant_only_where_there_is_no_other_book(tmp_path, monkeypatch):
    monkeypatch.setattr(book_selection, "shipped", lambda _: tmp_path / "raw/default/sample.pdf")
    alone = lake_with(tmp_path, "default/sample.pdf")
    assert (named(alone), find_course(alone, None)) == (["default/sample"], "default")
    beside = lake_with(tmp_path, "law/torts.md")
    assert (named(beside), find_course(beside, None)) == (["law/torts"], "law")


def test_a_file_goes_to_the_course_that_already_has_it(tmp_path):
    lake = lake_with(tmp_path / "home", "oceans/tides.md")
    (file := tmp_path / "tides.md").write_text("# Tides")
    assert named(lake, file) == ["oceans/tides"]
    file.write_text("# Another book")
    assert named(lake, file) == ["default/tides"]


def test_a_moved_book_is_found_in_its_new_course(tmp_path):
    (tmp_path / "books/default/ethics").mkdir(parents=True)
    lake = lake_with(tmp_path, "philosophy/ethics.md")
    assert named(lake, book="ethics") == named(lake, "second.md", book="ethics") == ["philosophy/ethics"]
    assert named(lake, book="default/ethics") == ["default/ethics"]


def test_a_files_book_may_be_named_with_its_course(tmp_path):
    lake = lake_with(tmp_path, "law/ethics.md", "medicine/ethics.md")
    assert named(lake, "second.md", book="law/ethics") == ["law/ethics"]
    with pytest.raises(InputError, match="different courses"):
        books_named(lake, [Path("second.md")], sample=False, book="law/ethics", course="medicine")
    with pytest.raises(InputError, match="use letters"):
        named(lake, "second.md", book="../ethics")

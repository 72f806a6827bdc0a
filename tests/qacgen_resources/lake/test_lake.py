import errno
import io
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from upath import UPath

from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId, checked_name, name_from, split_partition
from qacgen_resources.lake.rows.text import Block, PageStart
from qacgen_resources.lake.tables import from_parquet, to_parquet
from qacgen_resources.settings import load_settings


class FullDisk(io.RawIOBase):
    def read(self, size):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = UPath(tmp_path / "file")
    storage.publish(path, b"old")
    with pytest.raises(OSError, match=r"No space left.*file"):
        storage.publish(path, FullDisk())
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("file", b"old")]


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    folder = UPath(tmp_path / "v1")
    with pytest.raises(OSError):
        storage.publish_folder(folder, {"a": b"1", "b": FullDisk()})
    assert storage.children(folder.parent) == []
    storage.publish_folder(folder, {"b": b"2"})
    assert [path.relative_to(tmp_path).as_posix() for path in sorted(tmp_path.rglob("*"))] == ["v1", "v1/b"]


def test_a_lock_excludes_even_its_own_thread_until_released(tmp_path):
    settings = load_settings(tmp_path)
    with storage.named_lock(settings, "a/b"):
        assert storage.is_locked(settings, "a/b") and not storage.is_locked(settings, "a")
    assert not storage.is_locked(settings, "a/b")


@pytest.mark.slow
def test_the_lock_that_a_process_holds_for_life_is_freed_before_python_unloads_its_modules(tmp_path):
    script = """
import atexit, pathlib, sys
atexit.register(lambda: print(is_locked(lake.settings, name)))  # The first handler runs last.
from qacgen_assets.automation.dead_runs import OWNER_TAG, owner_tag
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.storage import is_locked
from qacgen_resources.settings import load_settings

lake = Lake(load_settings(pathlib.Path(sys.argv[1])))
name = "process/" + owner_tag(lake, "run")[OWNER_TAG].partition(":")[0]
print(is_locked(lake.settings, name))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "True\nFalse\n"


def test_a_changed_file_is_not_trusted(tmp_path):
    lake = Lake(load_settings(tmp_path))
    file = lake.store(lake.root / "t", ".bin", b"content")
    assert lake.load(file) == b"content"
    (tmp_path / file.path).write_bytes(b"contend")
    with pytest.raises(Damaged, match="damaged"):
        lake.load(file)


def test_raw_holds_one_edition_a_book_and_ignores_what_is_no_book(tmp_path):
    names = ["bio/My Book (2nd ed).PDF", "bio/cells.pdf", "bio/cells.epub", "loose.md"]
    for age, name in enumerate([*names, "bio/.x.pdf", "bio/~$cells.docx", "bio/big.pdf.crdownload"]):
        storage.publish(path := UPath(tmp_path / "raw" / name), b"x")
        os.utime(path, (age, age))
    assert {book: path.name for book, path in Lake(load_settings(tmp_path)).raw_files().items()} == {
        BookId("bio", "My-Book-2nd-ed"): "My Book (2nd ed).PDF",
        BookId("bio", "cells"): "cells.epub",
        BookId("default", "loose"): "loose.md",
    }


@given(st.text(max_size=200))
def test_any_text_gives_a_name_that_is_safe_as_a_folder_and_a_partition(text):
    name = name_from(text)
    assert split_partition(BookId(name, name).chapter_partition("c")) == (BookId(name, name), "c")
    assert ".." not in name and not set(name) & set("/\\|,[] \0")


@pytest.mark.parametrize("name", ["../up", "a/b", "", "my book", ".hidden"])
def test_an_unsafe_name_is_refused(name):
    with pytest.raises(InputError, match="--book"):
        checked_name(name, "--book")


@given(st.lists(st.tuples(st.text(), st.none() | st.integers(0, 6)), max_size=4))
def test_rows_survive_parquet(fields):
    rows = [Block(kind="prose", text=text, level=n, pages=(PageStart(offset=0, page=1),)) for text, n in fields]
    assert from_parquet(Block, to_parquet(Block, rows)) == rows


def test_one_book_is_found_in_raw_without_a_look_at_the_other_files(tmp_path, monkeypatch):
    names = ["My Bio/papers/a b.md", "My Bio/a-b.pdf", "My Bio/c.md", "law/a b.md", "a b.md", "default/d.md"]
    for age, name in enumerate(names):
        storage.publish(path := UPath(tmp_path / "raw" / name), b"x")
        os.utime(path, (-age + 9, -age + 9))
    lake = Lake(load_settings(tmp_path))
    files = lake.raw_files()
    assert len(files) == 5 and files == {book: lake.raw_file(book) for book in files}
    asked, is_file = [], type(lake.raw).is_file
    monkeypatch.setattr(type(lake.raw), "is_file", lambda path: asked.append(lake.relative(path)) or is_file(path))
    assert lake.kind_by_folder(BookId("My-Bio", "a-b")) == "paper" and lake.raw_file(BookId("law", "c")) is None
    assert sorted(asked) == ["raw/My Bio/a-b.pdf", "raw/My Bio/papers/a b.md"]


def test_a_book_is_found_however_its_accents_are_composed(tmp_path):
    storage.publish(UPath(tmp_path / "raw/física/óptica.md"), b"x")
    lake = Lake(load_settings(tmp_path))
    assert lake.find_book("o\u0301ptica", "fi\u0301sica") == BookId("física", "óptica")

import errno
import os
import zipfile
from pathlib import Path

import pytest

from qacgen_assets.exports.selection import Selection
from qacgen_resources.errors import InputError


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_unchanged_export_is_replaced_but_one_that_was_edited_takes_force(exported):
    path = exported("csv")
    path.chmod(0o600)
    assert len(exported("ragas", Selection(limit=1)).read_text().splitlines()) == 1
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text("my corrections")
    with pytest.raises(InputError, match="add --force"):
        exported("ragas")
    assert path.read_text() == "my corrections"
    assert len(exported("ragas", force=True).read_text().splitlines()) == 5


def test_one_file_of_the_users_in_the_way_stops_the_whole_export(exported, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/README.md").write_text("mine")
    with pytest.raises(InputError, match=r"README\.md exists"):
        exported("hf")
    assert tree(tmp_path / "out") == {"README.md": b"mine"}


def test_earlier_splits_go_and_the_users_files_stay_even_with_force(exported):
    folder = exported("beir", split="60/20/20")
    (folder / "notes.txt").write_text("mine")
    (folder / "qrels/dev.tsv").write_text("my labels")
    exported("beir", force=True)
    assert set(tree(folder)) == {"corpus.jsonl", "queries.jsonl", "qrels/test.tsv", "qrels/dev.tsv", "notes.txt"}
    assert (folder / "qrels/dev.tsv").read_text() == "my labels"


@pytest.mark.parametrize(("step", "moves"), [("fsync", 2), ("replace", 9)])
@pytest.mark.parametrize("is_new", [True, False])
def test_a_failure_part_way_leaves_things_as_they_were(exported, tmp_path, monkeypatch, step, moves, is_new):
    place = tmp_path / "place"
    place.mkdir()
    if not is_new:
        exported("beir", Selection(limit=1), name="place/out")
    before, real, calls = tree(place), getattr(os, step), iter(range(100))

    def failing(*arguments, **options):
        if next(calls) == (2 if is_new else moves):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments, **options)

    monkeypatch.setattr(os, step, failing)
    with pytest.raises(InputError, match=r"No space left on device.*Nothing was changed"):
        exported("beir", split="60/20/20", name="place/out")
    assert tree(place) == before
    assert [path.name for path in place.iterdir()] == ([] if is_new else ["out"])


def test_the_homes_own_files_are_never_written_over(version, exported):
    with pytest.raises(InputError, match="among the home's own files"):
        exported("ragas", name=version.folder / "dataset.jsonl", force=True)
    assert version.is_sound()
    assert exported("ragas", name="home/exports/mine.jsonl").is_file()


def test_a_pipe_or_a_file_where_a_folder_is_needed_is_left_alone(exported, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match="not a plain file"):
        exported("csv", name="pipe", force=True)
    with pytest.raises(InputError, match="needs a folder"):
        exported("beir", name="file", force=True)
    assert (tmp_path / "pipe").is_fifo()
    assert (tmp_path / "file").read_text() == "mine"


def test_a_link_is_written_through(exported, tmp_path):
    (tmp_path / "link").symlink_to(exported("csv", name="real"))
    assert exported("ragas", name="link").is_symlink()
    assert "user_input" in (tmp_path / "real").read_text()


@pytest.mark.parametrize(
    ("format_name", "name", "options", "expected"),
    [
        ("csv", "new/deep/a.csv", {}, ["new/deep/a.csv"]),
        ("csv", ".", {}, ["science-v1-csv.csv"]),
        ("csv", "new", {"out_is_folder": True}, ["new/science-v1-csv.csv"]),
        ("csv", "new", {"split": "1/1"}, ["new/test.csv", "new/train.csv"]),
        ("csv", "a.csv", {"split": "1/1"}, ["a-test.csv", "a-train.csv"]),
        ("exam", "quiz.html", {}, ["quiz-key.html", "quiz.html"]),
        ("exam", "quiz", {}, ["quiz/key.html", "quiz/paper.html"]),
    ],
)
def test_out_may_name_a_file_or_a_folder(exported, tmp_path, format_name, name, options, expected):
    (tmp_path / "place").mkdir()
    exported(format_name, name=Path("place", name), **options)
    assert sorted(tree(tmp_path / "place")) == expected


def test_a_folder_may_be_asked_for_as_a_zip(exported):
    assert zipfile.ZipFile(exported("hf", name="set.zip")).namelist() == ["README.md", "data/test.parquet"]

"""Reads `--out`: whether it names a file, a folder or an archive, and what each file is then called."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from qacgen_assets.exports.archive import zipped
from qacgen_assets.exports.bundle import SPLITS, Files
from qacgen_assets.exports.formats import Format
from qacgen_resources.errors import InputError


@dataclass(frozen=True)
class Layout:
    folder: Path
    files: Files
    outdated: tuple[str, ...] = ()
    """The names that other splits would have. One left over from an earlier export would leak into this one."""


def as_one_file(files: Files, out: Path) -> Layout:
    (content,) = files.values()
    return Layout(out.parent, {out.name: content})


def as_several_files(files: Files, form: Format, out: Path, out_is_folder: bool) -> Layout:
    split_files = [path for name in files if (path := PurePosixPath(name)).stem in SPLITS]
    outdated = sorted({str(path.with_stem(split)) for path in split_files for split in SPLITS} - set(files))
    suffix = None if out_is_folder else out.suffix.lower()
    if suffix == ".zip":
        return Layout(out.parent, {out.name: zipped(files)})
    if suffix == ".pdf":
        raise InputError(f"--out {out}: qacgen writes no PDF. Name a folder; a browser prints the exam's pages as PDF.")
    if not suffix or suffix != form.suffix:
        return Layout(out, files, tuple(outdated))

    def beside(name: str) -> str:
        """`quiz.html` stands for `quiz.html` and `quiz-key.html`, and `set.csv` for `set-train.csv` and so on."""
        return out.name if name == form.main_file else f"{out.stem}-{name}"

    return Layout(out.parent, {beside(name): content for name, content in files.items()}, tuple(map(beside, outdated)))

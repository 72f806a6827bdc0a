"""Puts an export's files in place: all of them or none, and never over a file that is someone's own work.

The home keeps the hash of each file exported from it. Such a file can be made again, so it may be replaced.
"""

import hashlib
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from upath import UPath

from qacgen_assets.exports.bundle import Files
from qacgen_assets.exports.layout import Layout
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake

_OF_THE_HOME = {
    "format.json", "raw", "sources", "datasets", "reviews", "reports", "books", "index", "cache", "launches", "dagster",
    "studies", "locks", "courses", "quizzes",
}  # fmt: skip


def put_files(lake: Lake, layout: Layout, force: bool) -> list[str]:
    """Also removes what an earlier export left under the outdated names. Returns warnings."""
    folder, files = layout.folder, layout.files
    contents = checked_places(lake, layout, force)
    left = [path for name in layout.outdated if (path := folder / name).is_file()]
    stale = [path for path in left if _record(lake, storage.sha256_of(path) or "").exists()]
    try:
        if folder.exists():
            _replace(contents, stale)
        else:
            _create(Path(os.path.realpath(folder)), files)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written to ({error.strerror}). Nothing was changed; choose another --out."
        ) from error
    # A home that is read-only still exports; replacing those files then takes --force.
    with suppress(OSError):
        for content in files.values():
            storage.publish(_record(lake, hashlib.sha256(content).hexdigest()), b"")
    return [f"{path} is no part of this export, and was left as it is." for path in left if path not in stale]


def checked_places(lake: Lake, layout: Layout, force: bool) -> dict[Path, bytes]:
    """Each file's content by its path, which is resolved so that a link is written through and stays a link."""
    contents = {Path(os.path.realpath(layout.folder / name)): content for name, content in layout.files.items()}
    for path, content in contents.items():
        _check_place(lake, path)
        if path.exists() and not (force or _is_expendable(lake, path, content)):
            raise InputError(
                f"{path} exists, and is not an unchanged export from this home.\n"
                "Choose another --out, or add --force to replace it."
            )
    return contents


def _check_place(lake: Lake, path: Path) -> None:
    home = lake.settings.home
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is in the way: it is not a plain file. Choose another --out.")
    if path.is_relative_to(home) and path.relative_to(home).parts[0] in _OF_THE_HOME:
        raise InputError(f"{path} lies among the home's own files. Choose an --out outside {home}.")
    if not (nearest := next(parent for parent in path.parents if parent.exists())).is_dir():
        raise InputError(f"{nearest} is a file, where this export needs a folder. Choose another --out.")


def _is_expendable(lake: Lake, path: Path, coming: bytes) -> bool:
    found = storage.sha256_of(path) or ""
    return path.stat().st_size == 0 or found == hashlib.sha256(coming).hexdigest() or _record(lake, found).exists()


def _record(lake: Lake, sha256: str) -> UPath:
    return lake.root / "cache" / "exports" / sha256


def _create(folder: Path, files: Files) -> None:
    staging = _beside(folder)
    try:
        for name, content in files.items():
            storage.publish(UPath(staging / name), content)
        staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _replace(contents: dict[Path, bytes], stale: list[Path]) -> None:
    """Everything is written before anything moves, and old files go before new ones come, so the two never mix."""
    new = {path: _beside(path) for path in contents}
    # One file alone replaces the old in a single step.
    old = {path: _beside(path) for path in (*contents, *stale) if path.exists() and len(contents) + len(stale) > 1}
    new_folders = {path.parent for path in contents if not path.parent.exists()}
    moved: list[tuple[Path, Path]] = []
    try:
        for path, content in contents.items():
            storage.publish(UPath(new[path]), content)
            if path.exists():
                shutil.copymode(path, new[path])
        for source, target in (*old.items(), *((staged, path) for path, staged in new.items())):
            source.replace(target)
            moved.append((source, target))
    except BaseException:
        for source, target in reversed(moved):
            target.replace(source)
        for staged in new.values():
            staged.unlink(missing_ok=True)
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()
        raise
    for path in old.values():
        path.unlink()


def _beside(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex}.partial")

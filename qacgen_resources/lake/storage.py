"""The one way to the lake's files and locks. Everything above this module works on a disk and on S3 alike."""

import hashlib
import io
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from upath import UPath

from qacgen_resources.hashing import content_hash
from qacgen_resources.settings import Settings


class LockHeld(Exception):
    """Someone else holds the lock, and the caller chose not to wait."""


def lake_root(settings: Settings) -> UPath:
    if url := settings.orchestrator.distributed.lake:
        from qacgen_resources.distributed.opening import shared_root

        return shared_root(url)
    return UPath(settings.home)


def publish(path: UPath, content: bytes | IO[bytes]) -> None:
    """Writes a file so that a reader sees all of it or none of it, whenever the writer dies."""
    if not isinstance(path, Path):
        from qacgen_resources.distributed.s3 import upload

        upload(path, content)
        return
    stream = io.BytesIO(content) if isinstance(content, bytes) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            shutil.copyfileobj(stream, file)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def publish_folder(folder: UPath, files: Mapping[str, bytes]) -> None:
    """Publishes a new folder, for a caller that holds a lock on it.

    A disk shows the whole folder at once. An object store can't, so there the last file marks it as complete.
    """
    if not isinstance(folder, Path):
        from qacgen_resources.distributed.s3 import upload_new

        for name, content in files.items():
            upload_new(folder / name, content)
        return
    staging = folder.parent / ".staging"
    remove(staging)
    for name, content in files.items():
        publish(staging / name, content)
    staging.rename(folder)


def remove(path: UPath) -> None:
    """Removes a file or a folder, if it is there."""
    if path.is_file():
        # `rm` would read the brackets in a name such as "book [2].pdf" as a pattern.
        path.fs.rm_file(path.path)
    elif path.exists():
        path.fs.rm(path.path, recursive=True)


def children(folder: UPath) -> list[UPath]:
    """What a folder holds, by name, without hidden entries. A folder that is not there holds nothing."""
    if not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=lambda path: path.name)


def readable_children(folder: UPath) -> list[UPath] | None:
    """None if its permissions forbid listing the folder, or reaching what it holds."""
    try:
        paths = children(folder)
    except PermissionError:
        return None
    return None if paths and isinstance(folder, Path) and not os.access(folder, os.X_OK) else paths


def sha256_of(path: UPath | Path) -> str | None:
    """None if the file is not there."""
    digest = hashlib.sha256()
    try:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    except FileNotFoundError:
        return None
    return digest.hexdigest()


def stamp_of(path: UPath) -> str | None:
    """Changes whenever the file does, and costs no reading of it. None if the file is not there."""
    try:
        return str(path.fs.ukey(path.path))
    except FileNotFoundError:
        return None


@contextmanager
def local_copy(path: UPath | Path) -> Iterator[Path]:
    """A path on this machine's disk, for libraries that read nothing else."""
    if isinstance(path, Path):
        yield Path(path)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        path.fs.get_file(path.path, str(copy))
        yield copy


@contextmanager
def named_lock(settings: Settings, name: str, *, wait: bool = True) -> Iterator[None]:
    """Excludes every other thread and process on this lake. It is not re-entrant, and dies with its holder."""
    if url := settings.orchestrator.distributed.lake:
        from qacgen_resources.distributed.postgres import advisory_lock

        with advisory_lock(f"{url} {name}", wait=wait) as taken:
            if taken:
                yield
                return
        raise LockHeld(name)

    from filelock import FileLock, Timeout

    folder = settings.home / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / content_hash(name), thread_local=False)
    try:
        lock.acquire(blocking=wait)
    except Timeout as error:
        raise LockHeld(name) from error
    try:
        yield
    finally:
        lock.release()


def is_locked(settings: Settings, name: str) -> bool:
    try:
        with named_lock(settings, name, wait=False):
            return False
    except LockHeld:
        return True

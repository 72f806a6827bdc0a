"""The embedded models' files: fetched and converted on first use, then kept in the user's cache folder."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from platformdirs import user_cache_path

from qacgen_resources.errors import InputError


def models_folder() -> Path:
    return Path(os.environ.get("QACGEN_MODELS") or user_cache_path("qacgen") / "models").expanduser()


def prepared(name: str, repo: str, files: Sequence[str], build: Callable[[Path, Path], None]) -> Path:
    """The folder of a model that is ready to load; once it exists, nothing touches the network.

    `build(downloads, output)` converts the repository's `files`. It runs in one process while others wait, and its
    output appears whole or not at all. Give a new `name` when the output's format changes.
    """
    folder = models_folder() / name
    if folder.is_dir():
        return folder

    from filelock import FileLock, Timeout

    from qacgen_resources.model_store.download import download

    work = folder.with_name(f"{name}.unfinished")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{name}.lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print(f"Waiting for another run to prepare {repo}.", file=sys.stderr)
            lock.acquire()
    except OSError as error:
        raise InputError(
            f"{folder.parent}: models can't be kept here ({error.strerror}). Set QACGEN_MODELS to a writable folder."
        ) from error
    try:
        if not folder.is_dir():
            download(repo, files, work / "downloads")
            print(f"Preparing {repo} in {folder}.", file=sys.stderr)
            shutil.rmtree(work / "output", ignore_errors=True)
            (work / "output").mkdir()
            build(work / "downloads", work / "output")
            (work / "output").rename(folder)
            shutil.rmtree(work, ignore_errors=True)
    finally:
        lock.release()
    return folder


def thread_count() -> int:
    """How many threads a model may use: QACGEN_THREADS, else the cores open to this process."""
    if asked := os.environ.get("QACGEN_THREADS", "").strip():
        if not asked.isdecimal() or int(asked) < 1:
            raise InputError(f"QACGEN_THREADS is {asked!r}. Set it to a whole number from 1, or unset it.")
        return int(asked)
    from joblib import cpu_count

    # Unlike the standard library's count, this keeps to a container's CPU limit.
    return int(cpu_count())

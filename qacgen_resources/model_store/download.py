"""Fetches a model's files from the Hugging Face Hub, or the mirror in HF_ENDPOINT.

huggingface_hub's own downloader starts again from the first byte in each new process, so the transfer is done here.
"""

import codecs
import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx
from huggingface_hub import constants, get_token, try_to_load_from_cache
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn

from qacgen_resources.errors import QacgenError
from qacgen_resources.llm.proxies import client_for

TRIES_WITHOUT_PROGRESS = 4
RETRY_SECONDS = 1.0
_WEB_PAGE = re.compile(rb"<(!doctype html|html)", re.I)


@dataclass(frozen=True)
class _Remote:
    url: str
    size: int
    etag: str
    """Of a large file, the Hub gives its SHA-256."""
    target: Path

    @property
    def partial(self) -> Path:
        """Named by the version, so that bytes of two versions are never joined."""
        version = hashlib.sha256(self.etag.encode()).hexdigest()[:12]
        return self.target.with_name(f"{self.target.name}.{version}.part")

    @property
    def received(self) -> int:
        return self.partial.stat().st_size if self.partial.exists() else 0


def download(repo: str, files: Sequence[str], folder: Path) -> None:
    """Puts `files` in `folder`, going on from whatever an earlier try left there."""
    missing = [file for file in files if not (folder / file).exists() and not _link_from_hub_cache(repo, file, folder)]
    if not missing:
        return
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in constants.ENV_VARS_TRUE_VALUES:
        raise QacgenError(f"{repo} is not on this machine and HF_HUB_OFFLINE is set. Unset it for one run.")
    endpoint = (os.environ.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")
    headers = {"Accept-Encoding": "identity"}
    if not constants.HF_HUB_DISABLE_IMPLICIT_TOKEN and (token := get_token()):
        headers["Authorization"] = f"Bearer {token}"
    # Even a mirror on loopback may redirect to storage that only the proxy reaches.
    options = {"trust_env": True, "follow_redirects": True, "timeout": constants.HF_HUB_DOWNLOAD_TIMEOUT}
    try:
        with client_for(endpoint, httpx.Client, headers=headers, **options) as client:
            remotes = [_describe(client, f"{endpoint}/{repo}/resolve/main/{file}", folder / file) for file in missing]
            _fetch_all(client, repo, remotes, folder)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = f"HTTP {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else str(error)
        raise QacgenError(
            f"could not download {repo} from {endpoint}: {cause or type(error).__name__}.\n"
            "Check the connection, or name a mirror in HF_ENDPOINT, and run again: the download resumes."
        ) from error


def _link_from_hub_cache(repo: str, file: str, folder: Path) -> bool:
    """Uses the copy that another program left under HF_HOME, if there is one."""
    target = folder / file
    target.parent.mkdir(parents=True, exist_ok=True)
    cached = try_to_load_from_cache(repo, file)
    if not isinstance(cached, str):
        return False
    try:
        target.hardlink_to(Path(cached).resolve())
    except OSError:
        shutil.copyfile(cached, copy := target.with_name(f"{target.name}.copy"))
        copy.replace(target)
    return True


def _describe(client: httpx.Client, url: str, target: Path) -> _Remote:
    response = client.head(url, timeout=constants.HF_HUB_ETAG_TIMEOUT).raise_for_status()
    # The Hub states a large file's hash on its redirect; the storage behind it has tags of its own.
    linked = [hop.headers["x-linked-etag"] for hop in (*response.history, response) if "x-linked-etag" in hop.headers]
    etag = linked[0] if linked else "" if response.history else response.headers.get("etag", "")
    return _Remote(url, int(response.headers.get("content-length", 0)), etag.removeprefix("W/").strip('"'), target)


def _fetch_all(client: httpx.Client, repo: str, remotes: Sequence[_Remote], folder: Path) -> None:
    total, done = sum(remote.size for remote in remotes), sum(remote.received for remote in remotes)
    if (free := shutil.disk_usage(folder).free) < total - done:
        raise QacgenError(
            f"{folder}: {repo} needs {_megabytes(total - done)} and {_megabytes(free)} is free. "
            "Free some space, or set QACGEN_MODELS to another folder."
        )
    resumed = f", resuming at {_megabytes(done)}" if done else ""
    print(f"Downloading {repo} ({_megabytes(total)}{resumed}). This happens once.", file=sys.stderr)
    console = Console(stderr=True)
    columns = (BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(repo, total=total, completed=done)

        def advance(count: int) -> None:
            nonlocal done
            before, done = done, done + count
            bar.update(task, completed=done)
            # A log has no bar, so it gets a line at each quarter.
            if not console.is_terminal and total and 4 * done // total > 4 * before // total:
                print(f"  {_megabytes(done)} of {_megabytes(total)}", file=sys.stderr)

        for remote in remotes:
            _fetch(client, remote, advance)
            _finish(remote)


def _fetch(client: httpx.Client, remote: _Remote, advance: Callable[[int], None]) -> None:
    failures, furthest = 0, remote.received
    while not remote.size or remote.received < remote.size:
        try:
            _append(client, remote, advance)
            return
        except httpx.HTTPError as error:
            refused = isinstance(error, httpx.HTTPStatusError) and error.response.status_code in range(400, 429)
            failures = 0 if remote.received > furthest else failures + 1
            furthest = max(furthest, remote.received)
            if refused or failures >= TRIES_WITHOUT_PROGRESS:
                raise
            time.sleep(RETRY_SECONDS * failures)


def _append(client: httpx.Client, remote: _Remote, advance: Callable[[int], None]) -> None:
    start = remote.received if remote.size else 0
    with client.stream("GET", remote.url, headers={"Range": f"bytes={start}-"} if start else {}) as response:
        response.raise_for_status()
        resumes = response.status_code == httpx.codes.PARTIAL_CONTENT
        if not resumes:
            advance(-start)
        with remote.partial.open("ab" if resumes else "wb") as file:
            for piece in response.iter_bytes():
                advance(file.write(piece))


def _finish(remote: _Remote) -> None:
    with remote.partial.open("rb") as file:
        opening = file.read(1024).removeprefix(codecs.BOM_UTF8).lstrip()
    if _WEB_PAGE.match(opening):
        remote.partial.unlink()
        raise QacgenError(
            f"{remote.url} gave a web page and not the file. "
            "Sign in to the network, or check HF_ENDPOINT, and run again."
        )
    whole = not remote.size or remote.received == remote.size
    if whole and re.fullmatch("[0-9a-f]{64}", remote.etag):
        with remote.partial.open("rb") as file:
            whole = hashlib.file_digest(file, "sha256").hexdigest() == remote.etag
    if not whole:
        remote.partial.unlink()
        raise QacgenError(f"{remote.url} arrived damaged and was discarded. Run again to fetch it anew.")
    remote.partial.replace(remote.target)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"

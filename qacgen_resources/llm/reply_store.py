"""The reply cache: each paid reply with its request, under the request's hash."""

import json
import os
import uuid
from pathlib import Path
from typing import Any, Protocol

from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash


class ReplyStore(Protocol):
    def get(self, key: str) -> dict[str, Any] | None:
        """The entry, or None if it is missing or damaged."""

    def put(self, key: str, entry: dict[str, Any]) -> None: ...

    def check_writable(self) -> None:
        """Raises InputError where a reply would be paid for and then lost."""


class MemoryReplyStore:
    """For work that has no home."""

    def __init__(self) -> None:
        self._entries: dict[str, dict[str, Any]] = {}

    def get(self, key: str) -> dict[str, Any] | None:
        return self._entries.get(key)

    def put(self, key: str, entry: dict[str, Any]) -> None:
        self._entries[key] = entry

    def check_writable(self) -> None:
        pass


class FolderReplyStore:
    """One JSON file an entry, in a local folder or any UPath. Nothing is created before the first entry."""

    def __init__(self, folder: Any) -> None:
        self._folder = folder
        self._is_local = isinstance(folder, Path) or folder.protocol in ("file", "local")

    def get(self, key: str) -> dict[str, Any] | None:
        try:
            stored = json.loads(self._file(key).read_bytes())
            entry: dict[str, Any] = stored["entry"]
            # The checksum catches damage that leaves the JSON valid.
            return entry if stored["checksum"] == content_hash(key, entry) else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def put(self, key: str, entry: dict[str, Any]) -> None:
        content = json.dumps({"checksum": content_hash(key, entry), "entry": entry}).encode()
        file = self._file(key)
        if not self._is_local:
            file.write_bytes(content)  # an object store shows a whole object or none
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{uuid.uuid4().hex}.part")
        try:
            draft.write_bytes(content)
            Path(draft).replace(Path(file))
        finally:
            draft.unlink(missing_ok=True)

    def check_writable(self) -> None:
        if not self._is_local:
            return
        folder = Path(self._folder).absolute()
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        if not os.access(nearest, os.W_OK):
            raise InputError(f"{nearest} is read-only, so a model's replies can't be kept. Use a copy of the home.")

    def _file(self, key: str) -> Any:
        return self._folder / key[:2] / f"{key}.json"


def read_request(store: ReplyStore, request_hash: str) -> dict[str, Any] | None:
    """The model, messages and sampling of a stored call; None if it is no longer stored."""
    entry = store.get(request_hash)
    return entry["request"] if entry else None

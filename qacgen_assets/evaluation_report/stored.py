"""Where a version's baseline report lies. It is kept beside the datasets, since a version itself never changes."""

import hashlib
import json

from upath import UPath

from qacgen_resources.lake import storage
from qacgen_resources.lake.rows.books import StoredFile
from qacgen_resources.lake.versions import Version

SCORES = "baselines.json"
REPORT = "baselines.html"


def report_folder(version: Version) -> UPath:
    return version.lake.root.joinpath("reports", *version.folder.parts[-3:])


def store(version: Version, name: str, text: str) -> StoredFile:
    path, content = report_folder(version) / name, text.encode()
    storage.publish(path, content)
    return StoredFile(path=version.lake.relative(path), sha256=hashlib.sha256(content).hexdigest())


def stored_scores(version: Version) -> dict[str, dict[str, float]] | None:
    """Each baseline's metrics, or None if the version has no report that can be read."""
    try:
        return {name: dict(own) for name, own in json.loads((report_folder(version) / SCORES).read_bytes()).items()}
    except (FileNotFoundError, ValueError, AttributeError, TypeError):
        return None

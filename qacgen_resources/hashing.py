"""Content hashes, which give chunks, items, requests and versions their identity."""

import hashlib
import json


def content_hash(*parts: object, length: int = 16) -> str:
    """A stable hex digest of JSON-serialisable values."""
    canonical = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()[:length]

"""JSON escaped to ASCII, since several loaders open a file in the locale's encoding."""

import json
from collections.abc import Iterable


def json_lines(rows: Iterable[object]) -> bytes:
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


def json_document(document: object) -> bytes:
    return f"{json.dumps(document, indent=1)}\n".encode()

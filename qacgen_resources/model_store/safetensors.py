"""Reads safetensors files into numpy. The safetensors package needs torch for bfloat16."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

_STORED_AS = {
    "F64": "<f8",
    "F32": "<f4",
    "F16": "<f2",
    "BF16": "<u2",
    "I64": "<i8",
    "I32": "<i4",
    "U8": "u1",
    "BOOL": "?",
}


def read_tensors(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Each tensor with its name, as float32, with only one in memory at a time."""
    with path.open("rb") as file:
        header_size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(header_size))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            file.seek(8 + header_size + entry["data_offsets"][0])
            values = np.fromfile(file, _STORED_AS[entry["dtype"]], math.prod(entry["shape"]))
            if entry["dtype"] == "BF16":  # the upper half of a float32
                values = values.astype(np.uint32)
                values <<= 16
                values = values.view(np.float32)
            yield name, values.astype(np.float32, copy=False).reshape(entry["shape"])

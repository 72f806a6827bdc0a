"""What must hold of a chapter's vectors, as read back from the index."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true
from qacgen_resources.lake.rows.text import Chunk

if TYPE_CHECKING:
    import pandas as pd

CHECKS = (
    Check(
        "one_per_chunk", "Exactly the passages that are evidence have vectors.", [is_true("matched")], frame="chunks"
    ),
    Check("finite_and_normalised", "Vectors are finite and of unit length.", [between("length", 0.999, 1.001)]),
)


def frames(stored: "pd.DataFrame", chunks: Sequence[Chunk]) -> Frames:
    import numpy as np

    from qacgen_resources.index.parts import is_searchable

    wanted, found = {chunk.id for chunk in chunks if is_searchable(chunk)}, set(stored["chunk_id"])
    # An expectation passes over NaN as a missing value.
    lengths = [float(np.nan_to_num(np.linalg.norm(vector))) for vector in stored["vector"]]
    return {
        ROWS: frame([{"id": name, "length": length} for name, length in zip(stored["chunk_id"], lengths, strict=True)]),
        "chunks": frame([{"id": name, "matched": name in wanted and name in found} for name in sorted(wanted | found)]),
    }

"""What must hold of a book's reviewed items."""

from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, frame, is_true, unique
from qacgen_resources.lake.rows.reviews import ReviewedItem

CHECKS = (
    Check("one_decision_each", "No item has two standing decisions.", [unique("id")]),
    Check(
        "edits_verify",
        "The critic passes each edit. One that fails is exported with its faults.",
        [is_true("edit_passes")],
        blocking=False,
    ),
    Check(
        "evidence_stands",
        "Each kept item's evidence is as it was reviewed. Any other returns to the queue.",
        [is_true("evidence_stands")],
        blocking=False,
    ),
)


def frames(rows: Sequence[ReviewedItem]) -> Frames:
    records = [
        {
            "id": row.item.id,
            "edit_passes": not (row.standing == "edited" and row.faults),
            "evidence_stands": row.standing != "evidence_changed",
        }
        for row in rows
    ]
    return {ROWS: frame(records)}

"""What must hold of a study before it is reported."""

from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, row_count, unique
from qacgen_assets.rubric_report.rows import Score, StudyItem

CHECKS = (
    Check("has_pairs", "At least one of the bank's questions got a matching item.", [row_count(1)], frame="generated"),
    Check(
        "scores_on_the_scale",
        "There are scores, each is from 1 to 5, and no judge gave one twice.",
        [row_count(1), unique("id"), between("score", 1, 5)],
    ),
    Check("scored_by_both", "Both judges scored every item.", [is_true("by_both")], blocking=False, frame="items"),
)


def frames(items: Sequence[StudyItem], scores: Sequence[Score]) -> Frames:
    judges: dict[tuple[str, int], set[str]] = {(item.origin, item.pair): set() for item in items}
    for score in scores:
        judges[score.origin, score.pair].add(score.judge)
    return {
        ROWS: frame([{"id": f"{s.origin} {s.pair} {s.judge} {s.criterion}", "score": s.score} for s in scores]),
        "generated": frame([{"id": item.id} for item in items if item.origin == "generated"]),
        "items": frame([{"id": item.id, "by_both": len(judges[item.origin, item.pair]) == 2} for item in items]),
    }

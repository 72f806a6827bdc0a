"""What must hold of a quiz before it is published."""

from collections import Counter

from qacgen_assets.checking import Check, Frames, between, frame
from qacgen_assets.exported_dataset import checks as dataset
from qacgen_assets.exported_dataset.assembly import Assembly
from qacgen_assets.quizzes.rows import QuizPart

CHECKS = (
    *(check for check in dataset.CHECKS if check.name in ("schema", "every_quote_on_its_page")),
    Check("never_over_count", "No format has more items than were asked for.", [between("missing", 0)], frame="count"),
    Check("count_reached", "Each format has all its items.", [between("missing", None, 0)], False, frame="count"),
)


def frames(assembly: Assembly, part: QuizPart) -> Frames:
    missing = Counter[str]()
    for want in part.wants:
        missing[want.format] += want.count
    missing.subtract(item.format for item in assembly.items)
    return {**dataset.frames(assembly), "count": frame([{"id": name, "missing": n} for name, n in missing.items()])}

"""What must hold of a dataset before it is published."""

from collections import Counter

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, row_count, unique
from qacgen_assets.exported_dataset.assembly import Assembly
from qacgen_resources.lake.rows.dataset import DatasetItem

_ITEMS_FOR_A_MIX = 10

CHECKS = (
    Check("not_empty", "At least one item survived.", [row_count(1)]),
    Check(
        "schema",
        "Ids are unique; each line reads back as written; an item has citations exactly if it is answerable.",
        [unique("id"), is_true("reads_back"), is_true("has_texts"), is_true("cited_if_answerable")],
    ),
    Check(
        "every_quote_on_its_page",
        "Each accepted item's quotes were found on the pages cited. An item that fails is withheld.",
        [is_true("verified")],
        blocking=False,
        frame="accepted",
    ),
    Check(
        "mix",
        f"With {_ITEMS_FOR_A_MIX} items or more, no question type makes up over half.",
        [between("share", 0, 0.5)],
        blocking=False,
        frame="types",
    ),
)


def frames(assembly: Assembly) -> Frames:
    items = assembly.items
    rows = [
        {
            "id": item.id,
            # JSON has no NaN: one would be written as null, and not read back.
            "reads_back": DatasetItem.model_validate_json(item.model_dump_json()) == item,
            "has_texts": bool(item.question.strip() and item.answer.strip()),
            "cited_if_answerable": item.answerable == bool(item.citations) == bool(item.context),
        }
        for item in items
    ]
    accepted = [{"id": i.id, "verified": all(c.verified for c in i.citations)} for i in items + assembly.withheld]
    types = Counter(item.question_type for item in items if len(items) >= _ITEMS_FOR_A_MIX)
    shares = [{"id": name, "share": count / len(items)} for name, count in types.items()]
    return {ROWS: frame(rows), "accepted": frame(accepted), "types": frame(shares)}

"""An item's id, which stays while its quotes, format and question do."""

from collections.abc import Sequence

from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import Evidence, Format


def item_id(book: str, evidence: Sequence[Evidence], item_format: Format, question: str, *further: str) -> str:
    quotes = sorted(each.quote for each in evidence)
    return f"{book}-{content_hash(quotes, item_format, question, *further, length=12)}"

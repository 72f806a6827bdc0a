"""An exam item's id."""

from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import Format, JudgedItem


def exam_item_id(item: JudgedItem, item_format: Format) -> str:
    """From its quotes, format and question, as an open item's is."""
    quotes = sorted(evidence.quote for evidence in item.evidence)
    return f"{item.book}-{content_hash(quotes, item_format, item.question, length=12)}"

"""What must hold of a chapter's verdicts."""

from collections.abc import Sequence

from qacgen_assets.book import Book
from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, unique
from qacgen_resources.lake.rows.items import JudgedItem

CHECKS = (
    Check(
        "verdicts_agree_with_gates",
        "An item is accepted exactly when its last attempt passed every gate; any other has a reason.",
        [is_true("verdict_agrees")],
    ),
    Check(
        "quotes_verify",
        "Each accepted item is there once, and its quotes are its chunks' own text.",
        [unique("id"), is_true("quotes_verify")],
        frame="accepted",
    ),
    Check(
        "never_over_count", "No more items are accepted than were asked for.", [between("missing", 0)], frame="count"
    ),
    Check("count_reached", "The chapter has all its items.", [between("missing", None, 0)], False, frame="count"),
)


def frames(book: Book, items: Sequence[JudgedItem], count: int) -> Frames:
    accepted = [item for item in items if item.status == "accepted"]
    keys = {quote.chapter_key for item in accepted for quote in item.evidence}
    texts = {chunk.id: chunk.text for key in keys for chunk in book.chunks(key)}

    def quotes_verify(item: JudgedItem) -> bool:
        cut = [texts.get(quote.chunk_id, "")[quote.start : quote.end] for quote in item.evidence]
        return bool(cut) and all(cut) and cut == [quote.quote for quote in item.evidence]

    return {
        ROWS: frame([{"id": item.id, "verdict_agrees": _verdict_agrees(item)} for item in items]),
        "accepted": frame([{"id": item.id, "quotes_verify": quotes_verify(item)} for item in accepted]),
        "count": frame([{"missing": count - len(accepted)}]),
    }


def _verdict_agrees(item: JudgedItem) -> bool:
    if item.status != "accepted":
        return bool(item.reasons)
    return bool(item.attempts) and not item.attempts[-1].reasons and not item.reasons

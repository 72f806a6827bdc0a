"""Counts of the drafts that were not accepted. Each counts once, under its first reason."""

from collections import Counter
from collections.abc import Iterable, Mapping

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.items import JudgedItem

# The prefix of these counts in a receipt.
REJECTED = "rejected: "


def rejections(items: Iterable[JudgedItem]) -> Counter[str]:
    return Counter(next(iter(item.reasons), item.status) for item in items if item.status != "accepted")


def recorded_rejections(book: Book) -> Counter[str]:
    """Of the whole book, from its receipts alone."""
    receipts = [*(book.receipt(Stage.JUDGED, key) for key in book.counts), book.receipt(Stage.EXPORT)]
    found: Counter[str] = Counter()
    for receipt in filter(None, receipts):
        found.update(
            {name.removeprefix(REJECTED): n for name, n in receipt.counts.items() if name.startswith(REJECTED)}
        )
    return found


def in_words(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {reason}" for reason, count in Counter(counts).most_common())

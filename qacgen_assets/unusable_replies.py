"""Counts the replies that a book's steps could not use, since what rests on them is missing without a trace."""

from collections import Counter

from qacgen_assets.automation.planner import WRITING
from qacgen_assets.book import Book
from qacgen_assets.judged_triplets.rejections import in_words
from qacgen_assets.stages import Stage

UNUSABLE = "unusable replies: "
"""With a cause after it, the name of a count in a receipt."""


def unusable_replies(book: Book) -> str:
    """In words, such as "3 refused". Empty if there were none."""
    receipts = [book.receipt(stage, key) for stage in WRITING for key in book.counts]
    causes: Counter[str] = Counter()
    for receipt in filter(None, [*receipts, book.receipt(Stage.REVIEWS), book.receipt(Stage.NEGATIVES)]):
        causes.update({name.removeprefix(UNUSABLE): n for name, n in receipt.counts.items() if UNUSABLE in name})
    return in_words(causes)


def reopen_chapters(book: Book) -> None:
    """The next run then writes them again, and asks for whatever the reply cache lacks."""
    for stage in WRITING:
        book.forget(stage, but=[key for key in book.chapter_keys if key not in book.counts])

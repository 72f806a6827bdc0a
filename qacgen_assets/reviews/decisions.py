"""Which of the log's decisions stand."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.reviews import Review

# The name of this count in a receipt.
LOG_ENTRIES = "review log entries"


def standing_decision(history: Sequence[Review]) -> Review | None:
    """Of one item. Each undo takes back the latest decision that has not been taken back."""
    stack: list[Review] = []
    for review in history:
        stack = stack[:-1] if review.action == "undo" else [*stack, review]
    return stack[-1] if stack else None


def approved_items(log: Iterable[Review]) -> dict[str, JudgedItem]:
    """Those that a person has kept, as the models left them, by id. A quiz's own claim no place in the dataset."""
    kept = (review for review in standing_decisions(log) if review.action != "discard")
    return {review.item_id: review.item for review in kept if not review.item.quiz}


def overruled_ids(log: Iterable[Review]) -> set[str]:
    """Of the items that a person has discarded or edited."""
    return {review.item_id for review in standing_decisions(log) if review.action == "discard" or review.is_edited}


def discarded_questions(log: Iterable[Review], but: Container[str]) -> list[str]:
    """In another format, or with other quotes, each would come back under a new id. So would its first wording."""
    items = (each.item for each in standing_decisions(log) if each.action == "discard" and each.item_id not in but)
    wordings = ((item.question, *(attempt.question for attempt in item.attempts)) for item in items if not item.parts)
    return list(dict.fromkeys(question for each in wordings for question in each if question))


def unpublished_count(log_entries: int, export: Receipt | None) -> int:
    """How many of the log's entries the latest version does not reflect."""
    return max(log_entries - (export.counts.get(LOG_ENTRIES, 0) if export else 0), 0)


def standing_decisions(log: Iterable[Review]) -> list[Review]:
    histories: dict[str, list[Review]] = defaultdict(list)
    for review in log:
        histories[review.item_id].append(review)
    return list(filter(None, map(standing_decision, histories.values())))

"""What a launch is likely to need. Replies already in the cache make it cheaper."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from qacgen_assets.assessment.parts import accepted_by_format
from qacgen_assets.assessment.shares import quotas
from qacgen_assets.automation.planner import REST_OF_BOOK, changes
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.steering import QUERY_STYLE, SECTION_WEIGHTS
from qacgen_assets.judged_triplets.carry_forward import earlier_items
from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.books import Outline, Reading
from qacgen_resources.lake.rows.items import Format
from qacgen_resources.llm.usage import Usage, cost_of, price_of

# In open items. Some questions get no options; a structured item is four questions and a scenario.
_EFFORT: dict[Format, float] = {"open": 1, "mcq": 1.5, "structured": 5}


@dataclass(frozen=True)
class Estimate:
    requested: int
    to_write: dict[str, int]
    """New items, by chapter key."""
    usage: Usage
    by_chapter: dict[str, int] | None = None
    """Items asked for, by each chapter's label. None if they are not shared out yet."""

    @property
    def items(self) -> int:
        return sum(self.to_write.values())


def estimate(
    book: Book, outline: Outline, reading: Reading | None, counts: Mapping[str, int], *, keeping_none: bool = False
) -> Estimate:
    """For `outline` and `reading`, which may be of an edition that the lake does not hold yet."""
    from qacgen_assets.judged_triplets.estimate import usage_per_item

    missing = {
        key: quotas(book.request, key, count) if keeping_none else _to_write(book, outline, reading, key, count)
        for key, count in counts.items()
        if count
    }
    items = sum(_EFFORT[name] * count for of_chapter in missing.values() for name, count in of_chapter.items())
    per_item = usage_per_item(book.settings, outline.language)
    usage = {role: [items * each for each in figures] for role, figures in per_item.items()}
    costs = [
        cost_of(price_of(book.settings, book.settings.endpoint(role)), input_tokens, output_tokens)
        for role, (calls, input_tokens, output_tokens) in usage.items()
        if calls
    ]
    calls, input_tokens, output_tokens = (
        round(sum(figures[place] for figures in usage.values())) for place in range(3)
    )
    return Estimate(
        requested=sum(counts.values()),
        by_chapter=None if keeping_none else {c.label: counts[c.key] for c in outline.chapters if counts.get(c.key)},
        to_write={key: count.total() for key, count in missing.items() if count},
        usage=Usage(calls, 0, input_tokens, output_tokens, None if None in costs else float(sum(filter(None, costs)))),
    )


def _to_write(book: Book, outline: Outline, reading: Reading | None, key: str, count: int) -> Counter[Format]:
    now, before = outline.chapter(key), book.outline and book.outline.chapter(key)
    same_text = bool(now and before and now.text_version == before.text_version)
    receipt = book.receipt(Stage.JUDGED, key)
    wanted = quotas(book.request, key, count)
    same_count = receipt and receipt.inputs["count"] == str(count)
    if same_text and same_count and set(changes(book, Stage.JUDGED, key)) <= {REST_OF_BOOK, "count"}:
        return Counter()
    if (
        receipt
        and key in book.request.steering
        and {SECTION_WEIGHTS, QUERY_STYLE} & set(changes(book, Stage.JUDGED, key))
    ):
        return wanted  # at most: which of the earlier items still fit is known only once the chapter is planned
    accepted = [item for item in earlier_items(book, key)[1] if item.status == "accepted"]
    if reading and not same_text:
        text = _squeezed(" ".join(block.text for block in reading.blocks if block.chapter_key == key))
        accepted = [item for item in accepted if _squeezed(item.evidence[0].quote) in text]
    return wanted - accepted_by_format(accepted)


def _squeezed(text: str) -> str:
    return "".join(text.split())

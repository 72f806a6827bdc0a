"""How a chapter is steered in a run: by what its book remembers of `--weight-by` and `--like`, and by the graph."""

from collections.abc import Collection, Sequence

from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.steering import (
    QUERY_STYLE,
    SECTION_WEIGHTS,
    UNSTEERED,
    seats_by_weight,
    steering_inputs,
)
from qacgen_assets.concept_graph.pairs import chapter_pairs
from qacgen_assets.concept_graph.reader import stored_part
from qacgen_assets.course import Course
from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.steering import Pair
from qacgen_resources.toolkit import Toolkit


def chapter_toolkit(book: Book, chapter_key: str, toolkit: Toolkit) -> Toolkit:
    steering = book.request.steering.get(chapter_key, UNSTEERED)
    return toolkit.steered(steering.model_copy(update={"pairs": pairs_for(book, chapter_key)}))


def pairs_for(book: Book, chapter_key: str) -> tuple[Pair, ...]:
    """They only offer slots for new items. So the graph is no input of a chapter, and never makes one stale."""
    part = len(book.counts) > 1 and stored_part(Course(book.lake, book.id.course), book, source="definition")
    return chapter_pairs(*part, chapter_key, book.counts, book.chunks) if part else ()


def outgrown(
    book: Book, chapter_key: str, items: Sequence[JudgedItem], written_under: Receipt | None, fixed: Collection[str]
) -> set[str]:
    """The ids of items that a new log or new weights leave no place for. Those with `fixed` ids always have one."""
    steering = book.request.steering.get(chapter_key, UNSTEERED)
    then = written_under.inputs if written_under else {}
    changed = {name for name, value in steering_inputs(steering).items() if then.get(name) != value}
    if QUERY_STYLE in changed:
        return {item.id for item in items if item.id not in fixed}
    if SECTION_WEIGHTS not in changed:
        return set()
    section_of = {chunk.id: chunk.parent_id or "" for chunk in book.chunks(chapter_key)}
    seats = seats_by_weight(steering.section_weights, book.counts.get(chapter_key, 0))
    seatless = set()
    for item in sorted(items, key=lambda item: item.id not in fixed):
        if item.status == "accepted" and item.answerable and not item.parts:
            section = section_of[item.evidence[0].chunk_id]
            seats[section] -= 1
            if seats[section] < 0 and item.id not in fixed:
                seatless.add(item.id)
    return seatless

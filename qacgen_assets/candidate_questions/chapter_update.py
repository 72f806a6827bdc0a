"""Brings a chapter's first drafts up to date."""

from qacgen_assets.assessment.parts import accepted_by_format, as_questions
from qacgen_assets.assessment.steering import OptionSteering
from qacgen_assets.automation.counts import with_chapter
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.book_steering import chapter_toolkit
from qacgen_assets.candidate_questions.generator import write_candidates
from qacgen_assets.judged_triplets.carry_forward import carried_items, evidence_finder
from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.items import Candidate
from qacgen_resources.toolkit import Toolkit


def choose_chapter(book: Book, chapter_key: str, count: int | None) -> Book:
    """Materializing a body chapter chooses it, or the next update would leave its items out."""
    if chapter_key in book.counts and count is None:
        return book
    with book.changing_request() as fresh:
        default = fresh.settings.orchestrator.questions_per_book
        count = count or fresh.count_before_dropped(chapter_key)
        fresh.remember(with_chapter(fresh.request, fresh.read_outline, default, chapter_key, count))
    return book.reopened()


def updated_candidates(book: Book, chapter_key: str, toolkit: Toolkit) -> list[Candidate]:
    """The drafts of carried items stay, so that a changed threshold can judge them again from the reply cache."""
    if chapter_key not in book.counts:
        return []
    finder = evidence_finder(book)
    standing = carried_items(book, chapter_key, finder)
    kept = standing.items
    kept_slots = {item.slot for item in kept}
    drafts = book.sound_rows(Stage.CANDIDATES, Candidate, chapter_key) or ()
    carried = finder.placed(each for each in drafts if each.slot in kept_slots)
    # A structured item's parts are drafted while it is judged, since each depends on which of the others held.
    quotas, singles = standing.quotas, [item for item in kept if not item.parts]
    missing = quotas - accepted_by_format(singles)
    count = quotas.total() - quotas["structured"] + sum(len(item.parts) for item in kept if item.status == "accepted")
    chunks = book.chunks(chapter_key)
    toolkit = OptionSteering(chapter_toolkit(book, chapter_key, toolkit), chunks).toolkit_for(missing)
    return carried + write_candidates(chunks, count, as_questions(kept), toolkit)

"""Which earlier items a chapter keeps: those whose quotes the book still has, and whose settings still stand."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from qacgen_assets.assessment.parts import accepted_by_format
from qacgen_assets.assessment.shares import with_room_for
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.book_steering import outgrown
from qacgen_assets.judged_triplets.evidence_finder import EvidenceFinder, with_evidence
from qacgen_assets.reviews.decisions import approved_items, overruled_ids, standing_decisions
from qacgen_assets.stages import Stage
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.names import split_partition
from qacgen_resources.lake.rows.books import Receipt, StoredFile
from qacgen_resources.lake.rows.items import Format, JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.tables import from_parquet
from qacgen_resources.lake.versions import JUDGED


@dataclass(frozen=True)
class Carried:
    items: list[JudgedItem]
    """Accepted or not, with their quotes placed in today's chunks."""
    searched: dict[str, frozenset[StoredFile]]
    """By the id of each accepted unanswerable one, the chunk tables that are known not to answer it."""
    lost_any: bool
    quotas: Counter[Format]
    """With room for the items that a person has kept."""
    earlier_shortfall: int


def carried_items(book: Book, chapter_key: str, finder: EvidenceFinder) -> Carried:
    receipt, own = earlier_items(book, chapter_key)
    kept: dict[str, JudgedItem] = {}
    searched: dict[str, frozenset[StoredFile]] = {}
    # What a person has kept outlasts any change of model or settings.
    approved = {key: item for key, item in approved_items(book.reviews).items() if item.format in book.request.formats}
    origins = [(receipt, own), *_from_changed_chapters(book, chapter_key), (None, list(approved.values()))]
    for origin, items in origins:
        for earlier in items:
            may_be_new_here = earlier.id not in kept and finder.may_place_in(chapter_key, earlier)
            item = with_evidence(earlier, finder.find) if may_be_new_here else None
            if item and item.chapter_key == chapter_key:
                kept[item.id] = item
                if item.status == "accepted" and not item.answerable:
                    searched[item.id] = frozenset(origin.searched) if origin else _settled_tables(book, item)
    for item_id in outgrown(book, chapter_key, list(kept.values()), receipt, approved):
        del kept[item_id]
    accepted = [item for item in kept.values() if item.status == "accepted"]
    fixed = accepted_by_format(item for item in accepted if item.id in approved and item.format != "open")
    quotas = with_room_for(fixed, book.quotas(chapter_key), accepted_by_format(accepted))
    discarded = overruled_ids(book.reviews) - set(approved)
    spare = _over_the_count(sorted(accepted, key=lambda item: (item.id not in approved, item.id in discarded)), quotas)
    items = [item for item in kept.values() if item.id not in spare]
    lost_any = any(item.status == "accepted" and item.id not in kept for item in own)
    shortfall = int(receipt.inputs["count"]) - accepted_by_format(own).total() if receipt else 0
    return Carried(items, searched, lost_any, quotas, max(shortfall, 0))


def _settled_tables(book: Book, item: JudgedItem) -> frozenset[StoredFile]:
    """Of an unanswerable item that a person has kept. Only text that is new to it may overrule them."""
    if any(
        each.item_id == item.id and each.book_text == book.body_version for each in standing_decisions(book.reviews)
    ):
        return frozenset(book.chunk_tables().values())
    receipt = book.receipt(Stage.JUDGED, item.chapter_key)
    last = book.sound_rows(Stage.JUDGED, JudgedItem, item.chapter_key) or ()
    stood = any(each.id == item.id and each.status == "accepted" for each in last)
    return frozenset(receipt.searched if receipt and stood else ())


def _over_the_count(accepted: Sequence[JudgedItem], quotas: Counter[Format]) -> set[str]:
    """Open items may fill any place for now: they can be given options, or stand in for what a chapter can't carry."""
    staying = [
        item for name in quotas if name != "open" for item in [i for i in accepted if i.format == name][: quotas[name]]
    ]
    if "open" in quotas or "mcq" in quotas:
        staying += [item for item in accepted if item.format == "open"][: quotas.total() - len(staying)]
    return {item.id for item in accepted} - {item.id for item in staying}


def evidence_finder(book: Book) -> EvidenceFinder:
    body = [chapter.key for chapter in book.read_outline.chapters if chapter.kind == "body"]
    return EvidenceFinder(body, book.chunks, book.read_outline.language)


def earlier_items(book: Book, chapter_key: str) -> tuple[Receipt | None, list[JudgedItem]]:
    """The chapter's last items, if they were made with today's settings. A published version backs up a lost table."""
    receipt = book.receipt(Stage.JUDGED, chapter_key)
    if receipt and receipt.settings == book.settings_version(Stage.JUDGED):
        items = book.sound_rows(Stage.JUDGED, JudgedItem, chapter_key)
        if items is not None:
            return receipt, items
    published = _published_receipts(book).get(chapter_key)
    return (published, _published_items(book).get(chapter_key, [])) if published else (None, [])


def unsearched_chunks(book: Book, searched: frozenset[StoredFile]) -> list[Chunk]:
    """The body's passages that are in none of these tables."""
    current = book.chunk_tables()
    seen: set[str] = set()
    for table in searched - set(current.values()):
        if book.lake.is_sound(table):
            seen.update(chunk.id for chunk in from_parquet(Chunk, book.lake.load(table)) if chunk.is_evidence)
    changed = (chunk for key, table in current.items() if table not in searched for chunk in book.chunks(key))
    return [chunk for chunk in changed if is_searchable(chunk) and chunk.id not in seen]


def rests_on_whole_book(items: Sequence[JudgedItem]) -> bool:
    return any(
        not item.answerable or any(quote.chapter_key != item.chapter_key for quote in item.evidence)
        for item in items
        if item.status == "accepted"
    )


def _from_changed_chapters(book: Book, chapter_key: str) -> Iterator[tuple[Receipt, list[JudgedItem]]]:
    """Published items of other chapters whose text may have moved here, as when a chapter is split."""
    changed = {
        key: receipt
        for key, receipt in _published_receipts(book).items()
        if key != chapter_key
        and (key not in book.chapter_keys or receipt.inputs["text"] != book.data_version(Stage.CHUNKS, key))
    }
    published = _published_items(book) if changed else {}
    for key, receipt in changed.items():
        yield receipt, [item for item in published.get(key, ()) if item.status == "accepted"]


def _published_receipts(book: Book) -> dict[str, Receipt]:
    """Of the latest version's chapters that were judged with today's settings."""
    try:
        receipts = book.latest_version.manifest.materializations if book.latest_version else ()
    except Damaged:
        return {}
    return {
        split_partition(receipt.partition)[1] or "": receipt
        for receipt in receipts
        if receipt.asset == Stage.JUDGED and receipt.settings == book.settings_version(Stage.JUDGED)
    }


def _published_items(book: Book) -> Mapping[str, list[JudgedItem]]:
    try:
        return _by_chapter(book.latest_version.load(JUDGED)) if book.latest_version else {}
    except Damaged:
        return {}


@lru_cache(maxsize=1)
def _by_chapter(table: bytes) -> Mapping[str, list[JudgedItem]]:
    """Remembered, since each chapter of a new edition looks at the items of all that changed."""
    items: dict[str, list[JudgedItem]] = {}
    for item in from_parquet(JudgedItem, table):
        items.setdefault(item.chapter_key, []).append(item)
    return items

"""An item's whole history, from the versions that hold it back to the bytes of the book."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from qacgen_assets.book import Book
from qacgen_assets.lineage.holdings import Contents, Holdings
from qacgen_assets.quizzes.reviewed import ReviewedQuiz
from qacgen_assets.quizzes.shelf import quizzes_of
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import split_partition
from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.items import Attempt, JudgedItem, ModelCall
from qacgen_resources.lake.rows.reviews import Review
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.tables import from_parquet
from qacgen_resources.lake.versions import Version
from qacgen_resources.llm.reply_store import FolderReplyStore, read_request

Document = dict[str, Any]


def item_history(lake: Lake, item_id: str, course: str | None = None) -> Document:
    """For an item that is current, retired or rejected, as the last version that had it knew it."""
    item_id = item_id.strip()
    books = [
        Book(lake, book)
        for book in lake.books()
        if course in (None, book.course) and item_id.startswith(f"{book.book}-")
    ]
    histories = [history for book in books if (history := history_in(book, item_id, Holdings(), book.reviews))]
    if not histories:
        raise InputError(f"{item_id}: no such item in {lake.root}. Take an `id` from a dataset or a quiz.")
    if len(histories) > 1:
        raise InputError(f"{item_id}: in several courses. Add --course {' or '.join(h['course'] for h in histories)}.")
    return histories[0]


def history_in(book: Book, item_id: str, holdings: Holdings, log: Iterable[Review]) -> Document | None:
    """`log` holds the item's reviews, and may hold others."""
    found: list[tuple[Version, Contents]] = []
    damaged: dict[Version, Damaged] = {}
    versions, quizzes = book.versions.all(), quizzes_of(book.lake, book.id)
    for version in (*versions, *quizzes):
        try:
            if item_id in (contents := holdings.contents(version)).chapter_of:
                found.append((version, contents))
        except Damaged as error:
            damaged[version] = error
    if not found:
        if damaged:
            raise damaged.popitem()[1]
        return None
    found = [entry for entry in found if item_id in entry[1].exported] or found
    in_quizzes = [each.name for each, _ in found if each in quizzes]
    # A quiz that reuses a dataset's item knows less of its past than the dataset does.
    found = [entry for entry in found if entry[0] not in quizzes] or found
    version = found[-1][0]
    tables = holdings.tables(version)
    decided, exported = tables.reviewed.get(item_id), tables.exported.get(item_id)
    judged = decided.item if decided else tables.judged[item_id]
    # A version that can't be read may well hold the item.
    later = [] if version in quizzes else [v.name for v in versions[versions.index(version) + 1 :] if v not in damaged]
    chapters = {judged.chapter_key, *(quote.chapter_key for quote in judged.evidence)}
    receipts = {
        (receipt.asset, receipt.run_id, receipt.partition): receipt
        for each, then in found
        for receipt in each.manifest.materializations
        if split_partition(receipt.partition)[1] in {None, then.chapter_of[item_id], *chapters}
    }
    negatives = tables.negatives.get(item_id)
    reviews = [review for review in log if review.item_id == item_id]
    if reviews and version in quizzes:
        # A quiz's files never take decisions in.
        exported = next((item for item in ReviewedQuiz(book.lake, version.folder).items() if item.id == item_id), None)
    return {
        "course": book.id.course,
        "status": "rejected" if exported is None else "retired" if later else "current",
        "reviews": [review.model_dump(exclude={"item_id", "item", "book_text"}) for review in reviews],
        "review_calls": [_call(book.lake, call) for call in (decided.calls if decided else ())],
        "versions": [each.name for each, _ in found] if exported else [],
        "quizzes": in_quizzes if exported else [],
        "retired_in": later[0] if exported and later else None,
        "item": exported.as_line() if exported else judged.model_dump(exclude={"attempts"}),
        "negatives": negatives
        and negatives.model_dump(include={"wrong_answers", "negative_passages", "pooled_positives", "hardness"})
        | {"calls": [_call(book.lake, call) for call in negatives.calls]},
        "attempts": [_attempt(book.lake, attempt, judged) for attempt in judged.attempts],
        "chunks": _chunks(book.lake, version, judged, exported),
        "source": version.manifest.source.model_dump(include={"file", "sha256"})
        | {"path": str(book.lake.root / version.manifest.source.stored_as)},
        "materializations": [_materialization(receipt) for receipt in sorted(receipts.values(), key=_pipeline_order)],
    }


def _attempt(lake: Lake, attempt: Attempt, item: JudgedItem) -> Document:
    """Its first call, the draft or the retry that opened it, stands for it; `calls` has them all."""
    first = attempt.calls[0] if attempt.calls else None
    return {
        **attempt.model_dump(exclude={"calls"}),
        "prompt": first and first.prompt,
        "prompt_version": first and first.prompt_version,
        "model": first.model if first else item.model,
        "reply": first and first.reply,
        "calls": [_call(lake, call) for call in attempt.calls],
    }


def _call(lake: Lake, call: ModelCall) -> Document:
    request = read_request(FolderReplyStore(lake.replies), call.request_hash)
    return {**call.model_dump(), "messages": request and request["messages"]}


def _chunks(lake: Lake, version: Version, judged: JudgedItem, exported: DatasetItem | None) -> list[Document]:
    """From that edition's chunk tables; if they are lost, from what the version itself says."""
    quotes: dict[str, list[str]] = {}
    for quote in judged.evidence:
        quotes.setdefault(quote.chunk_id, []).append(quote.quote)
    known: dict[str, Document] = {
        passage.chunk_id: passage.model_dump(include={"section", "page", "text"})
        for passage in (exported.context if exported else ())
    }
    for receipt in version.manifest.materializations:
        key = split_partition(receipt.partition)[1]
        if receipt.asset == Stage.CHUNKS and any(quote.chapter_key == key for quote in judged.evidence):
            with suppress(Damaged):
                for chunk in from_parquet(Chunk, lake.load(receipt.files[TABLE])):
                    pages = [start.page for start in chunk.pages]
                    place = {"page": next(iter(pages), None), "page_end": max(pages, default=None)}
                    known[chunk.id] = chunk.model_dump(include={"section", "kind", "text"}) | place
    blank = dict.fromkeys(("section", "kind", "page", "page_end", "text"))
    return [{"id": chunk_id, **blank, **known.get(chunk_id, {}), "quotes": cut} for chunk_id, cut in quotes.items()]


def _pipeline_order(receipt: Receipt) -> tuple[int, str]:
    return list(Stage).index(Stage(receipt.asset)), receipt.created_at


def _materialization(receipt: Receipt) -> Document:
    return receipt.model_dump(include={"asset", "partition", "run_id", "data_version", "created_at"})

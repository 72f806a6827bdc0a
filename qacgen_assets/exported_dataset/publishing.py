"""Publishes an assembled dataset as a new version, unless the latest one already holds it."""

import hashlib
import json
from collections.abc import Sequence
from datetime import UTC, datetime

from qacgen_assets.book import Book
from qacgen_assets.exported_dataset.assembly import Assembly, usage_of
from qacgen_assets.exported_dataset.card import dataset_card
from qacgen_assets.judged_triplets.rejections import rejections
from qacgen_assets.stages import Stage
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.books import OutlineChapter, Receipt
from qacgen_resources.lake.rows.dataset import ChapterTally, DatasetItem, Manifest
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import ItemNegatives
from qacgen_resources.lake.rows.reviews import ReviewedItem
from qacgen_resources.lake.tables import to_parquet
from qacgen_resources.lake.versions import CARD, DATASET, JUDGED, NEGATIVES, PARQUET, REVIEWS, Version


def to_jsonl(items: Sequence[DatasetItem]) -> bytes:
    """Escaped to ASCII, so that no reader's default encoding, or idea of a line break, can garble it."""
    return "".join(f"{json.dumps(item.as_line())}\n" for item in items).encode()


def publish_dataset(book: Book, assembly: Assembly, own_receipt: Receipt, jsonl: bytes) -> Version:
    latest = book.latest_version
    if latest and latest.is_sound() and latest.manifest.files[DATASET] == hashlib.sha256(jsonl).hexdigest():
        return latest
    outline = book.read_outline
    manifest = Manifest(
        course=book.id.course,
        book=book.id.book,
        title=outline.title,
        language=outline.language,
        version=book.versions.next_name(),
        created_at=datetime.now(UTC).isoformat(timespec="seconds"),
        source=assembly.source,
        items=len(assembly.items),
        requested=sum(book.counts.values()),
        chapters=tuple(_tally(book, chapter, assembly) for chapter in outline.chapters if chapter.key in book.counts),
        rejected=dict((rejections(assembly.judged) + assembly.left_out).most_common()),
        usage=usage_of(assembly.judged, [*assembly.negatives, *assembly.reviewed]),
        files={},
        materializations=(*_receipts(book), own_receipt),
    )
    files = {
        DATASET: jsonl,
        PARQUET: to_parquet(DatasetItem, assembly.items),
        CARD: dataset_card(manifest, assembly.items, book.settings).encode(),
        JUDGED: to_parquet(JudgedItem, assembly.judged),
        NEGATIVES: to_parquet(ItemNegatives, assembly.negatives),
    }
    if assembly.reviewed:
        files[REVIEWS] = to_parquet(ReviewedItem, assembly.reviewed)
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return book.versions.publish(manifest.model_copy(update={"files": hashes}), files)


def _receipts(book: Book) -> list[Receipt]:
    receipts = [
        *(book.receipt(stage) for stage in (Stage.RAW, Stage.PARSED)),
        *(book.receipt(stage, key) for stage in (Stage.CHUNKS, Stage.EMBEDDINGS) for key in book.chapter_keys),
        *(book.receipt(stage, key) for stage in (Stage.CANDIDATES, Stage.JUDGED) for key in book.counts),
        book.receipt(Stage.REVIEWS),
        book.receipt(Stage.NEGATIVES),
    ]
    return list(filter(None, receipts))


def _tally(book: Book, chapter: OutlineChapter, assembly: Assembly) -> ChapterTally:
    own_ids = {item.id for item in assembly.kept if item.chapter_key == chapter.key}
    items = [item for item in assembly.items if item.id in own_ids]
    section_of = {c.id: c.section for c in book.chunks(chapter.key) if is_searchable(c)}
    cited = {passage.chunk_id for item in items for passage in item.context}
    return ChapterTally(
        key=chapter.key,
        chapter=chapter.label,
        title=chapter.title,
        requested=book.counts[chapter.key],
        items=len(items),
        sections=len(set(section_of.values())),
        sections_covered=len({section for chunk_id, section in section_of.items() if chunk_id in cited}),
    )

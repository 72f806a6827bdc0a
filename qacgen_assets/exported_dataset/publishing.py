"""Publishes an assembled dataset as a new version, unless the latest one already holds it."""

import hashlib
import json
from collections.abc import Mapping, Sequence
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
    manifest = manifest_of(book, assembly, book.versions.next_name(), book.counts, [*_receipts(book), own_receipt])
    files = {**version_files(assembly), CARD: dataset_card(manifest, assembly.items, book.settings).encode()}
    return book.versions.publish(sealed(manifest, files), files)


def manifest_of(
    book: Book, assembly: Assembly, name: str, counts: Mapping[str, int], receipts: Sequence[Receipt]
) -> Manifest:
    """`counts` are the items wanted of each chapter."""
    outline = book.read_outline
    return Manifest(
        course=book.id.course,
        book=book.id.book,
        title=outline.title,
        language=outline.language,
        version=name,
        created_at=datetime.now(UTC).isoformat(timespec="seconds"),
        source=assembly.source,
        items=len(assembly.items),
        requested=sum(counts.values()),
        chapters=tuple(
            _tally(book, each, counts[each.key], assembly) for each in outline.chapters if each.key in counts
        ),
        rejected=dict((rejections(assembly.judged) + assembly.left_out).most_common()),
        usage=usage_of(assembly.judged, [*assembly.negatives, *assembly.reviewed]),
        files={},
        materializations=tuple(receipts),
    )


def version_files(assembly: Assembly) -> dict[str, bytes]:
    files = {
        DATASET: to_jsonl(assembly.items),
        PARQUET: to_parquet(DatasetItem, assembly.items),
        JUDGED: to_parquet(JudgedItem, assembly.judged),
        NEGATIVES: to_parquet(ItemNegatives, assembly.negatives),
    }
    return files | ({REVIEWS: to_parquet(ReviewedItem, assembly.reviewed)} if assembly.reviewed else {})


def sealed(manifest: Manifest, files: Mapping[str, bytes]) -> Manifest:
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return manifest.model_copy(update={"files": hashes})


def _receipts(book: Book) -> list[Receipt]:
    receipts = [
        *(book.receipt(stage) for stage in (Stage.RAW, Stage.PARSED)),
        *(book.receipt(stage, key) for stage in (Stage.CHUNKS, Stage.EMBEDDINGS) for key in book.chapter_keys),
        *(book.receipt(stage, key) for stage in (Stage.CANDIDATES, Stage.JUDGED) for key in book.counts),
        book.receipt(Stage.REVIEWS),
        book.receipt(Stage.NEGATIVES),
    ]
    return list(filter(None, receipts))


def _tally(book: Book, chapter: OutlineChapter, requested: int, assembly: Assembly) -> ChapterTally:
    own_ids = {item.id for item in assembly.kept if item.chapter_key == chapter.key}
    items = [item for item in assembly.items if item.id in own_ids]
    section_of = {c.id: c.section for c in book.chunks(chapter.key) if is_searchable(c)}
    cited = {passage.chunk_id for item in items for passage in item.context}
    return ChapterTally(
        key=chapter.key,
        chapter=chapter.label,
        title=chapter.title,
        requested=requested,
        items=len(items),
        sections=len(set(section_of.values())),
        sections_covered=len({section for chunk_id, section in section_of.items() if chunk_id in cited}),
    )

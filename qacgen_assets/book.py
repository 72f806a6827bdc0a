"""A book as the planner and the assets see it: its store, with the settings and counts that apply to it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from qacgen_assets.assessment.shares import quotas
from qacgen_assets.automation.counts import chapter_counts
from qacgen_assets.choices import settings_for
from qacgen_assets.stages import Stage, settings_version
from qacgen_resources.errors import QacgenError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.book_store import TABLE, BookStore
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import EVIDENCE_KINDS, Kind
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.review_log import ReviewLog
from qacgen_resources.lake.rows.books import ChapterBlock, Outline, StoredFile
from qacgen_resources.lake.rows.courses import CorpusSource
from qacgen_resources.lake.rows.items import Format, JudgedItem
from qacgen_resources.lake.rows.reviews import Review, ReviewedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.versions import Version, Versions
from qacgen_resources.settings import Settings


class Book(BookStore):
    def __init__(self, lake: Lake, book_id: BookId, published: CorpusSource | None = None) -> None:
        """With `published`, its text is that of a corpus version, whatever has been ingested since."""
        super().__init__(lake, book_id)
        self._published = published
        self.assume(published.receipts if published else ())
        self.versions = Versions(lake, book_id)
        self.review_log = ReviewLog(lake, book_id)
        self._chunks: dict[str, list[Chunk]] = {}
        self._settings_versions: dict[Stage, dict[str, str]] = {}

    @cached_property
    def settings(self) -> Settings:
        return settings_for(self.lake.settings, self.request)

    @property
    def kind(self) -> Kind:
        return (self._published or self.request).kind or self._kind_when_new or "book"

    @property
    def year(self) -> int | None:
        return (self._published or self.request).year

    @property
    def examiner(self) -> str | None:
        return (self._published or self.request).examiner

    @property
    def is_evidence(self) -> bool:
        """A paper or a syllabus is only read: it is not indexed, and gets no items."""
        return self.kind in EVIDENCE_KINDS

    @property
    def gets_items(self) -> bool:
        return self.is_evidence and not self.request.index_only

    @property
    def raw_fault(self) -> str | None:
        """Why its file can't be seen, if it may lie in an unreadable folder. Such a book is never retired."""
        faults = self.lake.raw_faults(self.id.course)
        return faults[0] if faults and not self.lake.raw_file(self.id) and self.receipt(Stage.RAW) else None

    @cached_property
    def _kind_when_new(self) -> Kind | None:
        """Until a launch has taken the source up, only its folder in `raw/` tells."""
        return self.lake.kind_by_folder(self.id) if self.request.usual_count is None else None

    def corpus_entry(self) -> CorpusSource | None:
        """The source as a corpus version would record it. None while a step of its ingest is missing."""
        keys = self.chapter_keys if self.is_evidence else []
        receipts = [self.receipt(Stage.RAW), self.receipt(Stage.PARSED)]
        receipts += [self.receipt(stage, key) for key in keys for stage in (Stage.CHUNKS, Stage.EMBEDDINGS)]
        if self.outline is None or not all(receipts):
            return None
        made = tuple(filter(None, receipts))
        return CorpusSource(kind=self.kind, year=self.year, examiner=self.examiner, receipts=made)

    def blocks(self) -> list[ChapterBlock]:
        return self.rows(Stage.PARSED, ChapterBlock)

    @cached_property
    def latest_version(self) -> Version | None:
        return self.versions.latest()

    @property
    def read_outline(self) -> Outline:
        """The outline, for a caller that can't do without it."""
        if self.outline is None:
            raise QacgenError(f"{self.id} has not been read yet. Run the job update_book, or `qacgen run`.")
        return self.outline

    @property
    def chapter_keys(self) -> list[str]:
        return [chapter.key for chapter in self.outline.chapters] if self.outline else []

    @cached_property
    def counts(self) -> dict[str, int]:
        """Items wanted of each chapter that gets any, in the book's order."""
        if self.outline is None or not self.gets_items:
            return {}
        counts = chapter_counts(self.request, self.outline, self.settings.orchestrator.questions_per_book)
        return {key: count for key, count in counts.items() if count}

    def count_before_dropped(self, chapter_key: str) -> int | None:
        """Of a chapter that had items and is no longer chosen. None if all chapters have one count."""
        receipt = self.receipt(Stage.JUDGED, chapter_key)
        is_dropped = chapter_key not in self.request.counts and not self.request.per_chapter
        return int(receipt.inputs["count"]) if receipt and is_dropped else None

    def quotas(self, chapter_key: str) -> Counter[Format]:
        """Items wanted of a chapter in each of the book's formats, which may be none."""
        return quotas(self.request, chapter_key, self.counts.get(chapter_key, 0))

    def settings_version(self, stage: Stage) -> dict[str, str]:
        if stage not in self._settings_versions:
            language = self.outline.language if self.outline else "en"
            self._settings_versions[stage] = settings_version(stage, self.settings, language)
        return self._settings_versions[stage]

    def data_version(self, stage: Stage, chapter_key: str | None = None) -> str:
        receipt = self.receipt(stage, chapter_key)
        return receipt.data_version if receipt else ""

    @property
    def body_version(self) -> str:
        """Only body chapters are searched, so a new date on the title page changes nothing."""
        body = [chapter.key for chapter in self.outline.chapters if chapter.kind == "body"] if self.outline else []
        return content_hash({key: self.data_version(Stage.CHUNKS, key) for key in body})

    def chunks(self, chapter_key: str) -> list[Chunk]:
        if chapter_key not in self._chunks:
            self._chunks[chapter_key] = self.rows(Stage.CHUNKS, Chunk, chapter_key)
        return self._chunks[chapter_key]

    def all_chunks(self) -> list[Chunk]:
        return [chunk for key in self.chapter_keys for chunk in self.chunks(key)]

    def chunk_tables(self) -> dict[str, StoredFile]:
        receipts = {key: self.receipt(Stage.CHUNKS, key) for key in self.chapter_keys}
        return {key: receipt.files[TABLE] for key, receipt in receipts.items() if receipt}

    @cached_property
    def reviews(self) -> list[Review]:
        """The log as it was when first asked for, so that a step records the decisions that it read."""
        return self.review_log.entries()

    @property
    def review_numbers(self) -> list[int]:
        return [review.number for review in self.reviews] if "reviews" in vars(self) else self.review_log.numbers()

    def reviewed(self) -> dict[str, ReviewedItem]:
        """The dataset's, by item id."""
        return {row.item.id: row for row in self.rows(Stage.REVIEWS, ReviewedItem) if not row.item.quiz}

    def judged(self) -> list[JudgedItem]:
        """Of the chapters that get items, accepted or not."""
        return [item for key in self.counts for item in self.rows(Stage.JUDGED, JudgedItem, key)]


def kept_items(judged: Iterable[JudgedItem], reviewed: Mapping[str, ReviewedItem]) -> list[JudgedItem]:
    """A person's decision overrules the critic's."""
    kept = {item.id: item for item in judged if item.status == "accepted"}
    for item_id, row in reviewed.items():
        if row.is_kept:
            kept[item_id] = row.item.model_copy(update={"status": "accepted", "reasons": ()})
        else:
            kept.pop(item_id, None)
    return list(kept.values())

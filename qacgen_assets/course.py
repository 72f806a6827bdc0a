"""A course as its readers and its assets see it: one published corpus version, and what was made from that."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage, settings_version
from qacgen_assets.toolkit_for_run import open_index, open_toolkit
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.corpus_file import CorpusFile, tables_of
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import EVIDENCE_KINDS, Kind
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.receipt_store import ReceiptStore
from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.rows.courses import CorpusSource
from qacgen_resources.lake.tables import RowT, from_parquet
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Retriever
    from qacgen_resources.toolkit import Toolkit


class Course(ReceiptStore):
    """A snapshot. Whatever is ingested later, its sources and its retriever stay as they were."""

    def __init__(self, lake: Lake, name: str) -> None:
        super().__init__(lake, lake.course_folder(name), name, "course")
        self.name = name
        self.corpus = CorpusFile(lake, name).read()
        """None in a home whose course has not been through a launch that records one."""

    @cached_property
    def entries(self) -> dict[str, CorpusSource]:
        """By book id. Without a recorded version, the sources that are whole now."""
        if self.corpus:
            return dict(sorted(self.corpus.sources.items()))
        entries = {}
        for book_id in (book_id for book_id in self.lake.books() if book_id.course == self.name):
            with suppress(InputError):  # a damaged request, which the book's own status and launch report
                if entry := Book(self.lake, book_id).corpus_entry():
                    entries[book_id.book] = entry
        return entries

    def sources(self, *kinds: Kind) -> list[Book]:
        """Of these kinds, or else of all."""
        return [book for book in self._sources.values() if not kinds or book.kind in kinds]

    def source(self, book: str) -> Book | None:
        return self._sources.get(book)

    @property
    def books(self) -> list[Book]:
        """The sources that are evidence."""
        return self.sources(*EVIDENCE_KINDS)

    @property
    def version(self) -> str:
        """A hash of the content."""
        return self._version_of(self.sources())

    @cached_property
    def settings(self) -> Settings:
        """A retriever opens the embedded embedders by itself, but must be given one that a book chose."""
        chosen = (book.settings for book in self.books if book.settings.agents.models.embedder.model != EMBEDDED)
        return next(chosen, self.lake.settings)

    @cached_property
    def language(self) -> str:
        """That of most of its books."""
        languages = Counter(book.outline.language for book in self.books or self.sources() if book.outline)
        return languages.most_common(1)[0][0] if languages else "en"

    def retriever(self, *, following: bool = False) -> "Retriever":
        """Searches this version or, if `following`, whichever is the latest when each search starts."""
        return self._retriever(self.settings, self.language, following)

    def toolkit(self, book: Book, settings: Settings, launch_id: str) -> "Toolkit":
        """Searches this version, in the book's language, which need not be that of most of the course."""
        language = book.read_outline.language
        toolkit = open_toolkit(settings, self.name, language, launch_id)
        toolkit.retriever = self._retriever(settings, language, following=False)
        return toolkit

    def inputs_of(self, stage: Stage) -> dict[str, str]:
        inputs = {"books": self._version_of(self.books)}
        if stage == Stage.TOPICS:
            return inputs | {"papers or syllabus": self._version_of(self.sources("paper", "syllabus"))}
        topics = self.made(Stage.TOPICS)
        return inputs | ({"topics": topics.data_version} if topics else {})

    def settings_version(self, stage: Stage) -> dict[str, str]:
        return settings_version(stage, self.lake.settings, self.language)

    def made(self, stage: Stage) -> Receipt | None:
        """The asset's receipt, unless it was made from another corpus version."""
        receipt = self.receipt(stage)
        return receipt if receipt and receipt.inputs == self.inputs_of(stage) else None

    def table(self, stage: Stage, row_type: type[RowT], name: str = TABLE) -> list[RowT]:
        """No rows unless it was made from this corpus version; raises Damaged if it can't be trusted."""
        receipt = self.made(stage)
        return from_parquet(row_type, self.lake.load(receipt.files[name])) if receipt else []

    @cached_property
    def _sources(self) -> dict[str, Book]:
        return {name: Book(self.lake, BookId(self.name, name), entry) for name, entry in self.entries.items()}

    def _retriever(self, settings: Settings, language: str, following: bool) -> "Retriever":
        from qacgen_resources.embedder import open_embedder
        from qacgen_resources.index.retriever import Retriever

        file = CorpusFile(self.lake, self.name)
        return Retriever(
            open_index(self.lake),
            self.name,
            settings.agents.retrieval,
            open_embedder(settings, language),
            lambda: tables_of(file.read() if following else self.corpus),
        )

    def _version_of(self, books: list[Book]) -> str:
        def content(entry: CorpusSource) -> list[object]:
            made = [(each.data_version, each.files.get(TABLE) and each.files[TABLE].sha256) for each in entry.receipts]
            return [entry.kind, entry.year, entry.examiner, made]

        return content_hash({book.id.book: content(self.entries[book.id.book]) for book in books})

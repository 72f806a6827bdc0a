"""What the lake records about a book: its outline, what was asked of it, and what has been made of it."""

from typing import Any

from pydantic import Field

from qacgen_resources.lake.kinds import Kind
from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import Format
from qacgen_resources.lake.rows.steering import Steering
from qacgen_resources.lake.rows.text import Block, ChapterKind, Section


class Source(Row):
    """An edition's file."""

    file: str
    """The name under which it was handed in."""
    sha256: str
    size: int
    stored_as: str
    """Its path in the lake."""


class ChapterBlock(Block):
    chapter_key: str


class OutlineChapter(Row):
    key: str
    """Stays the same across editions."""
    number: str | None
    title: str
    kind: ChapterKind
    page: int | None
    sections: tuple[Section, ...]
    text_version: str
    """A hash of the text alone."""
    layout_version: str
    """A hash of the text with its pages and numbers."""
    capacity: int
    """About how many items it can carry."""

    @property
    def label(self) -> str:
        """What a reader calls it."""
        return self.number or self.title


class Outline(Row):
    title: str
    language: str
    pages: int | None
    warnings: tuple[str, ...]
    chapters: tuple[OutlineChapter, ...]

    def chapter(self, key: str) -> OutlineChapter | None:
        return next((chapter for chapter in self.chapters if chapter.key == key), None)


class Reading(Row):
    """An edition as it was read."""

    outline: Outline
    blocks: tuple[ChapterBlock, ...]


class Choice(Row):
    """A setting given for one book, on the command line or in a run's config."""

    value: Any
    configured: Any
    """What the config files said at the time. Once they say something else, they win."""


class BookRequest(Row):
    """What was asked of a book, remembered from run to run."""

    counts: dict[str, int] = Field(default_factory=dict)
    """Items wanted, by chapter key."""
    usual_count: int | None = None
    """What a new chapter gets. Null until the book is first read."""
    per_chapter: bool = False
    """Whether the count was given for each chapter, not for the book."""
    subset: bool = False
    """Whether chapters were named, so that new ones get no items."""
    choices: dict[str, Choice] = Field(default_factory=dict)
    """By the setting's dotted name."""
    file_names: dict[str, str] = Field(default_factory=dict)
    """The names under which editions were handed in, by SHA-256."""
    formats: tuple[Format, ...] = ("open",)
    """The formats among which the items are shared out."""
    first_turns: dict[str, int] = Field(default_factory=dict)
    """By chapter key: which of the formats gets the first item that is left over."""
    kind: Kind | None = None
    """Null for a book, unless it was given."""
    year: int | None = None
    examiner: str | None = None
    index_only: bool = False
    """Whether the book is only to be searched, until chapters or a count are given."""
    steering: dict[str, Steering] = Field(default_factory=dict)
    """By chapter key, as it was when asked for, so that a paper added later changes no item."""
    weight_by: str | None = None
    like: str | None = None
    """What the steering was taken from: `exams`, or the name of a query log, or both."""


class StoredFile(Row):
    path: str
    """From the lake's root."""
    sha256: str


class Receipt(Row):
    """The last materialization of one asset's partition. Writing it is what makes that materialization count."""

    asset: str
    partition: str
    run_id: str
    created_at: str
    data_version: str
    inputs: dict[str, str]
    """Hashes of the data that it was made from. The planner compares them with today's."""
    settings: dict[str, str]
    """The same for the settings, prompts and code. Rows are carried forward only while these stand."""
    files: dict[str, StoredFile] = Field(default_factory=dict)
    counts: dict[str, int] = Field(default_factory=dict)
    searched: tuple[StoredFile, ...] = ()
    """The book's chunk tables at the time, if any of its items rests on more than its own chapter."""

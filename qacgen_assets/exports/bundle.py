"""What a format is given to write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.versions import Version

SPLITS = ("train", "dev", "test")
UNSPLIT = "test"

Files = dict[str, bytes]
"""Contents by relative path."""


@dataclass(frozen=True)
class Entry:
    """An item on its way out."""

    item: DatasetItem
    version: Version
    split: str = UNSPLIT

    def with_fields(self, **fields: object) -> Self:
        return replace(self, item=self.item.model_copy(update=fields))


@dataclass(frozen=True)
class Document:
    """A passage of the corpus that a retriever searches."""

    id: str
    text: str
    title: str = ""


@dataclass(frozen=True)
class Bundle:
    versions: Sequence[Version]
    entries: Sequence[Entry]
    corpus: Callable[[], Sequence[Document]]
    """Read only for the formats that hold one."""
    seed: int = 0

    @property
    def title(self) -> str:
        """The book's, or the course's name."""
        first = self.versions[0].manifest
        return first.title if len(self.versions) == 1 else first.course

    @property
    def items(self) -> list[DatasetItem]:
        return [entry.item for entry in self.entries]

    def by_split(self) -> dict[str, Self]:
        """Without those that are empty, which loaders refuse."""
        parts = {name: [entry for entry in self.entries if entry.split == name] for name in SPLITS}
        return {name: replace(self, entries=entries) for name, entries in parts.items() if entries}


def labels_of(item: DatasetItem) -> dict[str, object]:
    """For formats with a place for metadata."""
    names = ("book", "chapter", "format", "question_type", "difficulty", "cognitive_level", "answerable")
    return {name: getattr(item, name) for name in names}

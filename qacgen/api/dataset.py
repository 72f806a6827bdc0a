"""Opens and traces datasets."""

import json
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from qacgen_assets.book import Book
from qacgen_assets.exported_dataset.edition import version_passages
from qacgen_assets.exported_dataset.lookup import book_version
from qacgen_assets.lineage.history import item_history
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.versions import CARD, DATASET, Version
from qacgen_resources.settings import Settings, load_settings

if TYPE_CHECKING:
    import pandas as pd

PathLike = str | os.PathLike[str]


class Dataset(Sequence[DatasetItem]):
    """One published version of a book's dataset, as a sequence of its items. `load` and `run` make one."""

    def __init__(self, book: Book, version: Version) -> None:
        self._book = book
        self._version = version
        self.book: str = book.id.book
        self.course: str = book.id.course
        self.version: str = version.name
        self.path: str = str(version.folder / DATASET)
        """Of its `dataset.jsonl`; a URL if the lake is on S3."""

    @cached_property
    def items(self) -> tuple[DatasetItem, ...]:
        return tuple(self._version.items())

    @property
    def card(self) -> str:
        """The dataset card, in Markdown."""
        return self._version.load(CARD).decode()

    def passages(self) -> list[Chunk]:
        """The body text of the edition that the items were made from, in order: a corpus to index."""
        return version_passages(self._version)

    def to_pandas(self) -> "pd.DataFrame":
        """An item a row, with a column such as `hardness.bm25_rank` for each nested figure."""
        import pandas as pd

        return pd.json_normalize([item.model_dump(mode="json") for item in self.items])

    @overload
    def __getitem__(self, index: int) -> DatasetItem: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[DatasetItem, ...]: ...

    def __getitem__(self, index: int | slice) -> DatasetItem | tuple[DatasetItem, ...]:
        return self.items[index]

    def __iter__(self) -> Iterator[DatasetItem]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return f"<Dataset {self._book.id} {self.version}: {self._version.manifest.items} items>"


def load(
    book: str,
    version: str | int | None = None,
    *,
    course: str | None = None,
    home: PathLike | None = None,
    config: PathLike | None = None,
) -> Dataset:
    """A version such as "v2", or else the latest. It writes nothing and loads no model."""
    lake = Lake(settings_at(home, config))
    found = Book(lake, lake.find_book(book, course))
    return Dataset(found, book_version(lake, found.id, None if version is None else str(version)))


def lineage(
    item: DatasetItem | str, *, course: str | None = None, home: PathLike | None = None, config: PathLike | None = None
) -> dict[str, Any]:
    """The whole history of an item or an id, with the keys of `qacgen lineage --json`."""
    history = item_history(Lake(settings_at(home, config)), item if isinstance(item, str) else item.id, course)
    return json.loads(json.dumps(history))


def settings_at(home: PathLike | None, config: PathLike | None) -> Settings:
    return load_settings(Path(home) if home else None, Path(config).expanduser() if config else None)

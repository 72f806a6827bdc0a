"""Looks items up in published versions. Those never change, so what has been read of one is kept."""

from functools import lru_cache
from typing import NamedTuple

from qacgen_resources.lake.keyed_table import KeyedTable
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import ItemNegatives
from qacgen_resources.lake.rows.reviews import ReviewedItem
from qacgen_resources.lake.tables import RowT
from qacgen_resources.lake.versions import JUDGED, NEGATIVES, PARQUET, REVIEWS, Version


class Tables(NamedTuple):
    """Each by item id."""

    exported: KeyedTable[DatasetItem]
    judged: KeyedTable[JudgedItem]
    negatives: KeyedTable[ItemNegatives]
    reviewed: KeyedTable[ReviewedItem]


class Contents(NamedTuple):
    chapter_of: dict[str, str]
    """Of each item, exported or not."""
    exported: frozenset[str]


class Holdings:
    """It keeps the contents of many versions, and the tables of few."""

    def __init__(self) -> None:
        self.tables = lru_cache(maxsize=2)(_tables)
        self.contents = lru_cache(maxsize=128)(self._contents)

    def _contents(self, version: Version) -> Contents:
        tables = self.tables(version)
        chapters = [*tables.judged.select("id", "chapter_key"), *tables.reviewed.select("item.id", "item.chapter_key")]
        return Contents(dict(chapters), frozenset(tables.exported))


def version_table(version: Version, row_type: type[RowT], name: str, key: str) -> KeyedTable[RowT]:
    return KeyedTable(row_type, [version.load(name)] if name in version.manifest.files else [], key)


def _tables(version: Version) -> Tables:
    return Tables(
        version_table(version, DatasetItem, PARQUET, "id"),
        version_table(version, JudgedItem, JUDGED, "id"),
        version_table(version, ItemNegatives, NEGATIVES, "item_id"),
        version_table(version, ReviewedItem, REVIEWS, "item.id"),
    )

"""Finds an item's chapter. The item has only the printed label, which may start again in each part of a book."""

from functools import lru_cache

from qacgen_assets.exports.bundle import Entry
from qacgen_assets.lineage.holdings import Holdings
from qacgen_resources.lake.versions import Version


def chapter_key(entry: Entry) -> str | None:
    keys = [tally.key for tally in entry.version.manifest.chapters if tally.chapter == entry.item.chapter]
    return keys[0] if len(keys) == 1 else _keys_by_item(entry.version).get(entry.item.id)


@lru_cache(maxsize=8)
def _keys_by_item(version: Version) -> dict[str, str]:
    return Holdings().contents(version).chapter_of

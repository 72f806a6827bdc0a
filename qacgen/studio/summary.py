"""A version's coverage by section, and its mix of labels."""

from collections import Counter
from typing import Any

from qacgen_assets.exported_dataset.edition import version_outline, version_passages
from qacgen_assets.lineage.holdings import version_table
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.versions import PARQUET, Version

_MIXES = {"format": "Formats", "question_type": "Types", "cognitive_level": "Levels", "difficulty": "Difficulty"}


def summary_of(version: Version) -> dict[str, Any]:
    items, outline = version_table(version, DatasetItem, PARQUET, "id"), version_outline(version)
    # An item that joins passages counts in each one's own chapter.
    place_of = {passage.id: (passage.chapter_key, passage.section) for passage in version_passages(version)}
    cited = Counter(place for (ids,) in items.select("context.chunk_id") for place in set(map(place_of.get, ids)))
    with_evidence = set(place_of.values())
    coverage = []
    for tally in version.manifest.chapters:
        chapter = outline.chapter(tally.key)
        sections = [
            {"number": each.number, "title": each.title, "count": cited[tally.key, each.number or each.title]}
            for each in (chapter.sections if chapter else ())
            if (tally.key, each.number or each.title) in with_evidence
        ]
        coverage.append({"tally": tally, "sections": sections})
    return {
        "coverage": coverage,
        "most_in_a_section": max(cited.values(), default=1),
        "mixes": {title: Counter(label for (label,) in items.select(field)) for field, title in _MIXES.items()},
    }

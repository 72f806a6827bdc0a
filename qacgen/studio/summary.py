"""A version's coverage by section, and its mix of labels."""

from collections import Counter
from typing import Any

from qacgen_assets.exports.corpus import version_outline, version_passages
from qacgen_resources.lake.versions import Version

_MIXES = {"format": "Formats", "question_type": "Types", "cognitive_level": "Levels", "difficulty": "Difficulty"}


def summary_of(version: Version) -> dict[str, Any]:
    items, outline = version.items(), version_outline(version)
    cited = Counter((item.chapter, section) for item in items for section in {each.section for each in item.context})
    with_evidence = {(passage.chapter_key, passage.section) for passage in version_passages(version)}
    coverage = []
    for tally in version.manifest.chapters:
        chapter = outline.chapter(tally.key)
        sections = [
            {"number": each.number, "title": each.title, "count": cited[tally.chapter, each.number or each.title]}
            for each in (chapter.sections if chapter else ())
            if (tally.key, each.number or each.title) in with_evidence
        ]
        coverage.append({"tally": tally, "sections": sections})
    return {
        "coverage": coverage,
        "most_in_a_section": max(cited.values(), default=1),
        "mixes": {title: Counter(getattr(item, field) for item in items) for field, title in _MIXES.items()},
    }

"""Chooses the items of an export."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from qacgen_assets.automation.chapter_selection import select_chapters
from qacgen_assets.exported_dataset.edition import version_outline
from qacgen_assets.exports.bundle import Entry
from qacgen_assets.exports.chapters import chapter_key
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.versions import Version

# A field of Selection: its option, and the field of an item that it looks at.
_LABELS = {
    "types": ("--types", "question_type"),
    "difficulties": ("--difficulties", "difficulty"),
    "levels": ("--levels", "cognitive_level"),
    "formats": ("--item-formats", "format"),
}


@dataclass(frozen=True)
class Selection:
    """An item must pass every filter. An empty one lets all through."""

    chapters: str | None = None
    types: tuple[str, ...] = ()
    difficulties: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()
    answerable_only: bool = False
    reviewed_only: bool = False
    limit: int | None = None
    """Applied last, to the items that the format can hold."""

    def __post_init__(self) -> None:
        for name, (option, field) in _LABELS.items():
            known = get_args(DatasetItem.model_fields[field].annotation)
            if unknown := [label for label in getattr(self, name) if label not in known]:
                raise InputError(f"{option} {unknown[0]}: not known. Choose from {', '.join(known)}.")
        if self.limit is not None and self.limit < 1:
            raise InputError(f"--limit {self.limit}: ask for at least one item.")

    def apply(self, versions: Sequence[Version], entries: Sequence[Entry]) -> list[Entry]:
        """At least one, or else an InputError."""
        chapters = self._chapter_keys(versions)
        if found := [e for e in entries if (chapters is None or chapter_key(e) in chapters) and self._admits(e.item)]:
            return found
        if self.reviewed_only and not any(entry.item.review for entry in entries):
            raise InputError(
                "No item of this version is reviewed. Accept some in the studio, and publish a new version."
            )
        raise InputError(f"None of the {len(entries)} items passes the filters. Loosen them.")

    def _admits(self, item: DatasetItem) -> bool:
        wanted = ((getattr(self, name), getattr(item, field)) for name, (_, field) in _LABELS.items())
        if (self.answerable_only and not item.answerable) or (self.reviewed_only and item.review is None):
            return False
        return all(label in labels for labels, label in wanted if labels)

    def _chapter_keys(self, versions: Sequence[Version]) -> set[str] | None:
        if self.chapters is None:
            return None
        if len(versions) > 1:
            raise InputError("--chapters needs one book. Name the BOOK; a quiz on several books takes no --chapters.")
        return {chapter.key for chapter in select_chapters(self.chapters, version_outline(versions[0]))}


def drawn(entries: Sequence[Entry], limit: int | None, seed: int) -> list[Entry]:
    """At most `limit`, at random, in their old order."""
    if limit is None:
        return list(entries)
    ids = sorted({entry.item.id for entry in entries}, key=lambda item_id: content_hash("draw", seed, item_id))
    chosen = set(ids[:limit])
    return [entry for entry in entries if entry.item.id in chosen]

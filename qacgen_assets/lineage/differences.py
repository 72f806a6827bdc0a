"""What became of each item between two versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from qacgen_resources.lake.rows.dataset import DatasetItem


@dataclass(frozen=True)
class Change:
    id: str
    question: str
    chapter: str
    before: dict[str, object] = field(default_factory=dict)
    after: dict[str, object] = field(default_factory=dict)
    """Both hold only the fields that differ."""


def differences(old: Sequence[DatasetItem], new: Sequence[DatasetItem]) -> dict[str, list[Change]]:
    """Each item is in one group. Its surrounding passage, its negative passages and its scores don't count."""
    groups: dict[str, list[Change]] = {name: [] for name in ("kept", "moved", "changed", "added", "retired")}
    earlier = {item.id: item for item in old}
    for item in new:
        if (before := earlier.pop(item.id, None)) is None:
            groups["added"].append(Change(item.id, item.question, item.chapter))
            continue
        then, now = _content(before) | _place(before), _content(item) | _place(item)
        names = [name for name in now if now[name] != then[name]]
        group = "changed" if _content(before) != _content(item) else "moved" if names else "kept"
        differing = [{name: values[name] for name in names} for values in (then, now)]
        groups[group].append(Change(item.id, item.question, item.chapter, *differing))
    groups["retired"] = [Change(item.id, item.question, item.chapter) for item in earlier.values()]
    return groups


def _content(item: DatasetItem) -> dict[str, object]:
    return {
        **item.model_dump(include={"question", "answer", "question_type", "difficulty", "cognitive_level"}),
        **item.model_dump(mode="json", include={"options", "answer_index", "stimulus"}),
        "marks": [part.marks for part in item.parts],
        "quotes": " ".join(word for citation in item.citations for word in citation.quote.split()),
        "hard_negatives": [wrong.text for wrong in item.hard_negatives],
    }


def _place(item: DatasetItem) -> dict[str, object]:
    return {
        "chapter": item.chapter,
        "sections": list(dict.fromkeys(passage.section for passage in item.context)),
        "pages": sorted({page for citation in item.citations for page in (citation.page, citation.page_end) if page}),
        "page_labels": list(dict.fromkeys(citation.page_label for citation in item.citations)),
    }

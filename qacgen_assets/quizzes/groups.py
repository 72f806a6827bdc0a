"""A group of a quiz request: so many items with the same labels and topic."""

from dataclasses import dataclass, field

from qacgen_assets.quizzes.tokens import LABELS, NOT

_USUAL_COUNT, _USUAL_STRUCTURED = 5, 2


@dataclass
class Group:
    count: int | None = None
    labels: dict[str, list[str]] = field(default_factory=dict)
    noun: str | None = None
    topic: str | None = None
    is_added: bool = False
    """It follows an "and", so it is no share of the group before it."""
    is_share: bool = False
    """It is said to be a part of a count before it, as "2 of them" is."""
    is_each: bool = False
    opens_list: bool = False
    """Its topic comes first, as in "fog: 5 MCQs; hail: 3", so nothing said of the topic before holds for it."""

    @property
    def size(self) -> int:
        if self.count is not None:
            return self.count
        if self.noun == "one":
            return 1
        return _USUAL_STRUCTURED if self.formats == ["structured"] else _USUAL_COUNT

    @property
    def is_named(self) -> bool:
        return self.noun in ("one", "many") or "format" in self.labels

    @property
    def formats(self) -> list[str]:
        """Those that are asked for, or else the first that is not ruled out."""
        named = self.labels.get("format", [])
        left = [name for name in ("open", "mcq", "structured") if NOT + name not in named]
        return [name for name in named if name in left] or left[:1]

    def values(self, label: str) -> list[str]:
        """Those that are asked for; or else, if a difficulty is ruled out, the other ones."""
        named = self.labels.get(label, [])
        wanted = self.formats if label == "format" else [name for name in named if not name.startswith(NOT)]
        if label == "difficulty" and named and not wanted:
            return [name for name in ("beginner", "intermediate", "advanced") if NOT + name not in named]
        return list(dict.fromkeys(wanted))

    def inherit(self, other: "Group", *names: str) -> None:
        self.labels = {name: other.labels[name] for name in names or LABELS if name in other.labels} | self.labels

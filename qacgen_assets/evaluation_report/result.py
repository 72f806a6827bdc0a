"""An evaluation's result, and its JSON document."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, get_args

from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.gates import Gate
from qacgen_assets.evaluation_report.intervals import Difference, Estimate, estimates
from qacgen_assets.evaluation_report.saved_baseline import SavedBaseline, rounded
from qacgen_assets.evaluation_report.scoring import ItemScores, Scored
from qacgen_assets.evaluation_report.tuning import Tuning
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.rows.items import Difficulty
from qacgen_resources.lake.versions import Version
from qacgen_resources.llm.usage import Usage

SAVED = "saved baseline"
Breakdown = dict[str, dict[str, dict[str, Estimate]]]
"""By dimension, group and metric."""

_DIMENSIONS: dict[str, Callable[[DatasetItem], str]] = {
    "type": lambda item: item.question_type,
    "difficulty": lambda item: item.difficulty,
    "chapter": lambda item: item.chapter,
}


@dataclass(frozen=True)
class Comparison:
    """Another system, and by how much the evaluated one differs from it."""

    name: str
    scores: ItemScores
    differences: dict[str, Difference]


@dataclass(frozen=True)
class Result:
    book: Book
    version: Version
    items: Sequence[DatasetItem]
    scored: Scored
    comparisons: Sequence[Comparison] = ()
    gates: Sequence[Gate] = ()
    notes: Sequence[str] = ()
    tuning: Tuning | None = None
    judge: str | None = None
    usage: Usage = field(default_factory=Usage)

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        return estimates(self.scored.scores)

    @cached_property
    def breakdown(self) -> Breakdown:
        return breakdown(self.items, self.scored.scores)

    def as_baseline(self) -> SavedBaseline:
        return SavedBaseline.model_construct(
            book=self.book.id.book,
            version=self.version.name,
            system=self.scored.run.system,
            built_in=self.scored.run.is_built_in,
            tokens_per_rank=self.book.settings.orchestrator.evaluation.tokens_per_rank,
            scores=rounded(self.scored.scores),
        )

    def as_json(self) -> dict[str, Any]:
        baseline = self.as_baseline()
        return {
            "course": self.book.id.course,
            **baseline.model_dump(exclude={"scores"}),
            "passed": self.passed,
            "metrics": self.scored.metrics,
            "intervals": {metric: [each.low, each.high] for metric, each in self.estimates.items()},
            "items": len(self.items),
            "missing": self.scored.missing,
            "failed": self.scored.failed,
            "unknown_ids": list(self.scored.run.unknown_ids),
            "notes": list(self.notes),
            "gates": [asdict(gate) for gate in self.gates],
            "comparisons": {each.name: _plain(each.differences) for each in self.comparisons},
            "tuning": self.tuning and asdict(self.tuning),
            "judge": self.judge,
            "usage": asdict(self.usage),
            "breakdown": _plain(self.breakdown),
            "scores": baseline.scores,
        }


def breakdown(items: Sequence[DatasetItem], scores: ItemScores) -> Breakdown:
    """Types go by name, difficulties from the easiest, and chapters in the book's order."""
    order = {"type": sorted({item.question_type for item in items}), "difficulty": get_args(Difficulty)}
    found = {}
    for dimension, group_of in _DIMENSIONS.items():
        groups: dict[str, dict] = {group: {} for group in order.get(dimension, ())}
        for item in (item for item in items if item.id in scores):
            groups.setdefault(group_of(item), {})[item.id] = scores[item.id]
        found[dimension] = {group: estimates(own) for group, own in groups.items() if own}
    return found


def _plain(value: Any) -> Any:
    return {key: _plain(each) for key, each in value.items()} if isinstance(value, dict) else asdict(value)

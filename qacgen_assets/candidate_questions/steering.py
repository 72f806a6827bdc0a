"""The one way to steer a chapter's plan: `toolkit.steered(Steering(...))`, and then write and judge as usual."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, QuestionType
from qacgen_resources.lake.rows.steering import Steering

Key = TypeVar("Key", bound=str)

SECTION_WEIGHTS = "section weights"
QUERY_STYLE = "query style"
UNSTEERED = Steering()


def steering_inputs(steering: Steering | None) -> dict[str, str]:
    """What the planner compares of a chapter's remembered steering. Nothing for a chapter that has none."""
    inputs = {}
    if steering and steering.section_weights:
        inputs[SECTION_WEIGHTS] = content_hash(steering.section_weights)
    if steering and steering.style:
        # Which queries serve as a chapter's examples can change with an edit to another chapter.
        inputs[QUERY_STYLE] = content_hash(steering.style.model_dump(exclude={"examples"}))
    return inputs


def admits(steering: Steering, types: set[QuestionType], level: CognitiveLevel, difficulty: Difficulty) -> bool:
    """`types` has two for a comparison that needs two passages, which is a multi-hop question as well."""
    return (
        (not steering.types or bool(types & steering.types))
        and (not steering.levels or level in steering.levels)
        and (not steering.difficulties or difficulty in steering.difficulties)
    )


def claim(weight: float, seats: float) -> float:
    """To the next seat, by Sainte-Laguë's rule."""
    return weight / (2 * seats + 1)


def seats_by_weight(weights: Mapping[Key, float], count: int) -> Counter[Key]:
    seats: Counter[Key] = Counter()
    for _ in range(count if weights else 0):
        seats[max(sorted(weights), key=lambda key: claim(weights[key], seats[key]))] += 1
    return seats


def seats_by_lot(shares: Mapping[Key, float], count: int, lot: str) -> Counter[Key]:
    """Each share is rounded up or down by the lot, so that chapters of a few items each still add up to the mix."""
    total, reached = sum(shares.values()), int(content_hash(lot, length=4), 16) / 16**4
    seats: Counter[Key] = Counter()
    for key in sorted(shares) if total else ():
        before, reached = reached, reached + count * shares[key] / total
        seats[key] = int(reached) - int(before)
    return seats

"""The critic's first layer under the `thorough` profile: three metrics of the ragas library."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from qacgen_resources.lake.rows.items import ModelCall, RagasScores
from qacgen_resources.llm.concurrently import concurrently

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

# ragas has import cycles, which threads that enter it together can trip over.
_importing = threading.Lock()


@dataclass(frozen=True)
class RagasResult:
    scores: RagasScores
    calls: tuple[ModelCall, ...]
    unreadable: str | None
    """Which judgement could not be read, and why. The reply is the last of `calls`."""


def ragas_scores(
    question: str, answer: str, contexts: Sequence[str], toolkit: "Toolkit", attempt: int, min_faithfulness: float
) -> RagasResult:
    """`contexts` go best first, and each costs one call. The scores after a failed faithfulness stay null."""
    if not (question.strip() and answer.strip() and contexts and all(contexts)):
        return RagasResult(RagasScores(), (), "faithfulness: there is no question, answer or context to judge")
    with _importing:
        from qacgen_assets.judged_triplets.ragas_metrics import RagasJudge, Unreadable

    scores: dict[str, float] = {}
    faults: dict[RagasJudge, str] = {}

    def score(job: tuple[RagasJudge, str, tuple[Any, ...]]) -> None:
        judge, metric, given = job
        try:
            scores[metric] = getattr(judge, metric)(question, answer, *given)
        except Unreadable as error:
            faults[judge] = str(error)

    first, second = RagasJudge(toolkit, attempt), RagasJudge(toolkit, attempt)
    score((first, "faithfulness", (contexts,)))
    if not faults and scores["faithfulness"] >= min_faithfulness:
        rest = [(first, "answer_relevancy", ()), (second, "context_precision", (contexts,))]
        concurrently(score, rest, toolkit.gateway.concurrency("critic"))
    judges = sorted((first, second), key=lambda judge: judge in faults)
    return RagasResult(RagasScores(**scores), (*judges[0].calls, *judges[1].calls), faults.get(judges[1]))

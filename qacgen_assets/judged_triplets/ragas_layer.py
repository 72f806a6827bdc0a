"""The critic's first layer under the `thorough` profile: three metrics of the ragas library."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from qacgen_resources.lake.rows.items import ModelCall, RagasScores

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

    judge = RagasJudge(toolkit, attempt)
    scores: dict[str, float] = {}
    unreadable = None
    try:
        scores["faithfulness"] = judge.faithfulness(question, answer, contexts)
        if scores["faithfulness"] >= min_faithfulness:
            scores["answer_relevancy"] = judge.answer_relevancy(question, answer)
            scores["context_precision"] = judge.context_precision(question, answer, contexts)
    except Unreadable as error:
        unreadable = str(error)
    return RagasResult(RagasScores(**scores), tuple(judge.calls), unreadable)

"""The critic's first layer under the `thorough` profile: three metrics of the ragas library."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from qacgen_resources.embedder import EMBEDDED_EMBEDDERS
from qacgen_resources.lake.rows.items import ModelCall, RagasScores
from qacgen_resources.llm.concurrently import concurrently

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

# ragas has import cycles, which threads that enter it together can trip over.
_importing = threading.Lock()
# ragas' relevancy is the cosine of two questions, and the embedded embedders put about half of right answers under 0.8.
# docs/quality.md has the figures behind the middle point.
FAIR_COSINE = 0.55
_COSINES, _RELEVANCIES = (0.0, FAIR_COSINE, 1.0), (0.0, 0.8, 1.0)


@dataclass(frozen=True)
class RagasResult:
    scores: RagasScores
    calls: tuple[ModelCall, ...]
    unreadable: str | None
    """Which judgement could not be read, and why. The reply is the last of `calls`."""


def ragas_scores(
    question: str,
    answer: str,
    contexts: Sequence[str],
    toolkit: "Toolkit",
    attempt: int,
    min_faithfulness: float,
    *,
    case: str = "",
) -> RagasResult:
    """`contexts` go best first, and each costs one call. The scores after a failed faithfulness stay null.

    An answer may draw on `case`, which its question supposes, and stay faithful.
    """
    if not (question.strip() and answer.strip() and contexts and all(contexts)):
        return RagasResult(RagasScores(), (), "faithfulness: there is no question, answer or context to judge")
    with _importing:
        from qacgen_assets.judged_triplets.ragas_metrics import RagasJudge, Unreadable

    faults: dict[RagasJudge, str] = {}

    def score(job: tuple[RagasJudge, str, tuple[Any, ...]]) -> float | None:
        judge, metric, given = job
        try:
            return float(getattr(judge, metric)(question, answer, *given))
        except Unreadable as error:
            faults[judge] = str(error)
            return None

    first = RagasJudge(toolkit, attempt)
    jobs: list[tuple[RagasJudge, str, tuple[Any, ...]]] = [(first, "answer_relevancy", ())]
    faithfulness, relevancy, precision = score((first, "faithfulness", (with_case(contexts, case),))), None, None
    if faithfulness is not None and faithfulness >= min_faithfulness:
        # ragas would ask about one context after another.
        jobs += [(RagasJudge(toolkit, attempt), "context_precision", ([context],)) for context in contexts]
        relevancy, *verdicts = concurrently(score, jobs, toolkit.gateway.concurrency("critic"))
        read = [verdict for verdict in verdicts if verdict is not None]
        precision = _average_precision(read) if len(read) == len(contexts) else None
    judges = sorted((judge for judge, _, _ in jobs), key=lambda judge: judge in faults)
    scores = RagasScores(faithfulness=faithfulness, answer_relevancy=relevancy, context_precision=precision)
    return RagasResult(scores, tuple(call for judge in judges for call in judge.calls), faults.get(judges[-1]))


def with_case(contexts: Sequence[str], case: str) -> list[str]:
    """ragas checks claims without the question, whose own data no book holds."""
    supposed = f"The case to which this is applied (what is claimed in it may be false): {case}"
    return [*contexts, supposed] if case else list(contexts)


def relevancy_of(cosine: float, embedder: str) -> float:
    """On the scale that the gates are set for."""
    return round(float(np.interp(cosine, _COSINES, _RELEVANCIES)), 6) if embedder in EMBEDDED_EMBEDDERS else cosine


def _average_precision(verdicts: Sequence[float]) -> float:
    """What ragas makes of its verdicts on several contexts."""
    useful = [rank for rank, verdict in enumerate(verdicts, 1) if round(verdict)]
    return round(sum(found / rank for found, rank in enumerate(useful, 1)) / max(len(useful), 1), 6)

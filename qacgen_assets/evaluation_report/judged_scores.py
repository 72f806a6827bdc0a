"""A system's correctness and its four ragas measures, by the critic's model through the gateway."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from qacgen_assets.evaluation_report.answer_scores import abstains, said
from qacgen_assets.evaluation_report.predictions import OnProgress, Prediction
from qacgen_assets.evaluation_report.retrieval_scores import DEPTH
from qacgen_assets.evaluation_report.scoring import JUDGED_METRICS, Scored, gives_answers, gives_contexts, usable
from qacgen_assets.judged_triplets.ragas_layer import FAIR_COSINE, with_case
from qacgen_assets.judged_triplets.wording import case_of
from qacgen_resources.embedder import EMBEDDED_EMBEDDERS, knows_language
from qacgen_resources.encodable import encodable
from qacgen_resources.lake.rows.dataset import DatasetItem, asked
from qacgen_resources.llm.concurrently import concurrently

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

_CHARACTERS_PER_TOKEN = 5
_GRADES = {"right": 1.0, "partly": 0.5, "wrong": 0.0}


class Grade(BaseModel):
    reason: str
    grade: Literal["right", "partly", "wrong"]


def with_judged_scores(
    scored: Scored, items: Sequence[DatasetItem], toolkit: "Toolkit", on_progress: OnProgress
) -> Scored:
    """Answerable items only. What a system left out scores 0, and a verdict that can't be read is null."""
    from qacgen_assets.judged_triplets.ragas_metrics import RagasJudge, Unreadable

    run, answerable = scored.run, [item for item in items if item.answerable]
    answers, retrieves = gives_answers(run), gives_contexts(run)
    applies = dict(zip(JUDGED_METRICS, (answers, answers and retrieves, answers, retrieves, retrieves), strict=True))
    size = toolkit.settings.orchestrator.evaluation.tokens_per_rank * _CHARACTERS_PER_TOKEN
    unreadable: list[str] = []
    done = count(1)

    def verdict(measure: Callable[[], float]) -> float | None:
        try:
            return measure()
        except Unreadable as error:
            unreadable.append(str(error))
            return None

    def correctness(item: DatasetItem, answer: str) -> float:
        inputs = {"question": asked(item), "options": item.options, "reference": item.answer, "answer": answer}
        reply = toolkit.gateway.chat(
            toolkit.prompts.request(
                "evaluation/correctness", "critic", inputs, max_tokens=200, temperature=0.0, schema=Grade
            )
        )
        if not isinstance(reply.parsed, Grade):
            raise Unreadable(f"correctness: the judge's reply failed ({reply.failure})")
        return _GRADES[reply.parsed.grade]

    def judge_item(item: DatasetItem) -> dict[str, float | None]:
        prediction, question, judge = usable(run, item) or Prediction(), asked(item), RagasJudge(toolkit, 0)
        answer = "" if abstains(item, prediction) else encodable(said(item, prediction)[:size])
        contexts = [encodable(text[:size]) for text in (prediction.contexts or ())[:DEPTH] if text.strip()]
        scores: dict[str, float | None] = {metric: 0.0 for metric in JUDGED_METRICS if applies[metric]}
        if answer and contexts:
            scores["faithfulness"] = verdict(
                lambda: judge.faithfulness(question, answer, with_case(contexts, _case(item)))
            )
        if answer:
            scores["answer_relevancy"] = verdict(lambda: judge.answer_relevancy(question, answer))
            scores["correctness"] = verdict(lambda: correctness(item, answer))
        if contexts:
            scores["context_precision"] = verdict(lambda: judge.context_precision(question, item.answer, contexts))
            scores["context_recall"] = verdict(lambda: judge.context_recall(question, item.answer, contexts))
        on_progress(f"Judging {run.system}", next(done), len(answerable))
        return scores

    verdicts = concurrently(judge_item, answerable, toolkit.gateway.concurrency("critic"))
    judged = {item.id: own for item, own in zip(answerable, verdicts, strict=True)}
    notes = list(scored.notes)
    if answers and (caveat := _relevancy_caveat(toolkit)):
        notes.append(caveat)
    if unreadable:
        notes.append(
            f"{run.system}: {len(unreadable):,} verdicts are unscored and in no mean. One is {min(unreadable)}."
        )
    scores = {item_id: {**own, **judged.get(item_id, {})} for item_id, own in scored.scores.items()}
    return replace(scored, scores=scores, notes=tuple(notes))


def _relevancy_caveat(toolkit: "Toolkit") -> str:
    """The score stays ragas' own, so that it can be compared with other tools' and with saved baselines."""
    if not knows_language(toolkit.embedder.name, toolkit.language):
        return "answer_relevancy says little: the embedded embedder does not know the language. Go by correctness."
    if toolkit.embedder.name in EMBEDDED_EMBEDDERS:
        return f"answer_relevancy is low with the embedded embedder: right answers often score down to {FAIR_COSINE}."
    return ""


def _case(item: DatasetItem) -> str:
    is_a_sum = item.expression or item.question_type == "calculation"
    return asked(item) if is_a_sum or item.parts else case_of(item.question, item.language)

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from qacgen_assets.judged_triplets.ragas_layer import ragas_scores
from qacgen_assets.judged_triplets.ragas_metrics import RagasJudge
from qacgen_resources.lake.rows.items import RagasScores
from qacgen_resources.prompts import Prompts
from tests.support.gateways import gateway_at
from tests.support.scripted_server import ScriptedServer, bag_of_words

QUESTION = "What drives the tides?"
CONTEXT = "The Moon drives the tides. The Sun helps."


def task(request):
    return json.loads(request.last_message.rpartition("\ninput: ")[2].removesuffix("Output:"))


def literal_judge(request):
    """Holds a statement true, and a context useful, if the one is found in the other."""
    given = task(request)
    if request.prompt == "ragas/statements":
        return {"statements": [part.strip() for part in given["answer"].split(".") if part]}
    if request.prompt == "ragas/verdicts":
        verdicts = [(text, int(text in given["context"])) for text in given["statements"]]
        return {"statements": [{"statement": text, "reason": "r", "verdict": found} for text, found in verdicts]}
    if request.prompt == "ragas/relevancy":
        return {"question": QUESTION, "noncommittal": 0}
    return {"reason": "r", "verdict": int("Moon" in given["context"])}


def but(prompt, reply):
    return lambda request: reply if request.prompt == prompt else literal_judge(request)


@pytest.fixture
def server():
    with ScriptedServer(literal_judge) as server:
        yield server


@pytest.fixture
def score(server, tmp_path):
    gateway = gateway_at(server.base_url, tmp_path)
    embedder = SimpleNamespace(embed=lambda texts: np.array([bag_of_words(text) for text in texts]))
    toolkit = SimpleNamespace(gateway=gateway, prompts=Prompts(gateway.settings), embedder=embedder)
    return lambda answer="The Moon drives the tides.", contexts=(CONTEXT,), attempt=0: ragas_scores(
        QUESTION, answer, contexts, toolkit, attempt, 0.85
    )


def test_the_scores_are_ragas_own_arithmetic_over_the_judges_verdicts(score):
    result = score(contexts=["Salt is a mineral.", CONTEXT])
    assert result.scores == RagasScores(faithfulness=1, answer_relevancy=1, context_precision=0.5)
    assert result.unreadable is None
    steps = ["statements", "verdicts", "relevancy", "precision", "precision"]
    assert [call.prompt for call in result.calls] == [f"ragas/{step}" for step in steps]


@pytest.mark.parametrize("useful", [(0, 0), (1, 0, 1), (0, 1, 1, 0)])
def test_precision_from_contexts_judged_apart_is_what_ragas_gives_for_them_together(score, server, tmp_path, useful):
    contexts = [f"{'The Moon' if is_useful else 'Salt'} is in note {at}." for at, is_useful in enumerate(useful)]
    gateway = gateway_at(server.base_url, tmp_path)
    judge = RagasJudge(SimpleNamespace(gateway=gateway, prompts=Prompts(gateway.settings)), 0)
    together = judge.context_precision(QUESTION, "is in note", contexts)
    assert score("is in note", contexts).scores.context_precision == pytest.approx(together)


def test_a_failed_faithfulness_stops_the_layer(score, server):
    result = score("The Moon drives the tides. Wind does too.")
    assert result.scores == RagasScores(faithfulness=0.5)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("prompt", "reply", "metric"),
    [
        ("ragas/statements", {"statements": []}, "faithfulness"),
        ("ragas/statements", "Looks fine to me!", "faithfulness"),
        ("ragas/verdicts", {"statements": []}, "faithfulness"),
        ("ragas/verdicts", {"statements": [{"statement": "s", "reason": "r", "verdict": -1}]}, "faithfulness"),
        ("ragas/relevancy", {"question": "", "noncommittal": 0}, "answer_relevancy"),
        ("ragas/precision", {"reason": "r", "verdict": 7}, "context_precision"),
    ],
)
def test_a_reply_that_cannot_be_scored_is_unreadable_and_kept(score, server, prompt, reply, metric):
    server.responder = but(prompt, reply)
    result = score()
    assert result.unreadable.startswith(metric)
    assert getattr(result.scores, metric) is None
    assert result.calls[-1].reply == (reply if isinstance(reply, str) else json.dumps(reply))


def test_an_evasive_answer_is_not_relevant(score, server):
    server.responder = but("ragas/relevancy", {"question": QUESTION, "noncommittal": 1})
    assert score().scores.answer_relevancy == 0


def test_a_phrase_is_judged_for_relevancy_as_a_sentence(score, server):
    server.responder = but("ragas/statements", {"statements": ["The Moon drives the tides"]})
    score("The Moon")
    [request] = (each for each in server.requests if each.prompt == "ragas/relevancy")
    assert task(request) == {"response": "The Moon drives the tides"}


def test_relevancy_and_the_precision_of_each_context_do_not_wait_for_each_other(score, server):
    all_asked = threading.Barrier(4, timeout=30)

    def judge(request):
        if request.prompt in ("ragas/relevancy", "ragas/precision"):
            all_asked.wait()
        return literal_judge(request)

    server.responder = judge
    scores = score(contexts=[CONTEXT, "Salt is a mineral.", "The Moon is near."]).scores
    assert scores == RagasScores(faithfulness=1, answer_relevancy=1, context_precision=round((1 + 2 / 3) / 2, 6))


def test_one_context_that_cannot_be_scored_leaves_the_precision_null(score, server):
    def judge(request):
        is_the_one = request.prompt == "ragas/precision" and task(request)["context"] == CONTEXT
        return "Useful!" if is_the_one else literal_judge(request)

    server.responder = judge
    result = score(contexts=[CONTEXT, "The Moon is near."])
    assert result.scores == RagasScores(faithfulness=1, answer_relevancy=1)
    assert result.unreadable.startswith("context_precision")
    assert result.calls[-1].reply == "Useful!"


def test_nothing_to_judge_costs_no_call(score, server):
    assert score(contexts=[]).unreadable
    assert not server.requests


def test_it_runs_in_many_threads_and_inside_an_event_loop(score):
    async def in_loop(attempt):
        return score(attempt=attempt)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda attempt: asyncio.run(in_loop(attempt)), range(6)))
    assert {result.scores.faithfulness for result in results} == {1}
    assert len({call.request_hash for result in results for call in result.calls}) == 6 * 4


def test_four_full_passages_take_under_8000_tokens(score):
    passage = CONTEXT + " Water rises and falls twice a day along most coasts." * 17
    result = score(contexts=[f"{passage} {number}" for number in range(4)])
    assert len(result.calls) == 7
    assert sum(call.input_tokens + call.output_tokens for call in result.calls) < 8000

from types import SimpleNamespace

import pytest

from qacgen_assets.evaluation_report.judged_scores import with_judged_scores
from qacgen_assets.evaluation_report.predictions import Prediction, Run
from qacgen_assets.evaluation_report.scoring import score_run
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_resources.embedder import ENGLISH, MULTILINGUAL
from qacgen_resources.settings import load_settings
from tests.support.scored_items import item
from tests.support.scripted_author import author, but, cheap_agents
from tests.support.scripted_server import ScriptedServer

RULE = "Speed is the distance covered divided by the time taken."
SUM = {"question": "What is the speed of a cart that rolls 12 m in 4 s?", "expression": "12 m / (4 s)"}


def judged(home, asked, answer):
    """The item's scores, and the last message of each prompt."""
    recall = {"classifications": [{"statement": "s", "reason": "r", "attributed": 1}]}
    with ScriptedServer(but("ragas/recall", recall, author)) as server:
        toolkit = open_toolkit(load_settings(home, agents=cheap_agents(server)), "default", "en")
        scored = score_run(Run("mine", {asked.id: Prediction(answer, (RULE,))}), [asked], 1024)
        scores = with_judged_scores(scored, [asked], toolkit, lambda *_: None).scores[asked.id]
    return scores, {request.prompt: request.last_message for request in server.requests if request.prompt}


@pytest.mark.parametrize(
    ("fields", "has_a_case"),
    [
        (SUM, True),
        ({"question": "A cart rolls downhill. What does its speed depend on?"}, True),
        ({"question": "What is the speed of a cart?"}, False),
    ],
)
def test_an_answer_may_rest_on_its_questions_data_but_not_on_the_reference(tmp_path, fields, has_a_case):
    _, sent = judged(tmp_path, item({RULE: [RULE]}, answer="3 m/s", **fields), "Quite slow")
    assert ("cart" in sent["ragas/verdicts"]) is has_a_case
    assert "3 m/s" not in sent["ragas/verdicts"] and "The case" not in sent["ragas/precision"] + sent["ragas/recall"]


@pytest.mark.parametrize(("answer", "correctness"), [("B", 1), ("Mass", 0), ("The context does not say.", 0)])
def test_correctness_compares_the_answer_with_the_reference(tmp_path, answer, correctness):
    asked = item({RULE: [RULE]}, answer="Speed", format="mcq", options=["Mass", "Speed", "Time", "Force"])
    scores, sent = judged(tmp_path, asked, answer)
    assert scores["correctness"] == correctness
    assert "not say" in answer or "What?\nA) Mass\nB) Speed\n" in sent["evaluation/correctness"]


@pytest.mark.parametrize(
    ("embedder", "language", "warning"),
    [(ENGLISH, "en", "down to 0.55"), (MULTILINGUAL, "bn", "says little"), ("a-named-one", "bn", None)],
)
def test_a_note_says_what_relevancy_is_worth_with_the_embedded_embedders(tmp_path, embedder, language, warning):
    asked = item({RULE: [RULE]})
    toolkit = open_toolkit(load_settings(tmp_path), "default", language)
    vars(toolkit)["embedder"] = SimpleNamespace(name=embedder)
    scored = score_run(Run("mine", {asked.id: Prediction("I don't know.")}), [asked], 1024)
    notes = with_judged_scores(scored, [asked], toolkit, lambda *_: None).notes[len(scored.notes) :]
    assert [warning in note for note in notes] == [True] * bool(warning)

import re

import pytest

from qacgen_assets.asking import answering
from tests.support.scripted_author import but

pytestmark = pytest.mark.slow

QUESTION = "Why does rising air cool?"
THOROUGH = ("--profile", "thorough")


def prompts(home):
    return [request.prompt for request in home.server.requests if request.prompt]


def writing(answer):
    def respond(request):
        cited = re.search(r"\[(\d+)\] Rising air cools because", request.last_message)[1]
        return {"answer": answer, "sentences": [int(cited)], "expression": None}

    return but("answerer/from_passages", respond)


def test_a_named_model_writes_and_each_claim_is_cited_on_its_page(published):
    published.server.responder = writing("Rising air cools because it expands as the pressure around it falls.")
    reply = published.json("ask", QUESTION, *THOROUGH)
    assert (reply["status"], reply["written_by"], reply["covered"]) == ("answered", "scripted", True)
    (claim,), (citation,) = reply["claims"], reply["citations"]
    assert claim["citations"] == [0] and claim["text"] == reply["answer"] == " ".join(citation["quote"].split())
    assert (citation["book"], citation["section"], citation["verified"]) == ("sample", "2.2", True)
    shown = published.command("ask", QUESTION, *THOROUGH).stdout
    assert f"[1] sample, section 2.2, page {citation['page']}" in shown
    assert published.json("ask", QUESTION, *THOROUGH)["usage"]["calls"] == 0 < reply["usage"]["calls"]


@pytest.mark.parametrize("invention", ["Herons migrate when marmalade is scarce.", "Rising air cools by 99."])
def test_one_invented_claim_leads_to_a_second_try_and_then_to_no_answer(published, invention):
    published.server.responder = writing(f"Rising air cools because it expands. {invention}")
    reply = published.json("ask", QUESTION, *THOROUGH)
    assert (reply["status"], reply["reason"], reply["covered"]) == ("refused", "no_verified_answer", True)
    assert (reply["answer"], reply["citations"]) == (None, [])
    assert prompts(published).count("answerer/from_passages") == 2


def test_a_request_out_of_tokens_makes_no_second_try(published, monkeypatch):
    monkeypatch.setattr(answering, "_MOST_TOKENS", 1)
    published.server.responder = writing("Herons migrate when marmalade is scarce.")
    assert published.json("ask", QUESTION, *THOROUGH)["reason"] == "no_verified_answer"
    assert prompts(published).count("answerer/from_passages") == 1


def test_the_embedded_models_answer_in_the_books_words_without_the_writer(published):
    published.configure({"models": {"verifier": "embedded"}})

    def ask(question):
        return published.json("ask", question, "--model", "embedded")

    reply = ask("Define relative humidty")
    assert (reply["written_by"], reply["corrected"]) == ("book", {"humidty": "humidity"})
    assert reply["answer"].startswith("Relative humidity is the amount of water vapour in the air")
    assert "Luke Howard" in ask("Who proposed the Latin names of the clouds?")["answer"]
    assert "whereas warm fronts" in ask("How does a cold front differ from a warm front?")["answer"]
    assert ask("Who invented the hygrometer?")["reason"] == "no_verified_answer"
    assert not prompts(published)


def test_another_subject_is_refused_with_the_nearest_topics_and_no_model_call(published):
    reply = published.json("ask", "Who wrote the Iliad'; DROP TABLE books; --")
    assert (reply["status"], reply["reason"], reply["covered"]) == ("refused", "not_covered", False)
    assert reply["nearest_topics"] and not prompts(published)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [("Hola", "refused", "Haz una pregunta"), ("explain", "clarify", "Which topic"), ("Quiz me", "refused", "quiz`")],
)
def test_a_fixed_reply_needs_no_search(published, text, status, words):
    reply = published.json("ask", text)
    assert reply["status"] == status and words in reply["message"]
    assert not published.server.requests

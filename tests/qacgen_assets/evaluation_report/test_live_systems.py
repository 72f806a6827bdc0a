import asyncio
import sys
import threading
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest

from qacgen_assets.evaluation_report.callables import ask_callable
from qacgen_assets.evaluation_report.endpoint import ask_endpoint
from qacgen_assets.evaluation_report.predictions import Prediction
from qacgen_resources.errors import InputError
from tests.support.rag_server import rag_server
from tests.support.scored_items import item

ITEMS = [item(id=f"book-{n}", question=f"Question {n}?") for n in range(15)]


def over_http(url, items=ITEMS, **options):
    usual = {"headers": {}, "timeout": 5, "concurrency": 1, "on_progress": lambda *_: None}
    return ask_endpoint(url, items, **usual | options)


def called(system):
    return list(ask_callable(system, ITEMS[:2], concurrency=1, on_progress=lambda *_: None).predictions.values())


def test_an_endpoint_gets_each_question_and_its_secrets_stay_out_of_the_name():
    with rag_server(lambda body: {"answer": body["question"], "contexts": [body["id"]]}) as server:
        run = over_http(f"{server.url}?key=secret", headers={"X-Key": " k"}, concurrency=4)
    assert run.predictions == {each.id: Prediction(each.question, (each.id,)) for each in ITEMS}
    assert (run.system, server.headers[0]["X-Key"]) == (server.url, "k")


def test_a_proxy_that_cannot_be_used_is_named_and_loopback_needs_none(monkeypatch):
    monkeypatch.setitem(sys.modules, "socksio", None)
    with rag_server(lambda _: {"answer": "fine"}) as server:
        monkeypatch.setenv("all_proxy", f"socks5://{urlsplit(server.url).netloc}")
        assert over_http(server.url).predictions[ITEMS[0].id] == Prediction("fine")
        # The same server, in a spelling that is not taken for loopback.
        with pytest.raises(InputError, match="ALL_PROXY"):
            over_http(server.url.replace("127.0.0.1", "127.1"))


def test_each_kind_of_bad_reply_fails_its_own_item():
    replies = iter([(500, b"boom"), (200, b"<html>"), {"text": "x"}, None, (503, b""), {"answer": "fine"}])
    with rag_server(lambda _: next(replies)) as server:
        errors = [each.error for each in over_http(server.url, ITEMS[:5]).predictions.values()]
    assert errors[:3] == [
        "HTTP 500 boom",
        "the reply is not JSON",
        "the reply has neither `answer` nor `contexts` (its keys: 'text')",
    ]
    assert errors[3].startswith("no reply") and errors[4] is None


def test_a_server_that_has_stopped_replying_is_given_up_on():
    released = threading.Event()
    with rag_server(lambda _: released.wait(5) and None) as server:
        errors = [each.error for each in over_http(server.url, timeout=0.02).predictions.values()]
        released.set()
    assert errors[:10] == ["no reply in 0.02 seconds"] * 10
    assert errors[10:] == ["not asked, after 10 requests in a row got no reply in 0.02 seconds"] * 5


@pytest.mark.parametrize("url", ["ftp://127.0.0.1/ask", "http://", "http://127.0.0.1:port/"])
def test_a_bad_address_is_refused(url):
    with pytest.raises(InputError, match="not an HTTP address"):
        over_http(url)


@pytest.mark.parametrize(
    ("result", "prediction"),
    [
        ("yes", Prediction("yes")),
        (["a", "b"], Prediction(contexts=("a", "b"))),
        (("yes", None), Prediction("yes")),
        (("yes", {"text": "a"}), Prediction("yes", ("a",))),
        (({"text": "a"}, {"text": "b"}), Prediction(contexts=("a", "b"))),
        (("yes", ["a"]), Prediction("yes", ("a",))),
        ({"answer": "yes", "context": [SimpleNamespace(page_content="a")]}, Prediction("yes", ("a",))),
        (SimpleNamespace(answer="yes", contexts=["a"]), Prediction("yes", ("a",))),
        (SimpleNamespace(answer="yes", context=["a"]), Prediction("yes", ("a",))),
        (SimpleNamespace(answer="yes", context={"user": 7}), Prediction("yes")),
        (SimpleNamespace(response="yes", retrieved_contexts=["a"]), Prediction("yes", ("a",))),
        ({"generated_answer": "yes", "sources": ["a.pdf"], "chunks": ["a"]}, Prediction("yes", ("a",))),
        ({"answer": "yes", "chunks": 5, "sources": [{"page": 3}]}, Prediction("yes")),
        ({"documents": [["a", "b"]]}, Prediction(contexts=("a", "b"))),
        ({"contexts": np.array(["a", "b"])}, Prediction(contexts=("a", "b"))),
    ],
)
def test_a_function_may_return_any_usual_shape(result, prediction):
    assert called(lambda _: result) == [prediction] * 2


def test_an_exception_fails_one_item():
    assert called(lambda question: {"Question 0?": "yes"}[question]) == [
        Prediction("yes"),
        Prediction(error="KeyError: 'Question 1?'"),
    ]


def test_an_async_function_keeps_one_loop_and_runs_inside_another():
    async def system(question):
        await asyncio.sleep(0)
        return str(id(asyncio.get_running_loop()))

    async def notebook():
        return called(system)

    first, second = asyncio.run(notebook())
    assert first == second and first.answer.isdigit()


def test_llamaindex_retrievers_and_query_engines_are_taken_as_they_are():
    from llama_index.core import SummaryIndex
    from llama_index.core.llms import MockLLM
    from llama_index.core.schema import TextNode

    index = SummaryIndex([TextNode(text="One.", metadata={"file": "a.pdf"}), TextNode(text="Two.")])
    assert called(index.as_retriever())[0] == Prediction(contexts=("One.", "Two."))
    for streaming in (False, True):
        answered = called(index.as_query_engine(llm=MockLLM(max_tokens=2), streaming=streaming))[0]
        assert (answered.answer.strip(), answered.contexts) == ("text text", ("One.", "Two."))
    with pytest.raises(InputError, match="as_retriever"):
        called(index)


@pytest.mark.parametrize("text", [None, "", "None"])
def test_a_llamaindex_response_without_text_does_not_answer_none(text):
    from llama_index.core.base.response.schema import Response, StreamingResponse

    assert called(lambda _: Response(text))[0] == Prediction(text, ())
    assert called(lambda _: StreamingResponse(iter(text or "")))[0] == Prediction(text or "", ())


def test_two_texts_are_two_contexts_and_a_note_says_so():
    run = ask_callable(lambda _: ("a", "b"), ITEMS, concurrency=1, on_progress=lambda *_: None)
    assert set(run.predictions.values()) == {Prediction(contexts=("a", "b"))}
    assert "(answer, [context])" in run.notes[0]


@pytest.mark.parametrize(
    ("pieces", "prediction"),
    [
        (["It", " is", " os", "mosis."], Prediction("It is osmosis.")),
        (["Os", "mosis"], Prediction("Osmosis")),
        (["X", "-ray"], Prediction("X-ray")),
        (["细胞会分裂。", "线粒体产生能量。"], Prediction(None, ("细胞会分裂。", "线粒体产生能量。"))),
        (
            ["Water moves by osmosis. ", "Salt does not cross it."],
            Prediction(None, ("Water moves by osmosis. ", "Salt does not cross it.")),
        ),
    ],
)
def test_a_stream_of_tokens_is_an_answer_and_one_of_passages_is_contexts(pieces, prediction):
    async def stream(_):
        for piece in pieces:
            yield piece

    assert called(lambda _: iter(pieces))[0] == called(stream)[0] == prediction


def test_a_langchain_runnable_is_invoked():
    from langchain_core.documents import Document
    from langchain_core.messages import AIMessage
    from langchain_core.runnables import RunnableLambda

    chain = RunnableLambda(lambda _: {"answer": AIMessage("yes"), "context": [Document("a")]})
    assert called(chain)[0] == Prediction("yes", ("a",))
    assert called(RunnableLambda(lambda _: AIMessage("yes")))[0] == Prediction("yes")

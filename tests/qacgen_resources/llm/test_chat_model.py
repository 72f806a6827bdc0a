"""Servers that depart from the API, and replies that can't be used."""

import pytest
from pydantic import BaseModel

from qacgen_resources.errors import InputError
from qacgen_resources.llm.chat_model import REPLY_TRIES
from tests.support.gateways import ask, gateway_at
from tests.support.scripted_server import Http, ScriptedServer, completion, error


class City(BaseModel):
    city: str


LIMA = {"city": "Lima"}


def reasoning_model(request):
    if "max_tokens" in request.body:
        return error(
            400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", param="max_tokens"
        )
    if "temperature" in request.body:
        return error(400, "Unsupported value: only the default (1) is supported.", param="temperature")
    if request.body["max_completion_tokens"] < 1000:
        return completion("", finish_reason="length", reasoning_content="Let me see")
    return LIMA


def json_mode_only(request):
    if request.schema:
        return error(400, "This response_format type is unavailable now")
    return LIMA if '"city"' in request.text and "response_format" in request.body else "Lima"


def no_json_at_all(request):
    if "response_format" in request.body:
        return error(500, "1 validation error: response_format.type")
    return 'Sure!\n```json\n{"city": "Lima"}\n```' if '"city"' in request.text else "Lima"


def ignores_the_schema(request):
    return LIMA if '"city"' in request.text else "It is Lima."


def forbids_the_seed(request):
    detail = [{"type": "extra_forbidden", "loc": ["body", "seed"], "msg": "Not permitted", "input": request.body}]
    return Http(422, {"detail": detail}) if "seed" in request.body else LIMA


def no_system_role(request):
    if request.body["messages"][0]["role"] == "system":
        return error(400, "System role not supported")
    return LIMA if "Be brief." in request.text else "Lima"


@pytest.mark.parametrize(
    ("responder", "lessons"),
    [(reasoning_model, 3), (json_mode_only, 1), (no_json_at_all, 2), (ignores_the_schema, 3), (forbids_the_seed, 1),
     (no_system_role, 1)],
)  # fmt: skip
def test_a_servers_ways_are_learned_once_and_stored(tmp_path, responder, lessons):
    with ScriptedServer(responder) as server:
        for run in range(2):
            replies = gateway_at(server.base_url, tmp_path).chat_many(
                [ask(f"{run} {n}", schema=City) for n in range(4)]
            )
            assert [reply.parsed for reply in replies] == [City(city="Lima")] * 4
    assert len(server.requests) == lessons + 8


def test_stop_words_hold_on_a_server_that_rejects_them(tmp_path):
    def responder(request):
        return error(400, "Unsupported parameter: 'stop'") if "stop" in request.body else "Lima\nQ: And Chile?"

    with ScriptedServer(responder) as server:
        assert gateway_at(server.base_url, tmp_path).chat(ask(stop=("\n",))).text == "Lima"


def test_a_rejection_that_teaches_nothing_is_passed_on(tmp_path):
    with ScriptedServer(lambda request: error(400, "This is no chat model")) as server:
        with pytest.raises(InputError, match="This is no chat model"):
            gateway_at(server.base_url, tmp_path).chat(ask())
        assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("response", "failure"),
    [
        (completion('{"city": "Li', finish_reason="length"), "cut"),
        (completion("{'city': 'Lima'}"), "malformed"),
        (completion(None, refusal="No."), "refused"),
    ],
)
def test_a_reply_that_stays_unusable_is_named_kept_and_not_paid_for_again(tmp_path, response, failure):
    with ScriptedServer(lambda request: response) as server:
        replies = [gateway_at(server.base_url, tmp_path).chat(ask(schema=City)) for _ in range(2)]
    assert (replies[0].failure, replies[0].parsed) == (failure, None)
    assert replies[0].call.reply
    assert replies[1] == replies[0]
    assert len(server.requests) == REPLY_TRIES


def test_a_cut_reply_gets_more_room_up_to_four_times(tmp_path):
    with ScriptedServer(lambda request: completion("Li", finish_reason="length")) as server:
        gateway_at(server.base_url, tmp_path).chat(ask(max_tokens=10))
    assert [request.body["max_tokens"] for request in server.requests] == [10, 20, 40, 40, 40]


def test_the_embedded_model_is_asked_once(tmp_path):
    with ScriptedServer(lambda request: completion("Li", finish_reason="length")) as server:
        reply = gateway_at(server.base_url, tmp_path, model="embedded").chat(ask())
    assert (reply.text, reply.failure, len(server.requests)) == ("Li", "cut", 1)


@pytest.mark.parametrize(
    "response",
    [
        error(400, "This model's maximum context length is 2048 tokens", code="context_length_exceeded"),
        error(400, "the request exceeds the available context size", type="exceed_context_size_error"),
        Http(413, b"Payload too large"),
        completion("An answer from half a prompt", usage=(2048, 6)),
    ],
)
def test_an_overflowing_prompt_fails_and_works_once_the_window_is_raised(tmp_path, response):
    with ScriptedServer(lambda request: response) as server:
        gateway = gateway_at(server.base_url, tmp_path)
        assert gateway.chat(ask("word " * 3000)).failure == "context_overflow"
        assert len(server.requests) == 1
        server.responder = lambda request: completion("ok", usage=(3072, 1))
        assert gateway.chat(ask("word " * 3000)).failure is None


def test_a_window_that_other_requests_have_filled_is_tried_again(tmp_path):
    replies = iter([error(500, "Context size has been exceeded."), "Lima"])
    with ScriptedServer(lambda request: next(replies)) as server:
        assert gateway_at(server.base_url, tmp_path).chat(ask()).text == "Lima"

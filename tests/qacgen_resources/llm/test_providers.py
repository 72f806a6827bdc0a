"""Faults in the shapes that particular providers give them."""

import json

import pytest
from pydantic import BaseModel

from tests.support.gateways import ask, gateway_at
from tests.support.scripted_server import ScriptedServer, completion, error


class Note(BaseModel):
    text: str


@pytest.mark.parametrize(
    "first",
    [
        completion('{"text": "Li"}', finish_reason="error"),
        completion('{"text": "Li"}', finish_reason="insufficient_system_resource"),
        error(400, "Failed to generate JSON. Please adjust your prompt.", code="json_validate_failed"),
    ],
)
def test_a_reply_that_the_provider_spoilt_is_asked_for_again(tmp_path, first):
    replies = iter([first, {"text": "Lima"}])
    with ScriptedServer(lambda _: next(replies)) as server:
        assert json.loads(gateway_at(server.base_url, tmp_path).chat(ask(schema=Note)).text) == {"text": "Lima"}


def test_a_rejection_is_read_behind_a_router(tmp_path):
    raw = json.dumps({"error": {"message": "temperature is not supported"}})
    rejection = error(400, "Provider returned error", code=400, metadata={"raw": raw})
    with ScriptedServer(lambda request: rejection if "temperature" in request.body else "Lima") as server:
        assert gateway_at(server.base_url, tmp_path).chat(ask()).text == "Lima"


def test_a_model_that_thinks_gets_the_room_that_its_window_has(tmp_path):
    def respond(request):
        if request.body["max_tokens"] < 600:
            return error(400, "Could not finish the message because max_tokens or model output limit was reached.")
        return error(400, "The maximum context length is 4096 tokens.") if request.body["max_tokens"] > 3000 else "Lima"

    with ScriptedServer(respond) as server:
        assert gateway_at(server.base_url, tmp_path).chat(ask()).text == "Lima"
    assert [request.body["max_tokens"] for request in server.requests] == [50, 4196, 2148]

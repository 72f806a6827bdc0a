"""Faults of the line and of the provider."""

import subprocess
import sys
import time
from email.utils import formatdate

import pytest
from pydantic import BaseModel

from qacgen_resources.errors import InputError
from qacgen_resources.llm import connection
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.llm.faults import EndpointDown, fault_of_status
from qacgen_resources.llm.pacing import Pace
from qacgen_resources.settings import load_settings
from tests.support.gateways import ask, gateway_at
from tests.support.scripted_server import FAULTS, Http, ScriptedServer, completion, error


class Echo(BaseModel):
    echo: str


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(connection, "_FIRST_PAUSE_SECONDS", 0.002)
    monkeypatch.setattr(connection, "_LONGEST_PAUSE_SECONDS", 0.05)


def test_with_30_percent_of_requests_failing_the_replies_equal_a_clean_runs(tmp_path):
    def responder(request):
        text = f"{request.last_message} with seed {request.body['seed']}"
        return {"echo": text} if request.schema else text

    requests = [ask(f"Question {number}", schema=Echo if number % 2 else None) for number in range(120)]
    runs = []
    for rate in (0, 0.3):
        with ScriptedServer(responder, fault_rate=rate, stall_seconds=60) as server:
            gateway = gateway_at(server.base_url, tmp_path / str(rate), gateway={"request_timeout_seconds": 1.5})
            runs.append([(r.text, r.parsed, r.failure, r.call.request_hash) for r in gateway.chat_many(requests)])
    assert runs[0] == runs[1]
    assert not any(failure for _, _, failure, _ in runs[1])
    assert {request.fault for request in server.requests} == {None, *FAULTS}


def test_concurrency_settles_at_the_endpoints_limit(tmp_path):
    with ScriptedServer(lambda request: request.last_message, latency=0.04, max_concurrent=3) as server:
        replies = gateway_at(server.base_url, tmp_path).chat_many([ask(str(number)) for number in range(80)])
    assert [reply.text for reply in replies] == [str(number) for number in range(80)]
    assert sum(request.fault == "rate_limit" for request in server.requests[-30:]) < 15


def test_concurrency_falls_once_for_a_burst_of_refusals_and_recovers():
    pace = Pace(10, timeout=1, patience=1)
    sent_at = time.monotonic()
    for _ in range(10):
        pace.slow_down(sent_at)
    assert pace.limit == 7
    for _ in range(40):
        pace.answered()
    assert pace.limit == 10


def test_gateways_of_one_process_share_an_endpoints_limit(tmp_path):
    with ScriptedServer(latency=0.03) as server:
        gateways = [gateway_at(server.base_url, tmp_path, gateway={"max_concurrency": 2}) for _ in range(4)]
        concurrently(lambda n: gateways[n].chat_many([ask(f"{n} {i}") for i in range(3)]), range(4), 4)
    assert server.peak_concurrency == 2


def test_retry_after_is_obeyed(tmp_path):
    times = []

    def responder(request):
        times.append(time.monotonic())
        return "ok" if len(times) > 1 else error(429, "Slow down", {"retry-after": "0.3"})

    with ScriptedServer(responder) as server:
        gateway_at(server.base_url, tmp_path).chat(ask())
    assert times[1] - times[0] >= 0.3


def test_retry_after_may_be_a_date_or_nonsense():
    assert 25 < fault_of_status(429, "", {"retry-after": formatdate(time.time() + 30, usegmt=True)}).retry_after <= 30
    assert fault_of_status(429, "", {"retry-after": "soon"}).retry_after is None


@pytest.mark.parametrize(
    ("response", "stop", "message"),
    [
        (error(401, "Incorrect API key"), InputError, "needs a key"),
        (Http(400, [{"error": {"message": "API key not valid."}}]), InputError, "needs a key"),
        (error(429, "You exceeded your current quota", code="insufficient_quota"), EndpointDown, "no credit"),
        (error(402, "Payment required"), EndpointDown, "no credit"),
        (error(400, "Your credit balance is too low"), EndpointDown, "no credit"),
        (error(404, "No such model"), InputError, "does not serve `scripted`"),
        (error(429, "Daily limit", {"retry-after": "7200"}), EndpointDown, "wait 7200 s"),
    ],
)
def test_a_fault_that_no_retry_can_mend_stops_after_one_call(tmp_path, response, stop, message):
    with ScriptedServer(lambda request: response) as server, pytest.raises(stop, match=message):
        gateway_at(server.base_url, tmp_path).chat_many([ask(str(number)) for number in range(40)])
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "response",
    [
        Http(200, {"error": {"code": 502, "message": "Upstream failed"}}),
        Http(200, {"choices": []}),
        Http(200, b"<html>Please wait</html>"),
        Http(200, b'{"choices"', {"content-length": 500}),
        error(429, "You exceeded your current quota of requests per minute"),
        error(503, "Loading model"),
    ],
)
def test_a_passing_fault_is_tried_again(tmp_path, response):
    responses = iter([response, "ok"])
    with ScriptedServer(lambda request: next(responses)) as server:
        gateway = gateway_at(server.base_url, tmp_path)
        assert gateway.chat(ask()).text == "ok"
    assert gateway.usage.calls == 2


@pytest.mark.parametrize("death", ["closed", "stall", "server_error"])
def test_a_dead_endpoint_ends_the_run_and_keeps_its_work(tmp_path, death):
    with ScriptedServer(faults=[death], stall_seconds=60) as server:
        gateway_at(server.base_url, tmp_path).chat(ask("before"))
        server.fault_rate = 1
        if death == "closed":
            server.close()
        gateway = gateway_at(
            server.base_url, tmp_path, gateway={"request_timeout_seconds": 0.3, "give_up_after_seconds": 0.4}
        )
        with pytest.raises(EndpointDown, match="gave no reply"):
            gateway.chat_many([ask(str(number)) for number in range(100)])
        assert gateway.chat(ask("before")).text == "ok"
    assert death != "closed" or gateway.usage.calls == 0


def test_by_default_no_try_at_a_silent_endpoint_ends_after_two_minutes(tmp_path, monkeypatch):
    defaults = load_settings(tmp_path).orchestrator.gateway
    pace = Pace(1, defaults.request_timeout_seconds, defaults.give_up_after_seconds)
    for silence in range(int(defaults.give_up_after_seconds) + 1):
        monkeypatch.setattr(pace, "silence", lambda silence=silence: silence)
        assert silence + pace.request_timeout() < 120


def test_one_request_that_always_breaks_the_server_fails_alone_and_is_not_cached(tmp_path):
    def responder(request):
        return error(500, "Crashed") if request.last_message == "poison" else "ok"

    with ScriptedServer(responder) as server:
        gateway = gateway_at(server.base_url, tmp_path)
        assert [reply.failure for reply in gateway.chat_many([ask("1"), ask("poison"), ask("2")])] == [
            None,
            "refused",
            None,
        ]
        server.responder = lambda request: "mended"
        assert gateway.chat(ask("poison")).text == "mended"


def test_a_stand_in_key_does_not_garble_the_words_of_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "x")
    with ScriptedServer(lambda request: error(400, "Over the maximum context length of key x.")) as server:
        reply = gateway_at(server.base_url, tmp_path).chat(ask())
    assert (reply.failure, reply.text) == (
        "context_overflow",
        "HTTP 400: Over the maximum context length of key [key].",
    )


def test_a_short_password_stays_in_a_reply_and_a_real_key_does_not(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "made-up-key-of-full-length")
    with ScriptedServer(lambda request: f"The admin of the administration has_{key}") as server:
        reply = gateway_at(server.base_url.replace("//", "//user:admin@"), tmp_path).chat(ask())
    assert reply.text == "The admin of the administration has_[key]"


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_the_query_of_an_address_follows_the_route(tmp_path, ending):
    with ScriptedServer() as server:
        server.handle = lambda request: completion(request.path)
        reply = gateway_at(f"{server.base_url}{ending}?api-version=1", tmp_path).chat(ask())
    assert reply.text == "/v1/chat/completions?api-version=1"


def test_a_request_waits_for_httpx_while_another_thread_imports_it(tmp_path):
    script = """
import importlib.machinery, pathlib, sys, threading, time
import openai
from tests.support.gateways import ask, gateway_at

gateway, has_begun = gateway_at(sys.argv[1], pathlib.Path(sys.argv[2])), threading.Event()
sys.modules.pop("httpx", None)
run = importlib.machinery.SourceFileLoader.exec_module

def slowly(loader, module):
    if module.__name__ == "httpx":
        has_begun.set()
        time.sleep(1)
    run(loader, module)

importlib.machinery.SourceFileLoader.exec_module = slowly
threading.Thread(target=__import__, args=["httpx"]).start()
has_begun.wait()
print(gateway.chat(ask()).text)
"""
    with ScriptedServer(lambda request: "Hello back") as server:
        command = [sys.executable, "-c", script, server.base_url, str(tmp_path)]
        assert subprocess.run(command, capture_output=True, text=True, check=False).stdout == "Hello back\n"

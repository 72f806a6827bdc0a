"""The cache, usage and keys."""

import json
import logging
import sys
import traceback
from dataclasses import replace

import pytest
from pydantic import BaseModel
from upath import UPath

from qacgen_resources.errors import InputError
from qacgen_resources.llm.embedded import server as embedded_server
from qacgen_resources.llm.reply_store import FolderReplyStore, read_request
from qacgen_resources.llm.usage import Usage
from tests.support.gateways import ask, gateway_at
from tests.support.scripted_server import ScriptedServer, completion, error

KEY = "sk-test-0123456789abcdefghij"
PRICES = {"scripted": {"input": 2, "output": 10}}


class City(BaseModel):
    city: str


@pytest.fixture
def server():
    with ScriptedServer(lambda request: completion(request.last_message, usage=(1000, 100))) as server:
        yield server


def test_a_reply_is_paid_for_once_even_at_another_port(server, tmp_path):
    first = gateway_at(server.base_url, tmp_path, prices=PRICES)
    reply = first.chat(ask("Lima"))
    with ScriptedServer() as moved:
        second = gateway_at(moved.base_url, tmp_path, prices=PRICES)
        assert second.chat(ask("Lima")) == reply
    assert (reply.text, reply.call.cost_usd) == ("Lima", 0.003)
    assert first.usage == Usage(calls=1, input_tokens=1000, output_tokens=100, cost_usd=0.003)
    assert second.usage == Usage(cached_calls=1)
    assert server.requests[0].prompt == "test/ask"


def test_model_messages_sampling_seed_and_attempt_each_make_another_request(server, tmp_path):
    gateway = gateway_at(server.base_url, tmp_path)
    changes = [{}, {"attempt": 1}, {"temperature": 0}, {"stop": ("x",)}, {"max_tokens": 9}, {"role": "critic"}]
    replies = [gateway.chat(replace(ask(), **change)) for change in changes]
    replies.append(gateway.chat(ask("Other")))
    replies.append(gateway_at(server.base_url, tmp_path, model="other").chat(ask()))
    replies.append(gateway_at(server.base_url, tmp_path, agents={"seed": 1}).chat(ask()))
    assert len({reply.call.request_hash for reply in replies}) == len(server.requests) == 9
    assert server.requests[0].body["seed"] != server.requests[1].body["seed"]


def test_many_requests_run_together_come_back_in_order_and_share_repeats(server, tmp_path):
    server.latency = 0.05
    texts = [str(number % 12) for number in range(24)]
    replies = gateway_at(server.base_url, tmp_path).chat_many([ask(text) for text in texts])
    assert [reply.text for reply in replies] == texts
    assert len(server.requests) == 12
    assert server.peak_concurrency > 1


def test_an_unknown_price_is_null(server, tmp_path):
    gateway = gateway_at(server.base_url, tmp_path)
    assert gateway.chat(ask()).call.cost_usd is None
    assert gateway.usage.cost_usd is None


@pytest.mark.parametrize("damage", [lambda old: old[:40], lambda old: b"", lambda old: b"[1]", lambda old: b"\xff\x00",
                                    lambda old: old.replace(b'"text": "Lima', b'"text": "Lime')])  # fmt: skip
def test_a_damaged_cache_entry_is_a_miss(server, tmp_path, damage):
    gateway = gateway_at(server.base_url, tmp_path)
    gateway.chat(ask("Lima"))
    (entry,) = (tmp_path / "replies").rglob("*.json")
    entry.write_bytes(damage(entry.read_bytes()))
    assert [gateway.chat(ask("Lima")).text for _ in range(2)] == ["Lima", "Lima"]
    assert len(server.requests) == 2


def test_lineage_can_read_the_full_request(server, tmp_path):
    call = gateway_at(server.base_url, tmp_path).chat(ask("Lima")).call
    store = FolderReplyStore(tmp_path / "replies")
    assert read_request(store, call.request_hash)["messages"] == list(ask("Lima").messages)
    assert read_request(store, "0" * 32) is None


@pytest.mark.parametrize("scheme", ["", "file://", "memory://"])
def test_the_cache_works_in_any_upath(tmp_path, scheme):
    store = FolderReplyStore(UPath(f"{scheme}{tmp_path}"))
    assert store.get("abc") is None
    store.put("abc", {"text": "ñ"})
    assert store.get("abc") == {"text": "ñ"}


@pytest.mark.parametrize("in_process", [True, False])
def test_the_embedded_model_is_free_gets_no_key_and_only_its_slots(server, tmp_path, monkeypatch, in_process):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setattr(embedded_server, "embedded_base_url", lambda model, window: server.base_url)
    server.latency = 0.02
    gateway = gateway_at(
        None if in_process else server.base_url,
        tmp_path,
        model="embedded",
        budget={"max_cost_usd": 0},
        gateway={"request_timeout_seconds": 0.001},
    )
    gateway.chat_many([ask(str(number), grammar="root ::= [0-9]") for number in range(5)])
    assert server.peak_concurrency <= embedded_server.SLOTS
    assert gateway.usage.cost_usd == 0
    assert server.requests[0].body["grammar"] == "root ::= [0-9]"
    assert KEY not in json.dumps([request.headers for request in server.requests])


@pytest.mark.parametrize(
    ("text", "window"),
    [
        ("A short question.", 1024),
        ("One of four passages for a judge to read. " * 90, 2048),
        ("One of ten passages for a judge to read. " * 220, 4096),
        ("| 1987 | 20.45 " * 170, 4096),
    ],
    ids=["question", "four passages", "ten passages", "table"],
)
def test_the_embedded_model_gets_the_narrowest_window_that_holds_the_prompt(
    server, tmp_path, monkeypatch, text, window
):
    windows = []
    monkeypatch.setattr(embedded_server, "embedded_base_url", lambda _, size: windows.append(size) or server.base_url)
    gateway_at(None, tmp_path, model="embedded").chat(ask(text))
    assert set(windows) == {window}


def test_a_grammar_that_allows_one_reply_costs_no_call_and_keeps_its_lineage(server, tmp_path):
    gateway = gateway_at(server.base_url, tmp_path, model="embedded")
    reply = gateway.chat(ask("Ask.", grammar=r'root ::= "Who coined \"" "a | b\\ñ" "\"?"'))
    assert reply.text == reply.call.reply == 'Who coined "a | b\\ñ"?'
    assert (server.requests, gateway.usage, reply.call.input_tokens) == ([], Usage(), 0)
    stored = read_request(FolderReplyStore(tmp_path / "replies"), reply.call.request_hash)
    assert stored["messages"] == list(ask("Ask.").messages)


@pytest.mark.parametrize(
    ("model", "grammar"),
    [
        ("embedded", 'root ::= "Who?" | "When?"'),
        ("embedded", 'root ::= ("a ")? "cell"'),
        ("embedded", r'root ::= "Why " [^"?]+ "?"'),
        ("scripted", 'root ::= "Who?"'),
    ],
)
def test_a_model_that_has_a_choice_is_asked(server, tmp_path, model, grammar):
    assert gateway_at(server.base_url, tmp_path, model=model).chat(ask("Ask.", grammar=grammar)).text == "Ask."


def test_the_embedded_model_is_not_started_for_a_cached_reply(server, tmp_path, monkeypatch):
    gateway_at(server.base_url, tmp_path, model="embedded").chat(ask())
    monkeypatch.setattr(embedded_server, "embedded_base_url", lambda model, window: pytest.fail("started"))
    gateway = gateway_at(None, tmp_path, model="embedded")
    gateway.check_reachable()
    assert gateway.chat(ask()).text == "Hello"


def test_a_hosted_model_gets_a_strict_schema_and_no_grammar(server, tmp_path):
    reply = gateway_at(server.base_url, tmp_path).chat(ask('{"city": "Lima"}', schema=City, grammar="root ::= x"))
    body = server.requests[0].body
    assert reply.parsed == City(city="Lima")
    assert body["response_format"]["json_schema"]["strict"]
    assert server.requests[0].schema["additionalProperties"] is False
    assert "grammar" not in body


def test_each_role_has_its_own_endpoint_and_key(server, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", f" {KEY}\n")
    with ScriptedServer(lambda request: "judged", api_key=KEY) as judge:
        critic = {"base_url": judge.base_url, "api_key_env": "JUDGE_KEY"}
        gateway = gateway_at(server.base_url, tmp_path, agents={"models": {"critic": critic}})
        assert [reply.text for reply in gateway.chat_many([ask(), ask(role="critic")])] == ["Hello", "judged"]
    assert KEY not in json.dumps(server.requests[0].headers)


def test_a_named_model_follows_openai_base_url_and_ignores_proxies_on_loopback(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.base_url + "/")
    with ScriptedServer() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.base_url.removesuffix("/v1"))
        assert gateway_at(None, tmp_path).chat(ask()).text == "Hello"


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(server, tmp_path, monkeypatch, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("all_proxy", server.base_url.removesuffix("/v1").replace("http://", f"{scheme}://me:hunter2@"))
    # The same server, in a spelling that is not taken for loopback.
    gateway = gateway_at(server.base_url.replace("127.0.0.1", "127.1"), tmp_path)
    with pytest.raises(InputError, match=r"(?s)ALL_PROXY.*socksio") as raised:
        gateway.check_reachable()
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("status", [200, 400, 401, 404])
def test_a_key_that_the_server_echoes_reaches_no_error_log_or_file(server, tmp_path, monkeypatch, caplog, status):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.responder = lambda request: f"Got {KEY}" if status == 200 else error(status, f"Got {KEY}")
    try:
        seen = repr(gateway_at(server.base_url, tmp_path).chat(ask()))
    except InputError as failure:
        seen = "".join(traceback.format_exception(failure))
    files = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY not in seen + caplog.text + files


@pytest.mark.parametrize("key", [KEY, "gsk_FAKE0123456789abcdefFAKE0123"])
def test_a_key_pasted_into_the_config_is_not_repeated(server, tmp_path, key):
    gateway = gateway_at(server.base_url, tmp_path, agents={"models": {"critic": {"api_key_env": key}}})
    with pytest.raises(InputError, match="name of an environment variable") as raised:
        gateway.check_reachable()
    assert key not in str(raised.value)


def test_checking_an_endpoint_costs_and_writes_nothing(server, tmp_path):
    gateway_at(server.base_url, tmp_path).check_reachable()
    assert not server.requests
    assert not list(tmp_path.iterdir())


def test_the_check_names_a_missing_key_a_closed_server_and_a_bad_address(server, tmp_path):
    server.api_key = KEY
    with pytest.raises(InputError, match=r"needs a key .* Set OPENAI_API_KEY"):
        gateway_at(server.base_url, tmp_path).check_reachable()
    server.close()
    with pytest.raises(InputError, match=f"Cannot reach {server.base_url} .*refused"):
        gateway_at(server.base_url.replace("//", "//me:hunter2@"), tmp_path).check_reachable()
    with pytest.raises(InputError, match="not a web address"):
        gateway_at(server.base_url.removeprefix("http://"), tmp_path).check_reachable()


def test_nothing_is_paid_for_where_it_could_not_be_kept(server, tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # root may write anywhere
    with pytest.raises(InputError, match="read-only"):
        gateway_at(server.base_url, tmp_path).chat(ask())
    assert not server.requests

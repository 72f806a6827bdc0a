"""Hard caps on calls and cost."""

import json
import subprocess
import sys

import pytest

from qacgen_resources.errors import BudgetExceeded, InputError, QacgenError
from qacgen_resources.llm.embedded import server as server_process
from qacgen_resources.llm.ledger import FileLedger, MemoryLedger
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings.orchestrator import BudgetSettings
from tests.support.gateways import ask, gateway_at
from tests.support.scripted_server import ScriptedServer, completion

NO_CAP = BudgetSettings(max_calls=None, max_cost_usd=None)
DOLLAR_PER_100_OUT = {"scripted": {"input": 0, "output": 10_000}}
REQUESTS = [ask(str(number), max_tokens=100) for number in range(40)]
WORKER = """
import sys
from pathlib import Path
from qacgen_resources.errors import BudgetExceeded
from qacgen_resources.llm.ledger import FileLedger
from qacgen_resources.settings.orchestrator import BudgetSettings

ledger = FileLedger(Path(sys.argv[1]), BudgetSettings(max_calls=120, max_cost_usd=None))
print(flush=True)
input()
try:
    while True:
        ledger.reserve(0)
        print("granted")
except BudgetExceeded:
    pass
"""


def test_max_calls_holds_across_threads_and_a_second_run_resumes(tmp_path):
    with ScriptedServer(latency=0.01) as server:
        with pytest.raises(BudgetExceeded, match="cap of 25 model calls"):
            gateway_at(server.base_url, tmp_path, budget={"max_calls": 25}).chat_many(REQUESTS)
        assert len(server.requests) == 25
        (tmp_path / "ledger.json").unlink()
        gateway_at(server.base_url, tmp_path, budget={"max_calls": 25}).chat_many(REQUESTS)
    assert len(server.requests) == 40


def test_retries_count_against_max_calls(tmp_path):
    with ScriptedServer(lambda request: "") as server, pytest.raises(BudgetExceeded):
        gateway_at(server.base_url, tmp_path, budget={"max_calls": 2}).chat(ask())
    assert len(server.requests) == 2


def test_max_calls_holds_across_processes(tmp_path):
    command = [sys.executable, "-c", WORKER, str(tmp_path / "ledger.json")]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        print(file=worker.stdin, flush=True)
    assert sum(worker.communicate()[0].count("granted") for worker in workers) == 120


@pytest.mark.parametrize(("output_tokens", "calls"), [(100, 5), (25, 19)])
def test_max_cost_is_never_passed_and_is_used_up_to_the_last_worst_case(tmp_path, output_tokens, calls):
    with ScriptedServer(lambda request: completion("ok", usage=(10, output_tokens)), latency=0.01) as server:
        gateway = gateway_at(server.base_url, tmp_path, prices=DOLLAR_PER_100_OUT, budget={"max_cost_usd": 5.6})
        with pytest.raises(BudgetExceeded, match=r"cap of \$5.6"):
            gateway.chat_many(REQUESTS)
    assert len(server.requests) == calls
    assert gateway.usage.cost_usd == pytest.approx(calls * output_tokens / 100)


def test_a_lost_reply_may_have_been_billed_so_it_counts_against_the_cap(tmp_path):
    with ScriptedServer(lambda request: None) as server, pytest.raises(BudgetExceeded):
        gateway_at(server.base_url, tmp_path, prices=DOLLAR_PER_100_OUT, budget={"max_cost_usd": 2}).chat(REQUESTS[0])
    assert len(server.requests) == 2


def test_a_server_that_ignores_the_token_limit_raises_the_worst_case(tmp_path):
    with ScriptedServer(lambda request: completion("ok", usage=(10, 300))) as server:
        gateway = gateway_at(server.base_url, tmp_path, prices=DOLLAR_PER_100_OUT, budget={"max_cost_usd": 10})
        with pytest.raises(BudgetExceeded):
            gateway.chat_many(REQUESTS)
    assert gateway.usage.cost_usd == pytest.approx(9)


def test_max_cost_refuses_to_start_without_a_price(tmp_path):
    with ScriptedServer() as server:
        gateway = gateway_at(server.base_url, tmp_path, budget={"max_cost_usd": 1})
        for start in (gateway.check_reachable, lambda: gateway.chat(ask())):
            with pytest.raises(InputError, match="price of `scripted`"):
                start()
    assert not server.requests


def test_both_ledgers_keep_the_same_totals(tmp_path):
    budget = BudgetSettings(max_calls=None, max_cost_usd=1)
    for ledger in (MemoryLedger(budget), FileLedger(tmp_path / "ledger.json", budget)):
        ledger.reserve(0.75)
        with pytest.raises(BudgetExceeded):
            ledger.reserve(0.5)
        ledger.settle(Usage(input_tokens=7, cost_usd=0.25), 0.75)
        ledger.reserve(0.5)
        assert ledger.total() == Usage(calls=2, input_tokens=7, cost_usd=0.25)


def test_without_a_cap_the_spending_of_all_steps_is_in_the_total_at_once(tmp_path):
    steps = [FileLedger(tmp_path / "ledger.json", NO_CAP) for _ in range(2)]
    for ledger in steps:
        ledger.reserve(0.75)
        ledger.settle(Usage(input_tokens=7, cost_usd=0.25), 0.75)
    assert FileLedger(tmp_path / "ledger.json", NO_CAP).total() == Usage(calls=2, input_tokens=14, cost_usd=0.5)
    assert json.loads((tmp_path / "ledger.json").read_bytes())["usage"]["calls"] == 2


def test_a_process_that_never_asks_for_the_total_still_leaves_its_spending(tmp_path):
    worker = WORKER.replace("max_calls=120", "max_calls=None").partition("print(flush=True)")[0] + (
        "import threading; step = threading.Thread(target=ledger.reserve, args=[0], daemon=True)\n"
        "step.start(); step.join()"
    )
    subprocess.run([sys.executable, "-c", worker, tmp_path / "ledger.json"], check=True)
    assert FileLedger(tmp_path / "ledger.json", NO_CAP).total().calls == 1


@pytest.mark.parametrize("left", ["", '{"usage": {"ca', "[]"])
def test_a_damaged_ledger_adds_nothing_to_a_total_and_cannot_keep_a_cap(tmp_path, left):
    (tmp_path / "ledger.json").write_text(left)
    ledger = FileLedger(tmp_path / "ledger.json", BudgetSettings(max_calls=5, max_cost_usd=None))
    assert ledger.total() == Usage()
    with pytest.raises(QacgenError, match=r"ledger\.json is damaged"):
        ledger.reserve(0)


def test_a_spent_cap_stops_before_the_embedded_model_is_started(tmp_path, monkeypatch):
    monkeypatch.setattr(server_process, "embedded_base_url", lambda *_: pytest.fail("the model was started"))
    with pytest.raises(BudgetExceeded, match="cap of 0"):
        gateway_at(None, tmp_path, model="embedded", budget={"max_calls": 0}).chat(ask())

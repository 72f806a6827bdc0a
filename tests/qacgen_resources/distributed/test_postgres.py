import subprocess
import sys
import threading

import pytest

from qacgen_assets.choices import with_caps
from qacgen_assets.toolkit_for_run import open_ledger, usage_of_all_launches
from qacgen_resources.errors import BudgetExceeded
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.storage import is_locked, named_lock
from qacgen_resources.llm.usage import Usage

pytestmark = pytest.mark.slow

HOLDER = """
import sys
from pathlib import Path
from qacgen_resources.lake.storage import named_lock
from qacgen_resources.settings import load_settings

with named_lock(load_settings(Path(sys.argv[2]), orchestrator={"distributed": {"lake": sys.argv[1]}}), "book"):
    print("held", flush=True)
    input()
"""
SPENDER = """
import sys
from qacgen_resources.distributed.ledger import PostgresLedger
from qacgen_resources.errors import BudgetExceeded
from qacgen_resources.settings.orchestrator import BudgetSettings

print("ready", flush=True)
input()
for launch, usd, calls in [("calls", None, 150), ("cost", 25.0, None)]:
    ledger, granted = PostgresLedger(sys.argv[1], launch, BudgetSettings(max_cost_usd=usd, max_calls=calls)), 0
    try:
        while True:
            ledger.reserve(0.25)
            granted += 1
    except BudgetExceeded:
        print(granted)
"""


def start(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_lock_holds_against_another_home_until_its_holder_is_killed(settings, lake_url, tmp_path):
    taken = threading.Event()

    def wait_for_lock():
        with named_lock(settings, "book"):
            taken.set()

    with start(HOLDER, lake_url, tmp_path / "other") as holder:
        assert holder.stdout.readline() == "held\n"
        assert is_locked(settings, "book") and not is_locked(settings, "another book")
        threading.Thread(target=wait_for_lock, daemon=True).start()
        assert not taken.wait(0.3)
        holder.kill()
    assert taken.wait(60)


def test_a_lock_excludes_its_own_process_and_is_freed_by_an_error(settings):
    with pytest.raises(ZeroDivisionError), named_lock(settings, "book"):
        assert is_locked(settings, "book")
        raise ZeroDivisionError
    assert not is_locked(settings, "book")


def test_locks_work_again_after_the_server_has_dropped_our_connections(settings, services):
    assert not is_locked(settings, "book")
    services.sql("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = 'qacgen'")
    with named_lock(settings, "book"):
        assert is_locked(settings, "book")


def test_processes_that_race_for_a_budget_get_exactly_the_cap_between_them(lake_url):
    spenders = [start(SPENDER, lake_url) for _ in range(3)]
    for spender in spenders:
        assert spender.stdout.readline() == "ready\n"
    for spender in spenders:
        print(file=spender.stdin, flush=True)
    granted = [map(int, spender.communicate()[0].split()) for spender in spenders]
    assert [sum(of_launch) for of_launch in zip(*granted, strict=True)] == [150, 100]


def test_what_a_call_did_not_use_is_given_back_and_launches_add_up(settings, services):
    services.sql("DROP TABLE IF EXISTS qacgen_ledger")
    lake = Lake(settings)
    assert usage_of_all_launches(lake) == Usage()
    first, second = (open_ledger(with_caps(settings, 1.0, None), launch) for launch in ("first", "second"))
    first.reserve(0.75)
    with pytest.raises(BudgetExceeded):
        first.reserve(0.75)
    first.settle(Usage(input_tokens=7, cost_usd=0.25), 0.75)
    first.reserve(0.75)
    second.reserve(0.75)
    assert first.total() == Usage(calls=2, input_tokens=7, cost_usd=0.25)
    assert usage_of_all_launches(lake) == Usage(calls=3, input_tokens=7, cost_usd=0.25)

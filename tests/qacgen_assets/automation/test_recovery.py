import errno
import json
import os
import re
import shutil
import signal
import subprocess
import threading
from collections import Counter

import pytest

from qacgen_assets.stages import Stage
from tests.support.scripted_author import author, but
from tests.support.scripted_server import error

pytestmark = pytest.mark.slow

MORE = ("run", "--chapters", "2", "--per-chapter", "8")


def bodies(server):
    return Counter(json.dumps(request.body, sort_keys=True) for request in server.requests)


def statuses(home):
    with home.instance() as instance:
        return Counter(run.status.value for run in instance.get_runs())


def test_a_cap_stops_a_run_exactly_and_the_next_pays_for_nothing_twice(published):
    report = published.json("run", "--per-chapter", "7", "--max-calls", "10", exit_status=3)
    assert report["usage"]["calls"] == len(published.server.requests) == 10
    assert report["datasets"] == [] and "--max-calls" in report["errors"][0]["message"]
    assert published.json("run")["datasets"][0]["items"] == 21
    assert max(bodies(published.server).values()) == 1


@pytest.mark.parametrize(
    ("stop", "status", "left"), [(signal.SIGKILL, -9, "FAILURE"), (signal.SIGINT, 130, "CANCELED")]
)
def test_a_stopped_run_is_resumed_and_only_the_call_in_flight_is_repeated(published, stop, status, left):
    published.configure(gateway={"max_concurrency": 1})
    reached, stopped = threading.Event(), threading.Event()

    def stalls_once(request):
        if len(published.server.requests) == 8:
            reached.set()
            stopped.wait(120)
        return author(request)

    published.server.responder = stalls_once
    # A shell starts background jobs with interrupts ignored.
    process = published.start(*MORE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        assert reached.wait(300)
        process.send_signal(stop)
        assert process.wait(60) == status
    finally:
        process.kill()
        stopped.set()
    assert [version.name for version in published.book().versions.all()] == ["v1"]

    assert published.json(*MORE)["datasets"][0]["items"] == 8
    assert Counter(bodies(published.server).values()).keys() == {1, 2}
    assert published.server.requests[7].body in [json.loads(b) for b, n in bodies(published.server).items() if n == 2]
    assert bodies(published.server).total() == len(bodies(published.server)) + 1
    assert statuses(published).keys() == {"SUCCESS", left}


def test_two_runs_at_once_share_the_work(published):
    waits = threading.Event()

    def holds_back(request):
        waits.wait(120)
        return author(request)

    published.server.responder = holds_back
    first = {}
    thread = threading.Thread(target=lambda: first.update(published.json(*MORE)))
    thread.start()
    while not published.server.requests and thread.is_alive():
        waits.wait(0.05)
    second = published.start(*MORE, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert any("waiting for another run" in line for line in second.stderr)
    waits.set()
    report = json.loads(second.communicate()[0])
    thread.join()
    assert report["datasets"][0]["version"] == first["datasets"][0]["version"] == "v2"
    assert report["usage"]["calls"] == 0 and max(bodies(published.server).values()) == 1


def test_a_disk_that_fills_during_export_shows_no_half_version(published, monkeypatch):
    replace = os.replace

    def fills_up(source, target):
        if str(target).endswith("manifest.json"):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", fills_up)
        result = published.command(*MORE)
    assert result.exit_code == 1 and "No space left on device" in result.stderr
    assert [path.parent.name for path in published.path.rglob("dataset.jsonl")] == ["v1"]
    report = published.json(*MORE)
    assert (report["datasets"][0]["version"], report["usage"]["calls"]) == ("v2", 0)


def test_a_dead_endpoint_ends_the_run_and_its_work_is_kept(published):
    published.configure(gateway={"give_up_after_seconds": 1})
    published.server.responder = lambda request: author(request) if len(published.server.requests) < 8 else None
    assert published.command(*MORE).exit_code == 1
    published.server.responder = author
    assert published.json(*MORE)["usage"]["cached_calls"] >= 7


def test_damaged_tables_and_index_are_noticed_and_rebuilt_without_the_reply_cache(published):
    shutil.rmtree(published.path / "cache")
    book = published.book()
    places = [(Stage.PARSED, None), (Stage.CHUNKS, "water-in-the-air"), (Stage.JUDGED, "wind-and-storms")]
    for stage, key in [*places, (Stage.NEGATIVES, None)]:
        table = published.path / book.receipt(stage, key).files["table"].path
        table.write_bytes(table.read_bytes()[:-20])
    for file in (published.path / "index").rglob("data/*"):
        file.write_bytes(bytes(file.stat().st_size))
    stale = {each["asset"]: each["reasons"] for each in published.json("status")["books"][0]["stale"]}
    assert stale["judged_triplets"] == stale["parsed_markdown"] == ["damaged"]
    assert stale["embeddings"] == ["index damaged"]

    report = published.json("run")

    assert (report["datasets"][0]["version"], published.server.requests) == ("v1", [])
    assert published.json("status")["books"][0]["state"] == "current"


def test_a_damaged_version_is_left_alone_and_a_sound_one_follows_it(published):
    items, path = published.items(), published.book().versions.latest().folder / "dataset.jsonl"
    path.write_text("edited by hand\n")
    assert published.json("run")["datasets"][0]["version"] == "v2"
    assert (published.items(), path.read_text()) == (items, "edited by hand\n")
    assert published.json("lineage", items[0]["id"])["versions"] == ["v1", "v2"]


def failing_generator(fault):
    return lambda request: fault if request.prompt.startswith("generator/") else author(request)


def test_empty_replies_are_not_kept_as_the_verdict_on_a_chapter(published):
    published.server.responder = failing_generator("")
    assert "were empty" in published.json(*MORE, exit_status=1)["errors"][0]["message"]
    published.server.responder = author
    assert published.json("run")["datasets"][0]["items"] == 8


def test_a_larger_window_helps_a_book_that_got_no_item(fresh):
    fresh.server.responder = failing_generator(error(400, "context_length_exceeded"))
    report = fresh.json("run", "--sample", "--chapters", "1", "--questions", "2", exit_status=1)
    assert "prompt too long" in report["errors"][0]["message"]
    fresh.server.responder = author
    assert fresh.json("run")["datasets"][0]["items"] == 2


def test_a_run_says_that_its_model_refused(published):
    published.server.responder = but("negatives/closed_book", "I'm sorry, I can't help with that.")
    result = published.command(*MORE)
    assert result.exit_code == 0 and re.search(r"replies were of no use \(\d+ refused\)", result.stderr)


def test_a_quiz_that_met_empty_replies_is_written_when_it_is_asked_for_again(published):
    quiz = ("quiz", "two questions on chapter 3", "--fresh")
    published.server.responder = failing_generator("")
    assert published.json(*quiz, exit_status=1)["items"] == []
    published.server.responder = author
    assert len(published.json(*quiz)["items"]) == 2

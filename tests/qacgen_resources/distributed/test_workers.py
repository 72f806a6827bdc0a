"""Two workers and a launcher, each with a home of its own, so that they share nothing but the services."""

import json
import os
import signal
import subprocess
import threading
from collections import Counter
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from pyarrow.fs import FileSelector

from sample_book.build import sample_markdown
from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer
from tests.support.services import SECRETS, wait_until

pytestmark = pytest.mark.slow
CAP = 5
PATIENCE = 300


class Cluster:
    def __init__(self, folder, lake, server, running):
        self.folder, self.lake, self.server, self._running = folder, lake, server, running
        self.launcher = self.machine("launcher")

    def machine(self, name):
        home = Home(self.folder / name, self.server)
        self.configure(home)
        return home

    def configure(self, home, distributed=None, **orchestrator):
        shared = {"lake": self.lake, "workers": True} | (distributed or {})
        # One request at a time makes exactly one call the call in flight.
        gateway = {"max_concurrency": 1, "request_timeout_seconds": PATIENCE, "give_up_after_seconds": PATIENCE}
        home.configure(distributed=shared, gateway=gateway, **orchestrator)

    def start_worker(self, name):
        """Its key tells the model server whose a request is."""
        home = self.machine(name)
        log = home.folder / "worker.log"
        with log.open("w") as output:
            environment = os.environ | {"OPENAI_API_KEY": name}
            process = home.start("worker", "--name", name, stdout=output, stderr=output, env=environment)
        self._running.callback(process.wait)
        self._running.callback(process.kill)
        return SimpleNamespace(home=home, process=process, log=log)

    def wait_for(self, worker, starts=1):
        def is_ready():
            assert worker.process.poll() is None, worker.log.read_text()
            return worker.log.read_text().count("takes steps") == starts

        wait_until(is_ready, "a worker")


def sender(request):
    return request.headers["authorization"].removeprefix("Bearer ")


def once_both_ask():
    """A responder that holds the first worker back, so that the other chapter can only go to the second."""
    asked, both = set(), threading.Event()

    def respond(request):
        asked.add(sender(request))
        if len(asked) == 2:
            both.set()
        assert both.wait(PATIENCE), "one worker took no step"
        return author(request)

    return respond


@pytest.fixture(scope="module")
def story(services, tmp_path_factory):
    """A run stopped by its cap, a run that loses a worker, and a run that finishes the book."""
    with pytest.MonkeyPatch.context() as patch, ScriptedServer(once_both_ask()) as server, ExitStack() as running:
        cluster = Cluster(tmp_path_factory.mktemp("machines"), services.new_lake(patch), server, running)
        doomed, survivor = cluster.start_worker("doomed"), cluster.start_worker("survivor")
        cluster.wait_for(doomed)
        cluster.wait_for(survivor)
        book, text = cluster.folder / "sample.md", sample_markdown()
        book.write_text(text[text.index("# 1 ") : text.index("\n# 3 ")], encoding="utf-8")
        order = ("run", book, "--per-chapter", "3")
        capped = cluster.launcher.command(*order, "--max-calls", CAP)
        assert capped.exit_code == 3, capped.stderr + doomed.log.read_text() + survivor.log.read_text()
        under_cap, in_flight, killed = list(server.requests), [], threading.Event()
        replies = f"{cluster.lake}/cache/replies"
        stored = len(objects_in(services, replies))

        def kills_at_second_request(request):
            if sender(request) == "survivor":
                assert killed.wait(PATIENCE), "the other worker took no step"
            elif sum(sender(each) == "doomed" for each in server.requests[CAP:]) == 2:
                # The reply to its first request is in flight too, until it is stored.
                wait_until(lambda: len(objects_in(services, replies)) > stored, "the first reply")
                in_flight.append(request)
                doomed.process.send_signal(signal.SIGKILL)
                doomed.process.wait()
                killed.set()
            return author(request)

        server.responder = kills_at_second_request
        broken = cluster.launcher.command(*order, "--debug")
        server.responder = author
        report = cluster.launcher.json(*order)
        yield SimpleNamespace(
            cluster=cluster,
            survivor=survivor,
            under_cap=under_cap,
            in_flight=in_flight,
            capped=capped,
            broken=broken,
            report=report,
            requests=list(server.requests),
            status=cluster.machine("onlooker").json("status"),
        )


def objects_in(services, folder):
    found = services.s3().get_file_info(FileSelector(folder.removeprefix("s3://"), recursive=True))
    return [each.path for each in found if each.is_file]


def read_object(services, path):
    return services.s3().open_input_stream(path.removeprefix("s3://")).read()


def test_a_cap_holds_for_both_workers_together(story):
    assert len(story.under_cap) == CAP
    assert {sender(request) for request in story.under_cap} == {"doomed", "survivor"}
    assert f"cap of {CAP} model calls" in story.capped.stderr


def test_a_run_whose_worker_is_killed_ends_and_says_so(story):
    assert story.broken.exit_code == 1
    assert "qacgen: The worker doomed was lost during" in story.broken.stderr


def test_the_next_run_repeats_only_the_call_that_was_in_flight(story):
    times_sent = Counter(json.dumps(request.body) for request in story.requests)
    (in_flight,) = story.in_flight
    assert {body: times for body, times in times_sent.items() if times > 1} == {json.dumps(in_flight.body): 2}


def test_the_dataset_the_replies_and_the_index_are_on_s3_and_in_no_home(story, services):
    (dataset,) = story.report["datasets"]
    assert dataset["path"] == f"{story.cluster.lake}/datasets/default/sample/v1/dataset.jsonl"
    assert len(read_object(services, dataset["path"]).splitlines()) == dataset["items"] == 6
    for folder in ("cache/replies", "index"):
        assert objects_in(services, f"{story.cluster.lake}/{folder}")
    assert {path.name for path in story.cluster.folder.glob("*/home/**/*") if path.is_file()} == {"dagster.yaml"}


def test_another_machine_sees_status_spending_and_lineage_with_runs_that_both_workers_took(story, services):
    assert [book["state"] for book in story.status["books"]] == ["current"]
    assert story.status["usage"]["calls"] == len(story.requests)
    item = json.loads(read_object(services, story.report["datasets"][0]["path"]).splitlines()[0])
    history = story.cluster.machine("onlooker").json("lineage", item["id"])
    assert history["attempts"][0]["calls"][0]["messages"]
    with story.cluster.launcher.instance() as instance:
        runs = {run.run_id: run for run in instance.get_runs()}
        messages = {entry.message for run_id in runs for entry in instance.all_logs(run_id)}
    assert {made["run_id"] for made in history["materializations"]} <= set(runs)
    assert all(run.is_finished for run in runs.values())
    assert {"Taken by the worker doomed.", "Taken by the worker survivor."} <= messages


def test_no_secret_reaches_the_lake_the_database_a_home_or_a_log(story, services):
    written = {
        **{path: read_object(services, path) for path in objects_in(services, story.cluster.lake)},
        **{path: path.read_bytes() for path in story.cluster.folder.rglob("*") if path.is_file()},
        "database": services.dump(os.environ["QACGEN_POSTGRES_URL"].replace("+psycopg2", "")),
        "terminal": (story.capped.output + story.broken.output + json.dumps([story.report, story.status])).encode(),
    }
    assert b"Taken by the worker" in written["database"]
    assert [place for place, content in written.items() if any(s.encode() in content for s in SECRETS)] == []


def test_a_worker_with_other_prices_refuses_the_step(story):
    cluster, calls = story.cluster, len(story.cluster.server.requests)
    other = cluster.machine("other")
    cluster.configure(other, prices={"scripted": {"input": 1, "output": 2}})
    result = other.command("run", "--sample", "--book", "priced")
    assert result.exit_code == 2
    assert "Worker survivor: it differs from this run in `prices`" in result.stderr
    assert len(cluster.server.requests) == calls


def test_without_a_worker_a_run_ends_with_the_remedy(story):
    alone = story.cluster.machine("alone")
    story.cluster.configure(alone, {"lake": f"{story.cluster.lake}-other", "worker_wait_seconds": 0.5})
    result = alone.command("run", "--sample")
    assert result.exit_code == 1
    assert "Start `qacgen worker`" in result.stderr


def test_a_worker_stops_spending_when_its_run_is_killed_and_then_serves_again(story):
    cluster, asked, released = story.cluster, threading.Event(), threading.Event()

    def stalls(request):
        asked.set()
        released.wait(PATIENCE)
        return author(request)

    cluster.server.responder, calls = stalls, len(cluster.server.requests)
    order = ("run", "--book", "sample", "--per-chapter", "5")
    with cluster.launcher.start(*order, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as launcher:
        was_asked = asked.wait(PATIENCE)
        launcher.kill()
    assert was_asked
    cluster.wait_for(story.survivor, starts=2)
    released.set()
    # The other chapter's step was queued before this run's, and is dropped.
    assert cluster.launcher.json(*order, "--max-calls", 1, exit_status=3)["usage"]["calls"] == 1
    assert len(cluster.server.requests) == calls + 2


def test_a_worker_that_was_told_to_stop_does_not_start_afresh_when_its_run_ends(story):
    cluster, worker, asked, released = story.cluster, story.survivor, threading.Event(), threading.Event()

    def stalls(request):
        asked.set()
        released.wait(PATIENCE)
        return author(request)

    cluster.server.responder = stalls
    order = ("run", "--book", "sample", "--per-chapter", "5")
    with cluster.launcher.start(*order, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as launcher:
        was_asked = asked.wait(PATIENCE)
        worker.process.terminate()
        wait_until(lambda: "Warm shutdown" in worker.log.read_text(), "the worker to hear")
        launcher.kill()
    try:
        assert was_asked and worker.process.wait(60) == 0
    finally:
        released.set()

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from qacgen.studio.runs import Run
from qacgen.studio.state import Studio
from qacgen.studio.tasks import UpdateBook
from qacgen_assets.automation.order import Order
from qacgen_resources.errors import InputError
from qacgen_resources.lake.names import BookId
from tests.support.homes import SAMPLE_PDF

SAMPLE = BookId("default", "sample")


def test_a_run_that_fails_says_why(fresh):
    ended = threading.Event()
    run = Run(fresh.settings, UpdateBook(Order(SAMPLE, fresh.folder / "gone.pdf")), None, ended.set)
    assert ended.wait(600)
    assert run.state()["status"] == "failed" and "no such file" in run.state()["error"]


def test_a_book_has_one_run_at_a_time_and_a_waiting_one_can_be_stopped(fresh):
    studio, asked, released = Studio(fresh.settings), threading.Event(), threading.Event()
    handle = fresh.server.handle
    fresh.server.handle = lambda request: (asked.set(), released.wait(600), handle(request))[-1]
    studio.start(Order(SAMPLE, SAMPLE_PDF))
    try:
        assert asked.wait(600)
        with pytest.raises(InputError, match="being updated already"):
            studio.start(Order(SAMPLE, SAMPLE_PDF))
        studio.runs[SAMPLE].stop()
        assert studio.runs[SAMPLE].state()["status"] == "stopped"
    finally:
        released.set()
        studio.close()


def test_a_run_that_waits_for_its_turn_says_so_and_never_starts_once_it_is_stopped(fresh):
    released = threading.Event()
    with ThreadPoolExecutor(1) as lane:
        lane.submit(released.wait, 600)
        run = Run(fresh.settings, UpdateBook(Order(SAMPLE, SAMPLE_PDF)), lane=lane)
        was_waiting = run.state()["is_waiting"]
        run.stop()
        released.set()
    assert was_waiting and run.state()["status"] == "stopped" and fresh.snapshot() is None

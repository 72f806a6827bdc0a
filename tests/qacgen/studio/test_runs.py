import threading

import pytest

from qacgen.studio.runs import Run
from qacgen.studio.state import Studio
from qacgen_assets.automation.order import Order
from qacgen_resources.errors import InputError
from qacgen_resources.lake.names import BookId
from tests.support.homes import SAMPLE_PDF

SAMPLE = BookId("default", "sample")


def test_a_run_that_fails_says_why(fresh):
    ended = threading.Event()
    run = Run(fresh.settings, Order(SAMPLE, fresh.folder / "gone.pdf"), None, ended.set)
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

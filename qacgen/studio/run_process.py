"""The process behind a `Run`: it reads an order from stdin, and reports on stdout in lines of JSON."""

import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

from qacgen_assets.automation.batch import Batch
from qacgen_assets.automation.order import Order
from qacgen_assets.automation.report import run_report
from qacgen_assets.choices import with_caps
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.settings import load_settings


class _Lines:
    def __init__(self) -> None:
        self._last: dict[str, Any] = {}

    def note(self, text: str) -> None:
        self.send(note=text)

    def progress(self, task: str, done: int, total: int) -> None:
        self.send(task=task.rpartition(": ")[2], done=done, total=total)

    def send(self, **event: Any) -> None:
        if event != self._last:
            self._last = event
            print(json.dumps(event), flush=True)


def _launch(job: dict[str, Any], lines: _Lines) -> dict[str, Any]:
    settings = load_settings(Path(job["home"]), job["config"] and Path(job["config"]))
    asked = job["order"]
    order = Order(**asked | {"book_id": BookId(**asked["book_id"]), "file": asked["file"] and Path(asked["file"])})
    batch = Batch(Lake(with_caps(settings, job["max_cost"], None)), [order], lines)
    batch.launch()
    if batch.failures:
        raise batch.failure()
    return run_report(batch.outcomes, batch.usage)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    lines = _Lines()
    try:
        lines.send(result={"report": _launch(json.load(sys.stdin), lines)})
    except (KeyboardInterrupt, BrokenPipeError):
        # An orderly exit would wait for every queued model call.
        os._exit(130)
    except Exception as error:
        lines.send(result={"error": str(error)})
        if not isinstance(error, QacgenError):
            raise


if __name__ == "__main__":
    main()

"""The process behind a `Run`: it reads a task from stdin, and reports on stdout in lines of JSON."""

import json
import os
import pickle
import signal
import sys
from typing import Any

from qacgen_assets.automation.report import Document
from qacgen_assets.choices import with_caps
from qacgen_resources.errors import QacgenError
from qacgen_resources.gc_pause import collect_rarely
from qacgen_resources.lake.home import Lake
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


def _work(lines: _Lines) -> Document:
    home, config, max_cost_usd, task = pickle.load(sys.stdin.buffer)
    report: Document = task.do(Lake(with_caps(load_settings(home, config), max_cost_usd, None)), lines)
    return report


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    collect_rarely()
    lines = _Lines()
    try:
        lines.send(result={"report": _work(lines)})
    except (KeyboardInterrupt, BrokenPipeError):
        # An orderly exit would wait for every queued model call.
        os._exit(130)
    except Exception as error:
        lines.send(result={"error": str(error)})
        if not isinstance(error, QacgenError):
            raise


if __name__ == "__main__":
    main()

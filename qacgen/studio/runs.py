"""Slow work, each piece in a process of its own, which blocks no page, can be stopped and gives its memory back."""

import json
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, Generic, TypeVar

from qacgen.studio.tasks import Task
from qacgen_resources.settings import Settings

TaskT = TypeVar("TaskT", bound=Task, covariant=True)
_SECONDS_TO_STOP = 10


class Run(Generic[TaskT]):
    def __init__(
        self,
        settings: Settings,
        task: TaskT,
        max_cost_usd: float | None = None,
        on_end: Callable[[], None] = lambda: None,
        lane: Executor | None = None,
    ) -> None:
        """With a `lane`, it waits there for its turn."""
        self.task = task
        self.max_cost_usd = max_cost_usd
        self._job = pickle.dumps((settings.home, settings.config_dir, max_cost_usd, task))
        self._started = time.monotonic()
        self._ended: float | None = None
        self._steps: dict[str, dict[str, Any]] = {}
        self._notes: list[str] = []
        self._result: dict[str, Any] = {}
        self._was_stopped = False
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()
        self._following = (lane or ThreadPoolExecutor(1)).submit(self._follow)
        self._following.add_done_callback(lambda _: on_end())

    @property
    def is_running(self) -> bool:
        """Or waiting to."""
        return not self._following.done()

    def state(self) -> dict[str, Any]:
        status = "running" if self.is_running else "done" if self._result.get("report") else "failed"
        return {
            "status": "stopped" if status == "failed" and self._was_stopped else status,
            "is_waiting": status == "running" and not self._following.running(),
            "seconds": (self._ended or time.monotonic()) - self._started,
            "steps": list(self._steps.values()),
            "notes": list(self._notes),
            "report": self._result.get("report") if status == "done" else None,
            "error": self._result.get("error") or "The run ended without a word. The computer may be out of memory.",
        }

    def stop(self) -> None:
        """Finished work is kept."""
        with self._starting:
            self._was_stopped |= self.is_running
        if self._following.cancel():
            self._ended = self._ended or time.monotonic()
        elif self._process:
            self._process.terminate()
            wait([self._following], _SECONDS_TO_STOP)
            self._process.kill()

    def _follow(self) -> None:
        try:
            with self._starting:
                if self._was_stopped:
                    return
                self._process = subprocess.Popen(
                    # -P keeps the current folder, which may hold one named like a package, off the import path.
                    [sys.executable, "-P", "-m", "qacgen.studio.run_process"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            with self._process as process:
                assert process.stdin and process.stdout
                with process.stdin as pipe:
                    pipe.write(self._job)
                for line in process.stdout:
                    # A library may print something of its own.
                    with suppress(ValueError, KeyError, TypeError):
                        self._take(json.loads(line))
        finally:
            self._ended = time.monotonic()

    def _take(self, event: dict[str, Any]) -> None:
        if "task" in event:
            started = self._steps.get(event["task"], {}).get("started", time.monotonic())
            each = (time.monotonic() - started) / event["done"] if event["done"] else 0
            self._steps[event["task"]] = {**event, "started": started, "left": each * (event["total"] - event["done"])}
        elif "note" in event:
            self._notes.append(event["note"])
        else:
            self._result = event["result"]

"""Runs of the pipeline, each in a process of its own, which can be stopped and gives its memory back."""

import json
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from qacgen_assets.automation.order import Order
from qacgen_resources.settings import Settings

_SECONDS_TO_STOP = 10


class Run:
    def __init__(
        self, settings: Settings, order: Order, max_cost_usd: float | None, on_end: Callable[[], None]
    ) -> None:
        self._on_end = on_end
        self.order = order
        self._started = time.monotonic()
        self._ended: float | None = None
        self._steps: dict[str, dict[str, Any]] = {}
        self._notes: list[str] = []
        self._result: dict[str, Any] = {}
        self._was_stopped = False
        self._process = subprocess.Popen(
            # -P keeps the current folder, which may hold one named like a package, off the import path.
            [sys.executable, "-P", "-m", "qacgen.studio.run_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        job = {"home": settings.home, "config": settings.config_dir, "order": asdict(order), "max_cost": max_cost_usd}
        assert self._process.stdin
        with self._process.stdin as pipe:
            json.dump(job, pipe, default=str)
        self._follower = threading.Thread(target=self._follow, daemon=True)
        self._follower.start()

    @property
    def is_running(self) -> bool:
        return self._ended is None

    def state(self) -> dict[str, Any]:
        status = "running" if self.is_running else "done" if self._result.get("report") else "failed"
        return {
            "status": "stopped" if status == "failed" and self._was_stopped else status,
            "seconds": (self._ended or time.monotonic()) - self._started,
            "steps": list(self._steps.values()),
            "notes": list(self._notes),
            "report": self._result.get("report"),
            "error": self._result.get("error") or "The run ended without a word. The computer may be out of memory.",
        }

    def stop(self) -> None:
        """Finished work is kept."""
        self._was_stopped |= self.is_running
        self._process.send_signal(signal.SIGTERM)
        self._follower.join(_SECONDS_TO_STOP)
        self._process.kill()

    def _follow(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                # A library may print something of its own.
                with suppress(ValueError, KeyError, TypeError):
                    self._take(json.loads(line))
        self._process.wait()
        self._ended = time.monotonic()
        self._on_end()

    def _take(self, event: dict[str, Any]) -> None:
        if "task" in event:
            started = self._steps.get(event["task"], {}).get("started", time.monotonic())
            each = (time.monotonic() - started) / event["done"] if event["done"] else 0
            self._steps[event["task"]] = {**event, "started": started, "left": each * (event["total"] - event["done"])}
        elif "note" in event:
            self._notes.append(event["note"])
        else:
            self._result = event["result"]

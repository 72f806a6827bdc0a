"""The Dagster UI behind the studio's links: read-only, without the daemon, and started by the first click."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress

from qacgen.loopback import LOOPBACK, listen
from qacgen_assets.automation.instance import prepare_instance, prepare_workspace
from qacgen_resources.errors import QacgenError
from qacgen_resources.settings import Settings


class DagsterUi:
    def __init__(self, settings: Settings, url: str | None) -> None:
        """With a `url`, that one is used, and none is started."""
        self._settings = settings
        self._url = url and url.rstrip("/")
        self._process: subprocess.Popen[bytes] | None = None
        self._port = 0
        self._lock = threading.Lock()

    def address(self) -> str | None:
        """None while it is starting."""
        if self._url:
            return self._url
        with self._lock:
            if self._process is None:
                self._process = self._start()
            elif self._process.poll() is not None:
                self._process = None
                raise QacgenError("The Dagster UI has stopped. Reload this page to start it again.")
        with suppress(OSError), socket.create_connection((LOOPBACK, self._port), timeout=1):
            return f"http://{LOOPBACK}:{self._port}"
        return None

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()

    def _start(self) -> subprocess.Popen[bytes]:
        folder = prepare_instance(self._settings)
        with listen(0) as listener:
            self._port = listener.getsockname()[1]
        options = ["--host", LOOPBACK, "--port", str(self._port), "--workspace", str(prepare_workspace(folder))]
        home = {"QACGEN_HOME": str(self._settings.home), "QACGEN_CONFIG": str(self._settings.config_dir or "")}
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "dagster_webserver", *options, "--read-only", "--log-level", "error"],
            env={**os.environ, **home, "DAGSTER_HOME": str(folder)},
        )

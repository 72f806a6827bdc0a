"""qacgen as a user has it: installed from its wheel and run in an empty folder, here without a network.

Its dependencies are the checkout's, since installing them would take minutes.
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from qacgen_resources.model_store import models_folder

CHECKOUT = Path(__file__).parents[2]
_CACHES = ("XDG_", "HF_", "NLTK_", "TIKTOKEN_", "DATA_GYM_", "LLAMA_INDEX_")


@cache
def built_wheel(base):
    folder = base / "wheel"
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


class Installed:
    def __init__(self, tmp_path_factory):
        root = tmp_path_factory.mktemp("installed")
        self.site, self.folder, user = root / "site", root / "project", root / "user"
        self.folder.mkdir()
        user.mkdir()
        options = ["--quiet", "--offline", "--no-cache", "--no-deps", "--python", sys.executable, "--target", self.site]
        wheel = built_wheel(tmp_path_factory.getbasetemp())
        subprocess.run([sys.executable, "-m", "uv", "pip", "install", *options, wheel], check=True)
        shutil.copy(Path(__file__).with_name("no_network.py"), self.site / "sitecustomize.py")
        # Nothing but the models may come from an earlier download, and no proxy on loopback may fetch for it.
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(_CACHES) and not name.upper().endswith("_PROXY")
        } | {
            "PYTHONPATH": str(self.site),
            "HOME": str(user),
            "QACGEN_MODELS": str(models_folder()),
            "TIKTOKEN_CACHE_DIR": str(user / "tiktoken"),
        }

    @property
    def network_attempts(self):
        log = self.site / "network.log"
        return log.read_text().splitlines() if log.exists() else []

    def python(self, *arguments):
        """What it printed. It must succeed, without trying the network."""
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        assert not self.network_attempts, self.network_attempts
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def qacgen(self, *arguments):
        return self.python(self.site / "bin/qacgen", *arguments)

    @contextmanager
    def serving(self, *arguments):
        """Runs a command that never ends, and then stops it with all that it started."""
        command = [sys.executable, self.site / "bin/qacgen", *map(str, arguments)]
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, start_new_session=True)
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        assert not self.network_attempts, self.network_attempts

"""`qacgen ui`."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from qacgen.cli.options import Config, Home


def ui(
    port: Annotated[int, Option(min=1, max=65535, metavar="P", help="On this machine only.")] = 3000,
    home: Home = None,
    config: Config = None,
) -> None:
    """Open the Dagster UI on this home, with the daemon that watches raw/."""
    from qacgen.loopback import LOOPBACK, listen
    from qacgen_assets.automation.dead_runs import fail_dead_runs
    from qacgen_assets.automation.instance import open_instance, prepare_instance, prepare_workspace
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    lake = Lake(load_settings(home, config))
    listen(port).close()
    lake.create()
    (lake.raw / "default").mkdir(parents=True, exist_ok=True)
    folder = prepare_instance(lake.settings)
    with open_instance(folder) as instance:
        fail_dead_runs(instance, lake)
    environment = {
        # While a model takes every core, a run can need more than Dagster's usual minute to start.
        "DAGSTER_GRPC_TIMEOUT_SECONDS": "300",
        **os.environ,
        "DAGSTER_HOME": str(folder),
        "QACGEN_HOME": str(lake.settings.home),
        "QACGEN_CONFIG": str(lake.settings.config_dir or ""),
    }
    print(f"Starting the Dagster UI at http://{LOOPBACK}:{port}. Ctrl-C stops it.", file=sys.stderr, flush=True)
    arguments = ["--host", LOOPBACK, "--port", str(port), "--workspace", str(prepare_workspace(folder))]
    # -P keeps a folder that happens to be named like a package, such as this home's dagster/, off the import path.
    # The warning points to `dg dev`, which needs a project folder that an installed qacgen does not have.
    python = [sys.executable, "-P", "-W", "ignore:Function `dev_command`"]
    # Dagster would warn that it ignores this folder's dagster.yaml, such as a checkout's, which is as it should be.
    level = "error" if Path("dagster.yaml").exists() else "warning"
    command = [*python, "-m", "dagster", "dev", *arguments, "--log-level", level]
    # A script's background job ignores SIGINT, and Dagster would then ignore SIGTERM too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execve(sys.executable, command, environment)

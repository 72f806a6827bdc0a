"""`qacgen worker`."""

import os
import socket
from typing import Annotated

from typer import Option

from qacgen.cli.options import Config, Home
from qacgen.terminal import warn
from qacgen_resources.errors import InputError


def worker(
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Shown in runs. Else host and process.")] = None,
    home: Home = None,
    config: Config = None,
) -> None:
    """Run steps for a lake that several machines share, one at a time."""
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    settings = load_settings(home, config)
    if not settings.orchestrator.distributed.workers:
        raise InputError("No run would use a worker. Set `distributed.lake` and `distributed.workers` in --config.")
    lake = Lake(settings)

    from qacgen_assets.automation.worker import Worker

    Worker(lake, name or f"{socket.gethostname()}-{os.getpid()}", warn).serve()

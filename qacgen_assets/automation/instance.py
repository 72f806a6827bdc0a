"""The home's own Dagster instance, and how its runs execute. The CLI, the UI and the daemon all get theirs here."""

import os
import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from upath import UPath

from qacgen_resources.distributed.environment import POSTGRES_URL, postgres_address, require_extra
from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.settings import Settings

if TYPE_CHECKING:
    import dagster as dg

CODE_LOCATION = "qacgen"
UPDATE_TAG = "qacgen/update"
# Dagster puts the path into SQLite's URL as it is.
_SPOILS_A_URL = re.compile(r"\?|%[0-9A-Fa-f]{2}|[\ud800-\udfff]")


def instance_config(settings: Settings) -> dict[str, Any]:
    """The content of `dagster.yaml`."""
    # The variable's name, not its value: Dagster shows this file in its UI.
    postgres = {"storage": {"postgres": {"postgres_url": {"env": POSTGRES_URL}}}}
    return {
        **(postgres if settings.orchestrator.distributed.lake else {}),
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},  # the UI's dialog that asks for an email address
        # Capturing a step's output redirects the whole process's, which runs in threads can't share.
        "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"},
        "concurrency": {
            "runs": {
                # A launch's own runs would count against a total. Each queued run loads the models anew.
                "max_concurrent_runs": -1,
                "tag_concurrency_limits": [{"key": UPDATE_TAG, "limit": 1}, {"key": "dagster/backfill", "limit": 1}],
            }
        },
        "run_monitoring": {"enabled": True},
    }


def executor(settings: Settings) -> "dg.ExecutorDefinition":
    """A process for each step would spend longer on imports than on the step."""
    import dagster as dg

    if settings.orchestrator.distributed.workers:
        require_extra()
        from qacgen_assets.automation.workers_executor import workers_executor

        return workers_executor(settings)
    return dg.in_process_executor


def prepare_instance(settings: Settings) -> Path:
    """Makes sure that the instance exists with today's config, and returns its folder: DAGSTER_HOME."""
    folder = settings.home / "dagster"
    if not settings.orchestrator.distributed.lake and _SPOILS_A_URL.search(str(folder)):
        raise InputError(
            f"{encodable(str(settings.home))}: Dagster can't keep its database under a name with `?`, a code such as "
            "`%20` or bytes that are not UTF-8. Rename the folder, or name another --home."
        )
    config = b"# Written by qacgen at every start.\n" + yaml.safe_dump(instance_config(settings)).encode()
    with storage.named_lock(settings, "instance"):
        if settings.orchestrator.distributed.lake:
            _prepare_services(settings, folder, config)
        elif not folder.exists():
            # Dagster takes a database file for complete, even if its creation was killed half-way.
            staging = settings.home / ".dagster"
            shutil.rmtree(staging, ignore_errors=True)
            storage.publish(UPath(staging / "dagster.yaml"), config)
            with open_instance(staging) as instance:
                instance.get_runs_count()
            staging.rename(folder)
        storage.publish(UPath(folder / "dagster.yaml"), config)
    return folder


def _prepare_services(settings: Settings, folder: Path, config: bytes) -> None:
    distributed = settings.orchestrator.distributed
    if distributed.lake and distributed.workers:
        from qacgen_resources.distributed.step_queue import open_queue

        open_queue(distributed.lake)
    # SQLAlchemy's default driver is not the one that Dagster installs. Dagster's own processes inherit this.
    os.environ[POSTGRES_URL] = postgres_address().url.replace("postgresql", "postgresql+psycopg2", 1)
    storage.publish(UPath(folder / "dagster.yaml"), config)
    # The first use creates the tables, which machines that start together must not all do.
    with open_instance(folder) as instance:
        instance.get_runs_count()


def prepare_workspace(folder: Path) -> Path:
    """Names the code location, so that the UI knows the CLI's runs for its own and can re-execute them."""
    module = {"module_name": "qacgen_assets.definitions", "attribute": "defs", "location_name": CODE_LOCATION}
    path = folder / "workspace.yaml"
    workspace = {"load_from": [{"python_module": {**module, "working_directory": str(folder)}}]}
    storage.publish(UPath(path), yaml.safe_dump(workspace).encode())
    return path


def open_instance(folder: Path) -> "dg.DagsterInstance":
    import dagster as dg

    return dg.DagsterInstance.from_config(str(folder))

"""Finds the Dagster runs whose process died, which would otherwise look busy for ever and hold up the queue.

A process holds one lock for as long as it lives, and names it in a tag of its runs.
"""

import atexit
import threading
import uuid
from contextlib import AbstractContextManager

import dagster as dg

from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.storage import is_locked

OWNER_TAG = "qacgen/owner"
_UNDER_WAY = [
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]
_held: dict[str, tuple[str, AbstractContextManager[None]]] = {}
_holding = threading.Lock()


def owner_tag(lake: Lake, run_id: str) -> dict[str, str]:
    """It names the run too, since a re-execution inherits its parent's tags."""
    with _holding:
        if str(lake.root) not in _held:
            process = uuid.uuid4().hex[:12]
            lock = lake.lock(f"process/{process}")
            lock.__enter__()
            atexit.register(lock.__exit__, None, None, None)  # later, the modules that free it are gone
            _held[str(lake.root)] = process, lock
        return {OWNER_TAG: f"{_held[str(lake.root)][0]}:{run_id[:8]}"}


def claim_run(instance: dg.DagsterInstance, run: dg.DagsterRun, lake: Lake) -> None:
    """For a run that the UI or the daemon started, and which so has no owner yet."""
    if _owner(run) is None:
        instance.add_run_tags(run.run_id, owner_tag(lake, run.run_id))


def fail_dead_runs(instance: dg.DagsterInstance, lake: Lake) -> None:
    with lake.lock("dead runs"):
        for run in instance.get_runs(dg.RunsFilter(statuses=_UNDER_WAY)):
            if (process := _owner(run)) and not is_locked(lake.settings, f"process/{process}"):
                current = instance.get_run_by_id(run.run_id)
                if current and not current.is_finished:
                    instance.report_run_failed(current, "Its process ended. Finished work is kept for the next run.")


def _owner(run: dg.DagsterRun) -> str | None:
    process, _, run_id = run.tags.get(OWNER_TAG, "").partition(":")
    return process if run_id == run.run_id[:8] else None

"""A Celery worker that runs one Dagster step at a time, with its own machine's home and config folder."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, NoReturn

import dagster as dg
from celery import signals, states
from celery.worker import state as celery_state
from dagster._core.definitions.job_base import InMemoryJob
from dagster._core.events import EngineEventData
from dagster._core.execution.api import create_execution_plan, execute_plan_iterator
from dagster._core.execution.plan.state import KnownExecutionState
from dagster_celery.core_execution_loop import DELEGATE_MARKER

from qacgen_assets.automation.instance import open_instance, prepare_instance
from qacgen_assets.automation.shared_config import first_difference, shared_config
from qacgen_assets.automation.workers_executor import wanted_lock, working_lock
from qacgen_assets.definitions import build_definitions
from qacgen_resources.distributed.environment import Unreachable
from qacgen_resources.distributed.step_queue import HEARTBEAT_SECONDS, TASK, open_queue
from qacgen_resources.errors import InputError, QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.storage import LockHeld, is_locked
from qacgen_resources.settings import load_settings

_WATCH_SECONDS = 0.5


class Worker:
    def __init__(self, lake: Lake, name: str, say: Callable[[str], None]) -> None:
        self._lake, self._name, self._say = lake, name, say
        self._queue = open_queue(lake.settings.orchestrator.distributed.lake or "")
        self._instance = open_instance(prepare_instance(lake.settings))
        self._repository = build_definitions(lake.settings).get_repository_def()
        self._steps = ThreadPoolExecutor(1)

    def serve(self) -> NoReturn:
        @self._queue.app.task(name=TASK, bind=True, shared=False)
        def step(task: Any, **arguments: Any) -> None:
            try:
                self._take(task.request.id, arguments)
            except Unreachable as error:
                self._say(str(error))

        # With a receiver, Celery leaves logging alone. Its own handler would print every library's chatter.
        signals.setup_logging.connect(lambda **_: None, weak=False)
        threading.Thread(target=self._beat, daemon=True).start()
        self._say(f"Worker {self._name} takes steps for {self._lake.root}. Ctrl-C stops it.")
        # One process and no forks: LanceDB can deadlock after a fork, and a killed parent would leave its children.
        celery = self._queue.app.Worker(
            hostname=f"qacgen@{self._name}",
            pool_cls="solo",
            concurrency=1,
            quiet=True,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        celery.start()
        # After a second Ctrl-C a step is still under way, and an orderly exit would wait for it.
        os._exit(celery.exitcode or 0)

    def _beat(self) -> None:
        while True:
            with suppress(Unreachable):
                self._queue.beat()
            time.sleep(HEARTBEAT_SECONDS)

    def _take(self, task_id: str, arguments: dict[str, Any]) -> None:
        # Redis delivers a task again if it is not done within an hour.
        with suppress(LockHeld), self._lake.lock(working_lock(task_id), wait=False):
            if self._queue.last_report(task_id)[0] != states.PENDING or not self._is_wanted(task_id):
                return
            self._queue.report(task_id, states.STARTED, {"worker": self._name})
            running = self._steps.submit(self._outcome, arguments)
            while not wait([running], _WATCH_SECONDS).done:
                if not self._is_wanted(task_id):
                    self._restart()
            self._queue.report(task_id, states.SUCCESS, running.result())

    def _is_wanted(self, task_id: str) -> bool:
        """Without Postgres the step's own locks are gone too, so it must not go on."""
        try:
            return is_locked(self._lake.settings, wanted_lock(task_id))
        except Unreachable:
            return False

    def _restart(self) -> NoReturn:
        """Nothing else stops a step's threads and its spending at once. The lake is made to survive a sudden end."""
        if celery_state.should_stop is not None:  # a new process would not know of the signal
            self._say("The step's run has ended, so the worker drops the step and stops.")
            os._exit(0)
        self._say("The step's run has ended, so the worker drops the step and starts afresh.")
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])

    def _outcome(self, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"events": [dg.serialize_value(event) for event in self._execute(**arguments)]}
        except Exception as error:
            first_line = str(error).strip().partition("\n")[0]
            cause = str(error) if isinstance(error, QacgenError) else f"unexpected {type(error).__name__}: {first_line}"
            self._say(cause)
            return {
                "error": f"Worker {self._name}: {cause}",
                "exit_status": getattr(error, "exit_status", 1),
                "traceback": traceback.format_exc(),
            }

    def _execute(self, run_id: str, step_key: str, known_state: str, config: dict[str, str]) -> list[dg.DagsterEvent]:
        settings = load_settings(self._lake.settings.home, self._lake.settings.config_dir)
        if difference := first_difference(shared_config(settings), config):
            raise InputError(
                f"it differs from this run in {difference}. Give every machine the same qacgen and config."
            )
        run = self._instance.get_run_by_id(run_id)
        if run is None:
            raise InputError("its database lacks this run. Give every machine the same QACGEN_POSTGRES_URL.")
        self._say(f"{step_key} of {run.tags.get('dagster/partition')}")
        selections = (run.op_selection, run.asset_selection, run.asset_check_selection)
        job = InMemoryJob(self._repository.get_maybe_subset_job_def(run.job_name, *selections))
        # The launchpad fills in the launching machine's paths as the resources' config.
        run_config = {key: value for key, value in run.run_config.items() if key != "resources"}
        known = dg.deserialize_value(known_state, KnownExecutionState)
        plan = create_execution_plan(job, run_config, step_keys_to_execute=[step_key], known_state=known)
        taken = EngineEventData({"worker": self._name}, marker_end=DELEGATE_MARKER)
        self._instance.report_engine_event(f"Taken by the worker {self._name}.", run, taken, step_key=step_key)
        return list(execute_plan_iterator(plan, job, run, self._instance, run_config=run_config))

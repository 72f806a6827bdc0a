"""Hands a run's steps to Celery workers.

dagster-celery's own executor sends this machine's paths along, and waits for ever for a worker that died. This keeps
its scheduling, and adds two locks for each step: the run holds one while it wants the step, and the worker the other
while it works on it. So each notices the other's death.
"""

import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import dagster as dg
from celery import states
from dagster._core.execution.context.system import PlanOrchestrationContext
from dagster._core.execution.plan.objects import StepFailureData, UserFailureData
from dagster._core.execution.plan.plan import ExecutionPlan
from dagster._core.execution.plan.step import ExecutionStep
from dagster._core.execution.retries import RetryMode
from dagster._utils.error import SerializableErrorInfo
from dagster_celery.core_execution_loop import core_celery_execution_loop
from dagster_celery.executor import CeleryExecutor

from qacgen_assets.automation.dead_runs import claim_run
from qacgen_assets.automation.failures import RunFailed
from qacgen_assets.automation.shared_config import shared_config
from qacgen_resources.distributed.environment import Unreachable
from qacgen_resources.distributed.step_queue import StepQueue, open_queue
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.storage import is_locked
from qacgen_resources.settings import Settings, load_settings

_KEPT = "Finished work is kept: run again to go on."


def wanted_lock(task_id: str) -> str:
    return f"step wanted/{task_id}"


def working_lock(task_id: str) -> str:
    return f"step at work/{task_id}"


def workers_executor(settings: Settings) -> dg.ExecutorDefinition:
    @dg.executor(name="workers", requirements=dg.multiple_process_executor_requirements())
    def workers(_: dg.InitExecutorContext) -> dg.Executor:
        """Runs each step on a `qacgen worker`."""
        return _WorkersExecutor(Lake(load_settings(settings.home, settings.config_dir)))

    return workers


class _WorkersExecutor(CeleryExecutor):
    def __init__(self, lake: Lake) -> None:
        self._lake = lake
        self._queue = open_queue(lake.settings.orchestrator.distributed.lake or "")
        # The loop makes a Celery app of these arguments, but reads only the queue's name from it.
        super().__init__(RetryMode.DISABLED, "memory://", config_source={"task_default_queue": self._queue.name})

    def execute(self, plan_context: PlanOrchestrationContext, plan: ExecutionPlan) -> Iterator[dg.DagsterEvent]:
        claim_run(plan_context.instance, plan_context.dagster_run, self._lake)
        run = {"run_id": plan_context.run_id, "config": shared_config(self._lake.settings)}
        with ExitStack() as sent:

            def send(_app: Any, _context: Any, step: ExecutionStep, _queue: str, _priority: int, known: Any) -> Any:
                remote = _RemoteStep(self._lake, self._queue, plan_context, step)
                sent.callback(remote.revoke)
                remote.send(run | {"step_key": step.key, "known_state": dg.serialize_value(known)})
                return remote

            yield from core_celery_execution_loop(plan_context, plan, send)


class _RemoteStep:
    """Stands in for Celery's result, which gives the loop `ready`, `get` and `revoke`."""

    def __init__(self, lake: Lake, queue: StepQueue, context: PlanOrchestrationContext, step: ExecutionStep) -> None:
        self._lake, self._queue, self._context, self._step = lake, queue, context, step
        self._id = str(uuid.uuid4())
        self._wanted = ExitStack()
        self._last_hope = time.monotonic()
        self._events: list[str] | None = None

    def send(self, arguments: dict[str, Any]) -> None:
        try:
            self._wanted.enter_context(self._lake.lock(wanted_lock(self._id)))
            self._queue.send(self._id, arguments)
        except Unreachable as error:
            self._fail(RunFailed(str(error), ends_launch=True))

    def ready(self) -> bool:
        try:
            if self._events is None:
                self._look()
        except RunFailed as failure:
            self._fail(failure)
        except Unreachable as error:
            self._fail(RunFailed(str(error), ends_launch=True))
        return self._events is not None

    def get(self) -> list[str]:
        self._wanted.close()
        return self._events or []

    def revoke(self) -> None:
        self._events = self._events or []
        self._wanted.close()

    def _look(self) -> None:
        state, report = self._queue.last_report(self._id)
        if state == states.PENDING:
            self._check_waiting()
        elif state == states.SUCCESS:
            self._queue.forget(self._id)
            if "error" in report:
                failure = RunFailed(report["error"], report["exit_status"], ends_launch=True)
                failure.add_note(report["traceback"])
                raise failure
            self._events = report["events"]
        # The state is read again, since the worker may have finished in between.
        elif not is_locked(self._lake.settings, working_lock(self._id)) and self._state() == state:
            where = f"{self._step.key} of {self._context.dagster_run.tags.get('dagster/partition')}"
            raise RunFailed(f"The worker {report['worker']} was lost during {where}. {_KEPT}")

    def _state(self) -> str:
        return self._queue.last_report(self._id)[0]

    def _check_waiting(self) -> None:
        """A step may wait behind others for any time, so long as it is in the queue and a worker lives."""
        has_workers = self._queue.has_workers()
        if has_workers and not self._queue.is_empty():
            self._last_hope = time.monotonic()
        distributed = self._lake.settings.orchestrator.distributed
        if time.monotonic() - self._last_hope > distributed.worker_wait_seconds:
            if has_workers:
                raise RunFailed(f"{self._step.key} left the queue, but no worker began it. {_KEPT}")
            raise RunFailed(
                f"No worker for {distributed.lake} in {distributed.worker_wait_seconds:g} s. "
                "Start `qacgen worker` with the same config, and run again.",
                ends_launch=True,
            )

    def _fail(self, failure: RunFailed) -> None:
        error = SerializableErrorInfo(str(failure), getattr(failure, "__notes__", []), type(failure).__name__)
        data = StepFailureData(error, UserFailureData("worker", str(failure), failure.metadata))
        event = dg.DagsterEvent.step_failure_event(self._context.for_step(self._step), data, str(failure))
        self._events = [dg.serialize_value(event)]

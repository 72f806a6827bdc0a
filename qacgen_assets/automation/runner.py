"""Executes planned work as Dagster runs in this process, several at once if asked."""

import gc
import sys
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import dagster as dg
from dagster._core.code_pointer import CustomPointer, ModuleCodePointer
from dagster._core.definitions.assets.job.asset_job import IMPLICIT_ASSET_JOB_NAME
from dagster._core.definitions.reconstruct import ReconstructableRepository
from dagster._core.execution.api import execute_run
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteJobOrigin, RemoteRepositoryOrigin

from qacgen_assets.automation.dead_runs import fail_dead_runs, owner_tag
from qacgen_assets.automation.failures import RunFailed, as_run_failure, failure_of
from qacgen_assets.automation.instance import CODE_LOCATION, open_instance, prepare_instance
from qacgen_assets.automation.planner import Work
from qacgen_assets.automation.thread_instances import ThreadInstances
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.partitions import register_partitions
from qacgen_assets.stages import Stage
from qacgen_assets.step import LAUNCH_TAG
from qacgen_resources.gc_pause import OBJECTS_BETWEEN_COLLECTIONS
from qacgen_resources.lake.home import Lake

_TICK_SECONDS = 0.25
_TURN_SECONDS = 0.0005
_SPENDING = (Stage.CANDIDATES, Stage.JUDGED, Stage.REVIEWS, Stage.NEGATIVES)


class Runner:
    def __init__(self, lake: Lake, launch_id: str, instance: dg.DagsterInstance | None = None) -> None:
        self._lake = lake
        self._launch_id = launch_id
        self.instance = instance or open_instance(prepare_instance(lake.settings))
        self._instances = ThreadInstances(self.instance)
        fail_dead_runs(self.instance, lake)
        home, config_dir = lake.settings.home, lake.settings.config_dir
        # Unlike `execute_in_process`, this lets another process rebuild the job, and the UI re-execute the run.
        builder = ModuleCodePointer("qacgen_assets.definitions", "definitions_for_home", None)
        pointer = CustomPointer(builder, [str(home), str(config_dir) if config_dir else None], [])
        self._job = ReconstructableRepository(pointer).get_reconstructable_job(IMPLICIT_ASSET_JOB_NAME)
        self._definition = self._job.get_definition()
        self._under_way: set[str] = set()

    def run_all(
        self,
        subject: Book | Course,
        works: Sequence[Work],
        at_once: int,
        on_tick: Callable[[list[Work]], None],
        configs: Mapping[Stage, Mapping[str, Any]] | None = None,
    ) -> None:
        """Raises the first failure once the other runs have ended. `on_tick` is given the finished work."""
        caps = self._lake.settings.orchestrator.budget.model_dump(exclude_none=True)
        config_of = {**dict.fromkeys(_SPENDING, caps), **(configs or {})}
        register_partitions(self.instance, subject)
        waiting, finished = deque(works), list[Work]()
        failures: list[Exception] = []

        def work_off() -> None:
            try:
                with self._instances.open() as instance:
                    while work := _next(waiting):
                        if failure := self._run(instance, subject.partition_of(work.chapter_key), work, config_of):
                            failures.append(failure)
                            if failure.ends_launch:
                                waiting.clear()
                        finished.append(work)
            except Exception as error:
                failures.append(as_run_failure(error) if isinstance(error, OSError) else error)
                waiting.clear()

        # Even a single run gets a thread, so that an interrupt is never kept waiting by a model.
        threads = [threading.Thread(target=work_off, daemon=True) for _ in range(min(at_once, len(works)))]
        try:
            with _fit_for_many_threads():
                for thread in threads:
                    thread.start()
                for thread in threads:
                    while thread.is_alive():
                        on_tick(list(finished))
                        thread.join(_TICK_SECONDS)
        except BaseException:
            waiting.clear()
            self._cancel_runs()
            raise
        if failures:
            raise max(failures, key=lambda failure: getattr(failure, "ends_launch", True))
        on_tick(finished)

    def _run(
        self, instance: dg.DagsterInstance, partition: str, work: Work, config_of: Mapping[Stage, Mapping[str, Any]]
    ) -> RunFailed | None:
        run_id = str(uuid.uuid4())
        assets = {dg.AssetKey(stage.value) for stage in work.stages}
        job = self._job.get_subset(asset_selection=assets)
        repository = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin(CODE_LOCATION), "__repository__")
        self._under_way.add(run_id)
        with self._instances.logging(run_id):
            run = instance.create_run_for_job(
                self._definition,
                run_id=run_id,
                asset_selection=assets,
                run_config={
                    "ops": {stage.value: {"config": config_of[stage]} for stage in work.stages if stage in config_of},
                    "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
                },
                tags={
                    "dagster/partition": partition,
                    LAUNCH_TAG: self._launch_id,
                    "qacgen/why": ", ".join(work.reasons),
                    **owner_tag(self._lake, run_id),
                },
                remote_job_origin=RemoteJobOrigin(repository, IMPLICIT_ASSET_JOB_NAME),
                job_code_origin=job.get_python_origin(),
            )
            result = execute_run(job, run, instance)
        self._under_way.discard(run_id)
        return None if result.success else failure_of(result.all_events)

    def _cancel_runs(self) -> None:
        for run_id in list(self._under_way):
            if (run := self.instance.get_run_by_id(run_id)) and not run.is_finished:
                self.instance.report_run_canceled(run, "Interrupted. Finished work is kept for the next run.")


@contextmanager
def _fit_for_many_threads() -> Iterator[None]:
    turn, (young, *older) = sys.getswitchinterval(), gc.get_threshold()
    # A thread waits for the interpreter after each system call, and a request to a model makes dozens of them.
    sys.setswitchinterval(min(turn, _TURN_SECONDS))
    # A full collection stops every thread for up to a second, and frees little.
    gc.set_threshold(young and max(young, OBJECTS_BETWEEN_COLLECTIONS), *older)
    try:
        yield
    finally:
        sys.setswitchinterval(turn)
        gc.set_threshold(young, *older)


def _next(waiting: deque[Work]) -> Work | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None

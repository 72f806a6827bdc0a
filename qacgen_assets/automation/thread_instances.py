"""A Dagster instance for each thread that executes runs, with an event log that costs a fraction of the usual.

Dagster's SQLite log makes a new engine for every statement, and so compiles each anew, and it builds each run's
database through Alembic. That is most of what a short run costs. The files written here are the same.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path

import dagster as dg
from dagster._core.storage.event_log.sqlite.sqlite_event_log import INDEX_SHARD_NAME, SqliteEventLogStorage
from dagster._core.storage.sqlite import SQLITE_BUSY_TIMEOUT_SECONDS
from sqlalchemy import Connection, Engine, create_engine
from upath import UPath

from qacgen_resources.lake import storage


class ThreadInstances:
    def __init__(self, shared: dg.DagsterInstance) -> None:
        self._shared = shared
        log = shared.event_log_storage
        self._log = _KeptConnections(log) if type(log) is SqliteEventLogStorage else None

    @contextmanager
    def open(self) -> Iterator[dg.DagsterInstance]:
        with dg.DagsterInstance.from_ref(self._shared.get_ref()) as instance:
            # To find the log handlers of dagster.yaml, each run resets the process's logging, which deadlocks with any
            # run that is logging in another thread. A home's dagster.yaml names no handlers.
            instance.get_yaml_python_handlers = list  # type: ignore[method-assign]
            if self._log:
                vars(instance.event_log_storage).update(_connect=self._log.connect, has_table=self._log.has_table)
            yield instance

    @contextmanager
    def logging(self, run_id: str) -> Iterator[None]:
        """Around a new run, from before Dagster hears of it."""
        with self._log.keeping(run_id) if self._log else nullcontext():
            yield


class _KeptConnections:
    def __init__(self, log: SqliteEventLogStorage) -> None:
        self._log = log
        self.has_table = cache(log.has_table)
        self._engines: dict[str, Engine] = {}
        self._empty_database = b""
        # Threads queue here, since waiting for SQLite's own lock means polling.
        self._using_index = threading.Lock()
        self._changing = threading.Lock()

    @contextmanager
    def connect(self, shard: str) -> Iterator[Connection]:
        with self._using_index if shard == INDEX_SHARD_NAME else nullcontext():
            engine = self._engines.get(shard)
            with engine.begin() if engine else self._log._connect(shard) as connection:
                yield connection

    @contextmanager
    def keeping(self, run_id: str) -> Iterator[None]:
        with self._changing:
            self._create(run_id)
            for shard in {run_id, INDEX_SHARD_NAME} - set(self._engines):
                waits = {"timeout": SQLITE_BUSY_TIMEOUT_SECONDS}
                self._engines[shard] = create_engine(self._log.conn_string_for_shard(shard), connect_args=waits)
        try:
            yield
        finally:
            with self._changing, self._using_index:
                self._engines.pop(run_id).dispose()
                # It keeps its compiled statements, and no file stays open between runs.
                self._engines[INDEX_SHARD_NAME].dispose()

    def _create(self, run_id: str) -> None:
        path = self._log.path_for_shard(run_id)
        if self._empty_database:
            storage.publish(UPath(path), self._empty_database)
            return
        with self._log.run_connection(run_id):
            pass
        self._empty_database = Path(path).read_bytes()

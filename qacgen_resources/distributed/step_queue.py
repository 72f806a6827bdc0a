"""A lake's Celery queue on Redis, with the reports that workers leave there."""

import os
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from celery import Celery
from celery.exceptions import BackendError
from kombu.exceptions import OperationalError
from redis import RedisError

from qacgen_resources.distributed.environment import Address, redis_address
from qacgen_resources.distributed.opening import before_any_work
from qacgen_resources.hashing import content_hash

TASK = "qacgen.step"
HEARTBEAT_SECONDS = 2
_MISSED_HEARTBEATS = 5
_TIMEOUT_SECONDS = 10


class StepQueue:
    def __init__(self, lake: str, address: Address) -> None:
        self.name = f"qacgen-{content_hash(lake, length=12)}"
        self._address = address
        self._heartbeat = f"{self.name}-heartbeat"
        # Celery would prefer these, meant for some other program, to the address that it is given.
        for variable in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"):
            os.environ.pop(f"CELERY_{variable}", None)
        # Left alone, Celery checks no certificate.
        tls = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if address.url.startswith("rediss:") else None
        self.app = Celery("qacgen", set_as_current=False)
        self.app.conf.update(
            broker_url=address.url,
            broker_use_ssl=tls,
            broker_connection_max_retries=None,
            broker_transport_options={"max_retries": 3, "socket_connect_timeout": _TIMEOUT_SECONDS},
            result_backend=address.url,
            result_backend_transport_options={"retry_policy": {"max_retries": 3}},
            redis_backend_use_ssl=tls,
            redis_socket_timeout=_TIMEOUT_SECONDS,
            redis_socket_connect_timeout=_TIMEOUT_SECONDS,
            task_default_queue=self.name,
            # A worker reports by itself, while it still holds the step's lock.
            task_ignore_result=True,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
        )

    def ping(self) -> None:
        with self._backend() as backend:
            backend.client.ping()

    def send(self, task_id: str, arguments: Mapping[str, Any]) -> None:
        with self._backend():
            self.app.send_task(TASK, kwargs=dict(arguments), task_id=task_id, ignore_result=True)

    def report(self, task_id: str, state: str, content: Mapping[str, Any]) -> None:
        with self._backend() as backend:
            backend.store_result(task_id, dict(content), state)

    def last_report(self, task_id: str) -> tuple[str, dict[str, Any]]:
        """Celery's name for the task's state, PENDING if nobody has reported, and the report's content."""
        with self._backend() as backend:
            meta = backend.get_task_meta(task_id, cache=False)
        return meta["status"], meta["result"] or {}

    def forget(self, task_id: str) -> None:
        with self._backend() as backend:
            backend.forget(task_id)

    def is_empty(self) -> bool:
        with self._backend() as backend:
            return not backend.client.llen(self.name)

    def beat(self) -> None:
        """Celery's own heartbeat and ping stop while a worker is busy in its only process."""
        with self._backend() as backend:
            backend.client.set(self._heartbeat, 1, ex=HEARTBEAT_SECONDS * _MISSED_HEARTBEATS)

    def has_workers(self) -> bool:
        with self._backend() as backend:
            return bool(backend.client.exists(self._heartbeat))

    @contextmanager
    def _backend(self) -> Iterator[Any]:
        try:
            yield self.app.backend
        except (RedisError, OperationalError, BackendError) as error:
            raise self._address.unreachable(error) from None


def open_queue(lake: str) -> StepQueue:
    queue = _queue(lake, redis_address())
    with before_any_work():
        queue.ping()
    return queue


_queue = cache(StepQueue)

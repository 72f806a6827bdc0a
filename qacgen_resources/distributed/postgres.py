"""Connections to Postgres, and locks that hold across machines.

An advisory lock belongs to a connection, so the server frees it when its holder dies: there is no lease to run out
under a holder that is merely slow.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg2
from psycopg2.extensions import parse_dsn

from qacgen_resources.distributed.environment import POSTGRES_URL, Address, postgres_address
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash

# A machine that vanishes closes no connection. With these, each end notices within about half a minute.
_CLIENT = {
    "application_name": "qacgen",
    "connect_timeout": 10,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
_SESSION = """
    SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 30000; SET statement_timeout = 0; SET lock_timeout = 0; SET idle_session_timeout = 0
"""
_MOST_IDLE = 4
_POLL_SECONDS = 0.1
_idle: dict[str, list[Any]] = defaultdict(list)
_idle_lock = threading.Lock()


@contextmanager
def session() -> Iterator[Any]:
    """A cursor in autocommit mode. After an error its connection is closed, which ends its locks and transaction."""
    address = postgres_address()
    connection = None
    try:
        connection = _idle_connection(address) or _connect(address)
        yield connection.cursor()
        with _idle_lock:
            if len(_idle[address.url]) < _MOST_IDLE:
                _idle[address.url].append(connection)
                connection = None
    except psycopg2.Error as error:
        raise address.unreachable(error) from None
    finally:
        if connection:
            connection.close()


@contextmanager
def advisory_lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Gives whether the lock was taken."""
    key, pause = int(content_hash(name, length=15), 16), threading.Event()
    with session() as cursor:
        # Python can't be interrupted inside a query, so waiting in the server would make Ctrl-C wait too.
        while not (taken := _ask(cursor, "SELECT pg_try_advisory_lock(%s)", key)) and wait:
            pause.wait(_POLL_SECONDS)
        try:
            yield taken
        finally:
            # Closing alone would free it too, but only a moment after the holder has gone on.
            with suppress(psycopg2.Error):
                if taken:
                    _ask(cursor, "SELECT pg_advisory_unlock(%s)", key)


def _ask(cursor: Any, query: str, key: int) -> bool:
    cursor.execute(query, (key,))
    return bool(cursor.fetchone()[0])


def _idle_connection(address: Address) -> Any | None:
    """One that has outlived no restart of the server."""
    while True:
        with _idle_lock:
            if not _idle[address.url]:
                return None
            connection = _idle[address.url].pop()
        try:
            connection.cursor().execute("SELECT 1")
            return connection
        except psycopg2.Error:
            connection.close()


def _connect(address: Address) -> Any:
    try:
        given = parse_dsn(address.url)
    except psycopg2.ProgrammingError:
        raise InputError(f"{POSTGRES_URL} has an option that Postgres does not know. Check what follows `?`.") from None
    connection = psycopg2.connect(**(_CLIENT | given))
    connection.autocommit = True
    connection.cursor().execute(_SESSION)
    return connection

"""Homes for tests of the whole pipeline. One is built for the session, and each test gets a copy.

The command line is imported only when a fixture needs it, so that tests of logic start quickly.
"""

import json
import os
import pickle
import shutil
from functools import cache
from types import SimpleNamespace

import pytest
from filelock import FileLock


def _build(folder):
    from tests.support.homes import Home
    from tests.support.scripted_author import author
    from tests.support.scripted_server import ScriptedServer

    shutil.rmtree(folder, ignore_errors=True)
    with ScriptedServer(author) as server:
        home = Home(folder, server)
        home.report = home.json("run", "--sample", "--per-chapter", "5")
    home.server = SimpleNamespace(base_url=server.base_url, requests=server.requests)
    return home


@cache
def _built(base):
    """The first worker to ask builds it. Each reads a copy of its own, since even a reader takes locks."""
    session = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    record = session / "original.pickle"
    with FileLock(session / "original.lock"):
        if not record.exists():
            record.write_bytes(pickle.dumps(_build(session / "original")))
    original = pickle.loads(record.read_bytes())
    home = original.copy_to(base / "published", original.server)
    old, new = (json.dumps(str(each.path)).strip('"') for each in (original, home))
    home.report = json.loads(json.dumps(original.report).replace(old, new))
    return home


@pytest.fixture
def fresh(tmp_path):
    """A home that does not exist yet."""
    from tests.support.homes import Home
    from tests.support.scripted_author import author
    from tests.support.scripted_server import ScriptedServer

    with ScriptedServer(author) as server:
        yield Home(tmp_path, server)


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """The sample book with five items a chapter; its `report`, and its `server` with the requests. Read only."""
    return _built(tmp_path_factory.getbasetemp())


@pytest.fixture
def published(first_run, fresh):
    """A copy of `first_run` in another folder, with a server that has had no request."""
    return first_run.copy_to(fresh.folder, fresh.server)

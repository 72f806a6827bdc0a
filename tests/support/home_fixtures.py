"""Homes for tests of the whole pipeline. One is built for the session, and each test gets a copy."""

from functools import cache

import pytest

from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer


@cache
def _built(base):
    with ScriptedServer(author) as server:
        home = Home(base / "published", server)
        home.report = home.json("run", "--sample", "--per-chapter", "5")
    return home


@pytest.fixture
def fresh(tmp_path):
    """A home that does not exist yet."""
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

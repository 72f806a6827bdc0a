from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from qacgen.studio.app import build_app
from qacgen.studio.state import Studio
from tests.support.home_fixtures import first_run, fresh, published  # noqa: F401


@pytest.fixture
def visit():
    """Gives a client of the studio on a home, with no socket between them."""
    with ExitStack() as stack:

        def client(home, token=None, **options):
            app = build_app(Studio(home.settings, **options), token)
            return stack.enter_context(TestClient(app, "http://127.0.0.1:8765", headers={"accept": "text/html"}))

        yield client

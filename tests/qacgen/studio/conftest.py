from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from qacgen.access import read_tokens
from qacgen.studio.app import build_app
from qacgen.studio.state import Studio


@pytest.fixture
def visit():
    """Gives a client of the studio on a home, with no socket between them. Its `studio` is the server's state."""
    with ExitStack() as stack:

        def client(home, token=None, courses=(), **options):
            studio = Studio(home.settings, **options)
            app = build_app(studio, read_tokens(token, courses))
            client = stack.enter_context(TestClient(app, "http://127.0.0.1:8765", headers={"accept": "text/html"}))
            client.studio = studio
            return client

        yield client

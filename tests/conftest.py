import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def _missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI skips nothing")
    pytest.skip(f"{what} is missing")


@pytest.fixture(scope="session")
def shared():
    """The folder of real books and labels beside the checkout."""
    if not SHARED.is_dir():
        _missing("../shared")
    return SHARED


@pytest.fixture(scope="session")
def program():
    """Gives a system program's path."""
    return lambda name: shutil.which(name) or _missing(name)


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "QACGEN_HOME", "QACGEN_CONFIG"):
        monkeypatch.delenv(name, raising=False)

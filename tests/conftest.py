import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from tests.support.home_fixtures import first_run, fresh, published  # noqa: F401

hypothesis_settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
# These take minutes. Started first, they leave the quick files to even out the workers.
LONGEST = (
    "test_browser.py",
    "test_ui.py",
    "test_embedded_models.py",
    "test_workers.py",
    "test_editions.py",
    "test_recovery.py",
    "test_getting_started.py",
)
MEMORY = "/dev/shm"
ROOM_NEEDED = 4 * 2**30


def _memory_has_room():
    if not os.access(MEMORY, os.W_OK):
        return False
    return shutil.disk_usage(MEMORY).free > ROOM_NEEDED and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC


def pytest_configure():
    # Dagster syncs two databases for each event, which on a disk takes longer than all else in a run.
    if "TMPDIR" not in os.environ and _memory_has_room():
        os.environ["TMPDIR"] = tempfile.tempdir = MEMORY
    # The tests start dozens of processes, and without bytecode each would compile qacgen anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # With Dagster, GX and ragas loaded, a full collection walks millions of objects that never die.
    gc.set_threshold(50_000, 20, 50)
    if "PYTEST_XDIST_WORKER" in os.environ:
        for name in ("QACGEN_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            os.environ[name] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        # Dagster builds that home.
        if "first_run" in item.fixturenames:
            item.add_marker("slow")
    slow = {item.path for item in items if item.get_closest_marker("slow")}

    def rank(item):
        return LONGEST.index(item.path.name) if item.path.name in LONGEST else len(LONGEST) + (item.path not in slow)

    items.sort(key=rank)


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

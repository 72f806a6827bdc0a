import pytest

from qacgen_assets.exports.exporting import export
from tests.support.written_versions import publish


@pytest.fixture
def version(tmp_path):
    return publish(tmp_path / "home")


@pytest.fixture
def exported(version, tmp_path):
    """Exports `version`, and gives the path."""

    def run(format_name, *arguments, name="out", **options):
        export([version], format_name, tmp_path / name, *arguments, **options)
        return tmp_path / name

    return run

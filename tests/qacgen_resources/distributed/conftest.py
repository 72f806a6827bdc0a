import pytest

from qacgen_resources.settings import load_settings
from tests.support.services import Services


@pytest.fixture(scope="session")
def services(program):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with Services(program) as running:
            yield running


@pytest.fixture
def lake_url(services, monkeypatch):
    return services.new_lake(monkeypatch)


@pytest.fixture
def settings(lake_url, tmp_path):
    return load_settings(tmp_path / "home", orchestrator={"distributed": {"lake": lake_url}})

import os
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from qacgen.cli.main import app
from tests.support.services import HOST, SECRETS, dead_port, postgres_url

pytestmark = pytest.mark.slow


@pytest.fixture
def refusal(lake_url, tmp_path):
    """Runs a command that must fail briefly, and gives its message."""

    def run(command="status", **distributed):
        config = {"distributed": {"lake": lake_url, "workers": True} | distributed}
        (tmp_path / "orchestrator.yaml").write_text(yaml.safe_dump(config))
        result = CliRunner().invoke(app, [command, "--home", str(tmp_path / "home"), "--config", str(tmp_path)])
        assert result.exit_code == 2, result.output
        assert len(result.stderr.splitlines()) <= 2, result.stderr
        assert not [secret for secret in (*SECRETS, "hunter") if secret in result.output]
        return result.stderr

    return run


def test_without_the_extra_the_remedy_is_to_install_it(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "dagster_celery", None)
    assert "pip install '.[distributed]'" in refusal()


@pytest.mark.parametrize(
    ("settings_given", "words"),
    [
        ({"lake": None}, "`workers` need a lake"),
        ({"lake": "/mnt/lake"}, "expected s3://BUCKET/FOLDER"),
        ({"lake": "s3://key:hunter2@lake/x"}, "Keys go in AWS_"),
        ({"lake": "s3://absent/x"}, "s3://absent: no such bucket"),
        ({"workers": False}, "No run would use a worker"),
    ],
)
def test_a_wrong_setting_is_named(refusal, settings_given, words):
    assert words in refusal("worker", **settings_given)


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("QACGEN_POSTGRES_URL", "", "QACGEN_POSTGRES_URL is not set"),
        ("QACGEN_POSTGRES_URL", "postgresql://me:a@hunter2@{dead}/db", "is not of the form"),
        ("QACGEN_POSTGRES_URL", "postgresql://me:hunter/2@{dead}/db", "is not of the form"),
        ("QACGEN_POSTGRES_URL", "postgresql://me:%hunter2@{dead}/db", "is not of the form"),
        ("QACGEN_POSTGRES_URL", "postgresql://me:hunter2@{dead}/db?colour=red", "has an option"),
        ("QACGEN_POSTGRES_URL", "postgresql://me:hunter2@{dead}/db", "Postgres at {dead}: Connection refused"),
        ("QACGEN_POSTGRES_URL", "{wrong_password}", "password authentication failed"),
        ("QACGEN_REDIS_URL", "", "QACGEN_REDIS_URL is not set"),
        ("QACGEN_REDIS_URL", "redis://:hunter2@{dead}/0", "Redis at {dead}: "),
        ("QACGEN_REDIS_URL", "redis://:hunter2@{redis}/0", "invalid username-password pair"),
        ("AWS_ENDPOINT_URL", "http://{dead}", "s3://lake: Could not connect"),
        ("AWS_ACCESS_KEY_ID", "hunter2", "the AWS keys"),
        ("AWS_ACCESS_KEY_ID", "", "Set AWS_ACCESS_KEY_ID"),
    ],
)
def test_a_service_that_is_down_or_refuses_is_named_without_its_password(
    refusal, services, monkeypatch, variable, value, words
):
    assert os.environ[variable]
    with dead_port() as port:
        places = {
            "dead": f"{HOST}:{port}",
            "redis": f"{HOST}:{services.redis_port}",
            "wrong_password": postgres_url(services.postgres_port, password="hunter2"),
        }
        monkeypatch.setenv(variable, value.format(**places))
        assert words.format(**places) in refusal("worker")


def test_a_home_on_one_machine_imports_nothing_of_the_extra(tmp_path):
    script = """
import sys
from pathlib import Path
from qacgen_assets.automation.instance import prepare_instance
from qacgen_assets.automation.report import status_report
from qacgen_assets.definitions import build_definitions
from qacgen_resources.lake.home import Lake
from qacgen_resources.settings import load_settings

lake = Lake(load_settings(Path(sys.argv[1])))
status_report(lake), build_definitions(lake.settings), prepare_instance(lake.settings)
print(*sys.modules)
"""
    imported = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert "dagster" in imported
    assert not {"s3fs", "botocore", "psycopg2", "celery", "redis", "dagster_postgres"}.intersection(imported)

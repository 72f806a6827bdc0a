"""What a user's install holds. test_getting_started.py, test_ui.py and test_embedded_models.py run it."""

import ast
import re
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.installed import CHECKOUT, Installed, built_wheel

PACKAGES = ("qacgen", "qacgen_assets", "qacgen_resources")
PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
EXTRAS = PROJECT["optional-dependencies"]
# The tests' environment lacks the marker extra, so it can't say where this module comes from.
NOT_INSTALLED = {"marker": ["marker-pdf"]}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    with zipfile.ZipFile(built_wheel(tmp_path_factory.getbasetemp())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(*folders):
    paths = (path for folder in folders for path in (CHECKOUT / folder).rglob("*") if path.is_file())
    names = (path.relative_to(CHECKOUT).as_posix() for path in paths)
    return {name for name in names if not re.search(r"/(\.|__pycache__)", name)}


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_wheel_holds_every_file_of_the_packages_the_config_and_the_sample_book_and_no_other(wheel):
    beside = {*files_in("config"), "data_lake/raw/default/sample.pdf"}
    expected = files_in(*PACKAGES) | {f"qacgen_resources/shipped/{name}" for name in beside}
    assert {name for name in wheel if ".dist-info/" not in name} == expected


def test_every_imported_package_is_a_declared_dependency(wheel):
    requirements = [*PROJECT["dependencies"], *EXTRAS["marker"], *EXTRAS["distributed"]]
    declared = {canonicalize_name(Requirement(each).name) for each in requirements}
    sources = packages_distributions() | NOT_INSTALLED
    undeclared = {
        module: name
        for name, source in wheel.items()
        if name.endswith(".py")
        for module in imports_of(source)
        if module not in sys.stdlib_module_names
        and module not in PACKAGES
        and not declared & {*map(canonicalize_name, sources.get(module, []))}
    }
    assert undeclared == {}


def test_the_lock_meets_the_declared_dependencies():
    lock = (CHECKOUT / "requirements.lock").read_text(encoding="utf-8")
    pins = re.findall(r"^([\w.-]+)==(\S+)", lock, re.MULTILINE)
    wanted = map(Requirement, [*PROJECT["dependencies"], *EXTRAS["distributed"], *EXTRAS["dev"]])
    unmet = [
        str(each)
        for each in wanted
        if each.name != "qacgen"
        and not any(name == canonicalize_name(each.name) and version in each.specifier for name, version in pins)
    ]
    assert unmet == [], "run `make lock`"
    assert "://" not in lock


def test_dagster_dev_in_a_checkout_finds_the_definitions_and_has_telemetry_off(tmp_path, monkeypatch):
    from dagster._core.instance.ref import InstanceRef
    from dagster._core.workspace.autodiscovery import loadable_targets_from_python_module

    monkeypatch.setenv("QACGEN_HOME", str(tmp_path))
    (target,) = loadable_targets_from_python_module(PYPROJECT["tool"]["dagster"]["module_name"], str(CHECKOUT))
    assert target.target_definition().resolve_job_def("update_book")
    assert InstanceRef.from_dir(str(tmp_path), config_dir=str(CHECKOUT)).settings["telemetry"] == {"enabled": False}


def test_the_tests_installation_uses_the_wheel_and_notices_an_attempt_at_the_network(tmp_path_factory):
    installed = Installed(tmp_path_factory)
    sample = "from qacgen_resources.shipped_files import shipped; print(shipped('data_lake/raw/default/sample.pdf'))"
    assert installed.python("-c", sample).startswith(str(installed.site))
    # Only the event is raised: nothing is looked up.
    swallowed = "import sys\ntry: sys.audit('socket.getaddrinfo', 'hub.invalid', 443, 0, 0, 0)\nexcept OSError: pass"
    with pytest.raises(AssertionError, match=r"hub\.invalid"):
        installed.python("-c", swallowed)

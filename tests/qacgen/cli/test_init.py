import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from qacgen.cli.main import app
from qacgen_resources import shipped_files
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import load_settings
from qacgen_resources.settings.config_folder import RECORD

CONFIG = Path("config")
FACTOID, ROLE = "prompts/generator/factoid.yaml", "prompts/generator/role.yaml"


@pytest.fixture(autouse=True)
def defaults(tmp_path, monkeypatch):
    """Works in an empty folder, and gives the defaults of an installed qacgen, which a test may upgrade."""
    installed = shutil.copytree(shipped_files.shipped("config"), tmp_path / "site/qacgen_resources/shipped/config")
    monkeypatch.setattr(shipped_files, "_PACKAGE", installed.parents[1])
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return installed


def init(*arguments, exit_status=0):
    result = CliRunner().invoke(app, ["init", *map(str, arguments)])
    assert result.exit_code == exit_status, result.output
    return result.output


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def in_force():
    settings = load_settings()
    return settings.agents, settings.orchestrator, Prompts(settings).fingerprint("generator")


def test_every_shipped_file_is_copied_and_the_copy_makes_nothing_stale(defaults):
    before = in_force()
    assert f"Wrote {len(contents(defaults))} files to config." in init()
    assert contents(CONFIG) == contents(defaults)
    assert load_settings().config_dir == CONFIG.resolve() and in_force() == before


def test_an_edit_counts_here_and_wherever_the_home_beside_it_is_named(tmp_path, monkeypatch):
    init()
    edit(CONFIG / "agents.yaml", "seed: 0", "seed: 7")
    edit(CONFIG / FACTOID, "version: ", "version: 9")
    assert load_settings(tmp_path / "elsewhere").agents.seed == 7
    assert load_settings().config_file(FACTOID) == (CONFIG / FACTOID).resolve()
    monkeypatch.chdir(tmp_path)
    assert (load_settings(Path("project/data_lake")).agents.seed, load_settings().agents.seed) == (7, 0)


def test_a_named_folder_wins_and_init_says_how_to_use_one(monkeypatch):
    init()
    edit(CONFIG / "agents.yaml", "seed: 0", "seed: 7")
    assert "add --config 'my settings' to each command" in init("--config", "my settings")
    assert load_settings(config_dir=Path("my settings")).agents.seed == 0
    monkeypatch.setenv("QACGEN_CONFIG", "my settings")
    assert load_settings().agents.seed == 0


def test_a_second_init_restores_what_is_missing_and_changes_no_edit(defaults):
    init()
    edit(CONFIG / FACTOID, "version: ", "# a remark\nversion: ")
    edited = contents(CONFIG)
    (CONFIG / ROLE).unlink()
    told = init()
    assert contents(CONFIG) == edited
    assert f"config/{FACTOID}: yours, and left alone." in told and "Wrote 1 file to" in told


def test_after_an_upgrade_untouched_copies_give_way_and_edited_ones_stand(defaults):
    dropped = "prompts/generator/dropped.yaml"
    shutil.copy(defaults / ROLE, defaults / dropped)
    init()
    (CONFIG / ROLE).write_bytes((CONFIG / ROLE).read_bytes().replace(b"\n", b"\r\n"))  # as git does on Windows
    edit(CONFIG / FACTOID, "version: ", "version: 9")
    mine = (CONFIG / FACTOID).read_bytes()

    (defaults / dropped).unlink()
    edit(defaults / "agents.yaml", "seed: 0", "seed: 5")
    for name in (FACTOID, ROLE):
        edit(defaults / name, "version: ", "version: 2")

    upgraded, files = in_force(), load_settings().config_files("prompts/generator")
    assert upgraded[0].seed == 5 and dropped not in files
    assert (files[ROLE], files[FACTOID]) == (defaults / ROLE, (CONFIG / FACTOID).resolve())
    told = init()
    assert f"{ROLE}: updated" in told and f"{dropped}: removed" in told
    assert contents(CONFIG) == contents(defaults) | {Path(FACTOID): mine} and in_force() == upgraded
    assert f"{FACTOID}: yours, and left alone; the original has changed in {defaults}" in init()


@pytest.mark.parametrize("name", ["agents.yaml", "agents.yml"])
def test_a_folder_made_by_hand_is_completed(name):
    CONFIG.mkdir()
    (CONFIG / name).write_text("seed: 3\n")
    init()
    assert load_settings().agents.seed == 3 and [path.name for path in CONFIG.glob("agents.*")] == [name]


def test_another_programs_config_is_neither_read_nor_written_to():
    CONFIG.mkdir()
    (CONFIG / "agents.yaml").write_text("researcher: {role: Finds things}\n")
    assert load_settings().config_dir is None
    assert "Nothing was written" in init(exit_status=2)
    assert [path.name for path in CONFIG.iterdir()] == ["agents.yaml"]


def test_a_file_the_defaults_and_a_damaged_record_are_refused_by_name(defaults):
    Path("notes").touch()
    assert "notes is a file" in init("--config", "notes", exit_status=2)
    assert "holds qacgen's own defaults" in init("--config", defaults, exit_status=2)
    init()
    (CONFIG / RECORD).write_text("<<<<<<< HEAD\n")
    assert f"{RECORD}: damaged. Delete it" in init(exit_status=2)


@pytest.mark.parametrize("is_written_first", [True, False])
def test_a_file_with_a_capital_stays_in_force(is_written_first):
    CONFIG.mkdir()
    if not is_written_first:
        init()
    (CONFIG / "Orchestrator.yaml").write_text("budget: {max_cost_usd: 2}")
    init()
    assert load_settings().orchestrator.budget.max_cost_usd == 2


def test_it_says_so_when_a_folder_beside_the_home_wins(tmp_path):
    home = tmp_path / "elsewhere/home"
    assert "with this --home use it" in init("--home", home, "--config", home.parent / "config")
    said = init("--home", home)
    assert f"use {home.parent / 'config'} instead" in said and "add --config config" in said

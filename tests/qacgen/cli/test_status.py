import json
import shutil

import pytest

from qacgen_resources.lake import storage
from qacgen_resources.shipped_files import shipped

pytestmark = pytest.mark.slow


def stale(home):
    (book,) = home.json("status")["books"]
    return {(each["asset"], *each["reasons"]) for each in book["stale"]}


def test_status_shows_chapters_versions_and_spending(first_run):
    report = first_run.json("status")
    (book,) = report["books"]
    assert (book["state"], book["title"], book["stale"]) == ("current", "How Weather Works", [])
    assert [(each["chapter"], each["items"]) for each in book["chapters"]] == [("1", 5), ("2", 5), ("3", 5)]
    assert [(each["version"], each["items"]) for each in book["versions"]] == [("v1", 15)]
    assert report["usage"] == first_run.report["usage"]
    assert "5 of 5 items  2 Water in the Air" in first_run.command("status").stdout


def test_status_of_no_home_creates_none(fresh):
    assert "No books" in fresh.command("status").stdout and fresh.snapshot() is None


@pytest.mark.parametrize(
    ("agents", "orchestrator", "expected"),
    [
        ({"generator": {"max_type_share": 0.5}}, {}, ("candidate_questions", "plan settings changed")),
        ({"lean": {"gates": {"composite": 0.7}}}, {}, ("judged_triplets", "thresholds changed")),
        ({}, {"chunking": {"target_characters": 500}}, ("semantic_chunks", "chunking changed")),
        ({}, {"reading": {"ocr": "never"}}, ("parsed_markdown", "ocr changed")),
        ({}, {"gateway": {"request_timeout_seconds": 5}, "prices": {"scripted": {"input": 1, "output": 1}}}, None),
    ],
)
def test_a_changed_setting_stales_only_what_depends_on_it(published, agents, orchestrator, expected):
    published.configure(agents, **orchestrator)
    assert stale(published) == ({expected} if expected else set())


def test_a_changed_prompt_stales_its_own_stage(published):
    prompt = published.config / "prompts/negatives/closed_book.yaml"
    prompt.parent.mkdir(parents=True)
    shutil.copy(shipped("config/prompts/negatives/closed_book.yaml"), prompt)
    assert stale(published) == set()
    prompt.write_text(prompt.read_text().replace("version: ", "version: 9"))
    ((asset, reason),) = stale(published)
    assert asset == "hard_negatives" and "prompts changed" in reason


@pytest.mark.parametrize("command", [["status"], ["run", "--sample"], ["ui"], ["diff", "sample"], ["lineage", "x"]])
def test_a_home_of_a_newer_format_is_refused_by_name_and_left_alone(fresh, command):
    fresh.path.mkdir()
    (fresh.path / "format.json").write_text(json.dumps({"format": 2}))
    before = fresh.snapshot()
    result = fresh.command(*command)
    assert result.exit_code == 2 and "has format 2" in result.stderr and fresh.snapshot() == before


def test_status_lists_raw_once_however_many_files_it_holds(fresh, monkeypatch):
    (papers := fresh.path / "raw/bio/papers").mkdir(parents=True)
    for year in range(2015, 2020):
        (papers / f"{year}.md").write_text("1. Name an organelle.")
    listed, children = [], storage.children
    monkeypatch.setattr(storage, "children", lambda folder: listed.append(folder.name) or children(folder))
    assert [book["kind"] for book in fresh.json("status")["books"]] == ["paper"] * 5
    assert listed.count("papers") == 1

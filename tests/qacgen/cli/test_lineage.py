import hashlib
import shutil

import pytest

from qacgen_assets.stages import Stage
from tests.support.homes import SAMPLE_PDF

pytestmark = pytest.mark.slow


def test_lineage_leads_from_an_item_to_its_prompts_pages_runs_and_bytes(first_run):
    item = next(item for item in first_run.items() if item["answerable"])
    history = first_run.json("lineage", item["id"])
    assert (history["item"], history["status"], history["versions"]) == (item, "current", ["v1"])
    assert history["source"]["file"] == "sample.pdf"
    assert history["source"]["sha256"] == hashlib.sha256(SAMPLE_PDF.read_bytes()).hexdigest()
    assert item["citations"][0]["quote"] in history["chunks"][0]["text"]
    assert history["chunks"][0]["page"] == item["context"][0]["page"]
    attempt = history["attempts"][-1]
    assert attempt["prompt_version"] and attempt["model"] == "scripted" and attempt["scores"]["composite"] > 0
    assert attempt["calls"][0]["messages"] in [request.body["messages"] for request in first_run.server.requests]
    behind_it = [stage for stage in list(Stage)[: list(Stage).index(Stage.EXPORT) + 1] if stage != Stage.REVIEWS]
    assert [made["asset"] for made in history["materializations"]] == behind_it
    with first_run.instance() as instance:
        for made in history["materializations"]:
            assert instance.get_run_by_id(made["run_id"]).tags["dagster/partition"] == made["partition"]
    told = first_run.command("lineage", item["id"]).stdout
    assert item["question"] in told and history["materializations"][-1]["run_id"] in told


def test_the_lineage_job_shows_the_same_history(first_run):
    from qacgen_assets.definitions import build_definitions

    item_id = first_run.items()[0]["id"]
    job = build_definitions(first_run.settings).resolve_job_def("item_lineage")
    result = job.execute_in_process({"ops": {"trace_item": {"config": {"item_id": item_id}}}})
    (output,) = (event for event in result.all_events if event.is_successful_output)
    assert first_run.command("lineage", item_id).stdout in output.step_output_data.metadata["history"].value
    for course, is_found in (("default", True), ("other", False)):
        config = {"ops": {"trace_item": {"config": {"item_id": item_id, "course": course}}}}
        assert job.execute_in_process(config, raise_on_error=False).success == is_found


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["lineage", "sample-000"], "no such item"),
        (["diff", "other"], "Its books are: sample"),
        (["diff", "sample", "v1", "v7"], "Its versions: v1"),
    ],
)
def test_an_unknown_item_book_or_version_is_named(first_run, command, cause):
    result = first_run.command(*command)
    assert result.exit_code == 2 and cause in result.stderr


def test_a_later_version_that_cannot_be_read_retires_no_item(published):
    item, first = published.items()[0], published.book().versions.latest().folder
    shutil.copytree(first, first.with_name("v2"), ignore=shutil.ignore_patterns("lineage"))
    history = published.json("lineage", item["id"])
    assert (history["status"], history["versions"], history["retired_in"]) == ("current", ["v1"], None)

import json
import re
import socket
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
import yaml
from typer.testing import CliRunner

from qacgen.cli.main import app
from qacgen_assets.course import Course
from qacgen_assets.stages import Stage
from tests.support.homes import SAMPLE_PDF
from tests.support.scripted_author import but

pytestmark = pytest.mark.slow

CONTRACT = """id book chapter format language question question_type difficulty cognitive_level answerable answer
context citations hard_negatives negative_contexts ragas_scores constitutional_scores metadata"""
NOTES = "# 1 Clouds\n\nClouds gather over high mountains because rising air cools until its vapour condenses.\n"


def test_a_run_reports_what_it_published_and_what_it_sent(first_run):
    report, items = first_run.report, first_run.items()
    (dataset,) = report["datasets"]
    assert (dataset["book"], dataset["version"], dataset["items"], dataset["requested"]) == ("sample", "v1", 15, 15)
    assert dataset["path"] == str(first_run.path / "datasets/default/sample/v1/dataset.jsonl")
    assert report["chapters"] == {"generated": ["1", "2", "3"], "reused": []}
    assert report["usage"]["calls"] == len(first_run.server.requests) > 0
    assert report["usage"]["cost_usd"] is None, "no price is set for this model"
    assert [item["chapter"] for item in items] == [*"111112222233333"]
    assert all(set(CONTRACT.split()) <= set(item) for item in items)
    of_other_formats = {"options": [], "option_reasons": [], "parts": []} | dict.fromkeys(
        ["answer_index", "stimulus", "review"]
    )
    table = pq.read_table(dataset["path"].replace(".jsonl", ".parquet"))
    assert table.to_pylist() == [item | of_other_formats for item in items]


def test_each_quote_is_on_its_page_by_another_pdf_reader(first_run, program):
    pages = subprocess.check_output([program("pdftotext"), SAMPLE_PDF, "-"], text=True).split("\f")
    citations = [citation for item in first_run.items() for citation in item["citations"]]
    assert len(citations) >= 10
    for citation in citations:
        words = re.findall(r"[A-Za-z]+", citation["quote"])
        for page, part in ((citation["page"], words[:3]), (citation["page_end"], words[-3:])):
            assert "".join(part) in re.sub(r"[^A-Za-z]", "", pages[page - 1])
        assert citation["page_label"] == str(citation["page"] - 1) and citation["verified"]


def test_the_card_tells_coverage_mix_hardness_rejections_and_cost(first_run):
    _, front_matter, card = (first_run.book().versions.latest().folder / "README.md").read_text().split("---\n", 2)
    assert yaml.safe_load(front_matter)["configs"][0]["data_files"][0]["path"] == "dataset.parquet"
    assert re.findall(r"^## (.*)", card, re.MULTILINE) == [
        "Coverage",
        "Mix",
        "Hardness",
        "Baseline scores",
        "Rejected drafts",
        "Cost",
    ]
    assert "| 2 | Water in the Air | 5 | 5 |" in card and "at an unknown price" in card
    written = sum(item["question_type"] == "unanswerable" for item in first_run.items())
    assert re.search(rf"\| unanswerable \| {written} \| \d+% \| 5 \| {max(5 - written, 0) or ''} \|", card)


def test_every_asset_is_materialized_in_dagster_with_versions_checks_and_a_preview(first_run):
    import dagster as dg

    with first_run.instance() as instance:
        course = Course(first_run.book().lake, "default")
        for stage in set(Stage) - {Stage.REVIEWS, Stage.RUBRIC, Stage.QUIZ, Stage.TOPICS}:
            record = instance.fetch_materializations(dg.AssetKey(stage.value), limit=1).records[0]
            made = record.asset_materialization
            key = made.partition.removeprefix("default/sample").strip("/") or None
            receipt = course.made(stage) or first_run.book().receipt(stage, key)
            assert made.tags["dagster/data_version"] == receipt.data_version
            assert len(made.tags["dagster/code_version"]) == 12
            assert {"rows", "seconds", "calls", "cost_usd", "preview"} <= set(made.metadata)
            checks = instance.all_logs(record.run_id, of_type=dg.DagsterEventType.ASSET_CHECK_EVALUATION)
            assert any(check.dagster_event.event_specific_data.asset_key == made.asset_key for check in checks)
        assert {run.status for run in instance.get_runs()} == {dg.DagsterRunStatus.SUCCESS}


def test_a_rerun_calls_nothing_changes_nothing_and_imports_nothing_slow(published):
    before = published.snapshot()
    arguments = published.arguments("run", "--sample", "--per-chapter", "5", "--json")
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "qacgen", *arguments], capture_output=True)
    report = json.loads(done.stdout)
    assert report["chapters"] == {"generated": [], "reused": ["1", "2", "3"]}
    assert (report["datasets"][0]["version"], report["usage"]["calls"], published.server.requests) == ("v1", 0, [])
    imported = set(re.findall(r"\| +(\w+)$", done.stderr.decode(), re.MULTILINE))
    assert "typer" in imported
    assert not imported & {"dagster", "great_expectations", "lancedb", "pandas", "openai", "onnxruntime", "ragas"}
    assert published.snapshot() == before


def test_help_imports_nothing_slow():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "qacgen", "--help"], capture_output=True)
    imported = set(re.findall(r"\| +(\w+)$", done.stderr.decode(), re.MULTILINE))
    assert b"lineage" in done.stdout and "typer" in imported
    assert not imported & {"dagster", "pydantic", "numpy", "pyarrow", "rich"}


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


BAD_INPUT = {
    "missing file": (["{}/absent.pdf"], "absent.pdf"),
    "empty file": (["{}/empty.pdf"], "empty"),
    "not a PDF": (["{}/image.pdf"], "image.pdf"),
    "unknown chapter": (["--sample", "--chapters", "7"], "--chapters 7: no such chapter"),
    "unsafe book id": (["--sample", "--book", "../x"], "--book"),
    "two counts": (["--sample", "--questions", "3", "--per-chapter", "2"], "one of them"),
    "unknown format": (["--sample", "--formats", "open,essay"], "Choose from open, mcq, structured"),
    "cap without a price": (["--sample", "--per-chapter", "6", "--max-cost", "1"], "price"),
    "dead endpoint": (["--sample", "--model", "m", "--base-url", "http://127.0.0.1:{port}/v1"], "127.0.0.1"),
    "misspelt key": (["--sample"], "Did you mean `questions_per_book`"),
}


@pytest.mark.parametrize("case", BAD_INPUT)
def test_bad_input_gets_a_short_message_and_creates_no_home(fresh, case):
    (fresh.folder / "empty.pdf").touch()
    (fresh.folder / "image.pdf").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    if case == "misspelt key":
        fresh.configure(question_per_book=3)
    arguments, cause = BAD_INPUT[case]
    result = fresh.command("run", *(each.format(fresh.folder, port=closed_port()) for each in arguments))
    message = result.stderr.partition("qacgen: ")[2]
    assert (result.exit_code, fresh.snapshot()) == (2, None)
    assert cause in message and len(message.splitlines()) <= 2


def test_bad_input_leaves_a_used_home_as_it_was(published):
    before = published.snapshot()
    (notes := published.folder / "notes.md").write_text(NOTES)
    assert published.command("run", notes, "--book", "sample", "--chapters", "2").exit_code == 2
    assert published.snapshot() == before


def test_a_dry_run_estimates_at_the_configured_price_and_writes_nothing(fresh):
    fresh.configure(prices={"scripted": {"input": 1.0, "output": 10.0}})
    estimate = fresh.json("run", "--sample", "--questions", "20", "--dry-run")["estimate"]
    assert estimate["items"] == 20 < estimate["calls"]
    assert estimate["cost_usd"] == pytest.approx((estimate["input_tokens"] + 10 * estimate["output_tokens"]) / 1e6)
    assert (fresh.snapshot(), fresh.server.requests) == (None, [])


def test_a_stray_key_earns_a_hint_and_no_hosted_model(fresh, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-stray")
    (fresh.config / "agents.yaml").unlink()
    said = fresh.command("run", "--sample", "--dry-run").stderr
    assert "100 of 100 items to write with embedded" in said and "OPENAI_API_KEY is set but not used" in said


def test_a_bad_book_does_not_stop_the_others_and_no_key_reaches_the_home(fresh, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret-1234")
    (fresh.folder / "bad.pdf").touch()
    (fresh.folder / "notes.md").write_text(NOTES)
    result = fresh.command("run", fresh.folder / "bad.pdf", fresh.folder / "notes.md", "--questions", "9")
    (item, *_) = items = fresh.items(book="notes")
    assert result.exit_code == 2 and "bad.pdf" in result.stderr
    assert f"notes v1 published: {len(items)} of 9 items.\n  {9 - len(items)} short" in result.stdout
    assert f"Q: {item['question']}" in result.stdout
    assert result.stdout.endswith("datasets/default/notes/v1/dataset.jsonl\n")
    assert not any(b"very-secret" in content for content in fresh.snapshot().values() if content)


def test_when_no_item_survives_nothing_is_published_and_the_reasons_are_counted(fresh):
    fresh.server.responder = but("verifier/answerability", {"verdict": "no"}, but("generator/unanswerable", ""))
    (fresh.folder / "notes.md").write_text(NOTES)
    report = fresh.json("run", fresh.folder / "notes.md", "--questions", "1", exit_status=1)
    assert report["datasets"] == [] and not (fresh.path / "datasets").exists()
    reason, count = next(iter(report["rejected"].items()))
    assert f"No item survived: {count} {reason}" in report["errors"][0]["message"]
    assert fresh.book("notes").receipt(Stage.EXPORT) is None


@pytest.mark.parametrize(("language", "answer"), [("fr", "Le livre ne le dit pas."), ("fi", "The book does not say.")])
def test_an_unanswerable_item_is_published_in_any_language(fresh, monkeypatch, language, answer):
    # The script writes English, whatever the book's language is said to be.
    monkeypatch.setattr("qacgen_assets.judged_triplets.rules._reads_as_english", lambda *_: False)
    fresh.configure(reading={"language": language})
    fresh.json("run", "--sample", "--chapters", "1", "--questions", "4")
    assert {item["answer"] for item in fresh.items() if not item["answerable"]} == {answer}


def test_a_file_that_replaces_an_unrelated_book_says_so(published, tmp_path):
    (notes := tmp_path / "sample.md").write_text(NOTES.replace("Clouds", "Mists"))
    result = published.command("run", notes, "--index-only", "--dry-run")
    assert "sample.md shares no chapter with sample.pdf, and replaces it" in result.output


@pytest.mark.parametrize(("home", "message"), [("", "it is empty"), ("why?/h", "`?`"), ("My%20Books/h", "`%20`")])
def test_a_home_that_cannot_work_is_refused(tmp_path, monkeypatch, home, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.md").write_text(NOTES)
    result = CliRunner().invoke(app, ["run", "notes.md", "--index-only", "--home", home])
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_versions_cost_has_every_call_that_was_made_for_it_the_verifiers_too(fresh):
    sent = fresh.json("run", "--sample", "--chapters", "1", "--questions", "4", "--formats", "open,mcq")["usage"]
    counted = fresh.book().latest_version.manifest.usage
    assert any(request.prompt.startswith("verifier/") for request in fresh.server.requests)
    assert (counted.calls, counted.input_tokens) == (sent["calls"], sent["input_tokens"])

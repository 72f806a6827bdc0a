import json
import shutil
from unittest.mock import Mock

import pytest
from junitparser import JUnitXml
from playwright.sync_api import expect, sync_playwright

from qacgen_assets.evaluation_report import asset
from qacgen_assets.evaluation_report.baselines import baseline_runs
from qacgen_assets.evaluation_report.scoring import JUDGED_METRICS
from qacgen_assets.evaluation_report.stored import stored_scores
from qacgen_resources.errors import QacgenError
from qacgen_resources.llm.faults import EndpointDown, EndpointMisconfigured
from qacgen_resources.llm.gateway import Gateway
from tests.support.rag_server import rag_server
from tests.support.scored_items import gold, item
from tests.support.scripted_author import but

pytestmark = pytest.mark.slow


@pytest.fixture
def rows(published):
    """Those of answerable items first."""
    return sorted(gold(published.items()), key=lambda row: not row["contexts"])


@pytest.fixture
def scored(published):
    def scored(rows, *arguments, exit_status=0):
        (path := published.folder / "mine.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        return published.json("eval", "sample", "--predictions", path, *arguments, exit_status=exit_status)

    return scored


def failed_gates(report):
    return {(gate["kind"], gate["metric"]) for gate in report["gates"] if not gate["passed"]}


def test_the_gold_items_score_one_without_a_model_call(published, scored, rows):
    report = scored(rows)
    perfect = ("recall@5", "ndcg@10", "mrr", "exact_match", "token_f1", "abstention", "predicted")
    assert ([report["metrics"][name] for name in perfect], report["passed"]) == ([1] * 7, True)
    assert report["intervals"].keys() == report["metrics"].keys()
    assert [group["predicted"]["items"] for group in report["breakdown"]["chapter"].values()] == [5, 5, 5]
    assert published.server.requests == published.server.embedding_requests == []


def test_a_threshold_sets_the_exit_status_and_the_junit_file(published, scored, rows):
    junit = published.folder / "ci" / "eval.xml"
    broken = [{"id": rows[0]["id"], "error": "<b>\x00\x1b & ]]>"}, *rows[1:]]
    report = scored(broken, "--threshold", "recall@5=1", "--threshold", "MRR>=0.5", "--junit", junit, exit_status=1)
    assert (report["passed"], failed_gates(report)) == (False, {("threshold", "recall@5")})
    (suite,) = JUnitXml.fromfile(str(junit))
    assert {case.name: case.is_passed for case in suite} == {"predicted": True, "recall@5": False, "mrr": True}
    assert {each.name: float(each.value) for each in suite.properties()} == report["metrics"]


def test_a_fall_from_the_saved_baseline_fails_until_it_is_saved_anew(published, scored, rows):
    scored(rows, "--save-baseline")
    assert scored(rows)["comparisons"]["saved baseline"]["mrr"]["difference"] == 0
    assert ("regression", "recall@5") in failed_gates(scored(rows[2:], exit_status=1))
    without_answers = [{"id": row["id"], "contexts": row["contexts"]} for row in rows]
    assert ("regression", "token_f1") in failed_gates(scored(without_answers, exit_status=1))
    assert published.json("eval", "sample", "--baseline", "dense")["passed"]
    scored(rows[2:], "--save-baseline")
    assert scored(rows[2:])["passed"]


def test_a_baseline_file_is_compared_on_the_items_that_it_shares(published, scored, rows):
    document, path = scored(rows), published.folder / "baseline.json"
    del document["scores"][rows[0]["id"]]
    path.write_text(json.dumps(document))
    assert "It has 14 of these 15 items" in scored(rows[1:], "--baseline-file", path)["notes"][-1]
    assert not scored(rows[2:], "--baseline-file", path, exit_status=1)["passed"]


def test_an_endpoint_is_scored_and_one_that_never_answers_fails(published, rows):
    by_id, saved = {row["id"]: row for row in rows}, published.folder / "saved.jsonl"
    with rag_server(lambda body: by_id[body["id"]]) as server, rag_server(lambda _: (500, b"boom")) as broken:
        options = ["--header", "X-Key: k", "--compare", broken.url, "--save-predictions", saved]
        report = published.json("eval", "sample", "--url", server.url, *options)
        failed = published.json("eval", "sample", "--url", broken.url, "--save-baseline", exit_status=1)
    assert report["comparisons"][broken.url]["ndcg@10"]["difference"] == report["metrics"]["ndcg@10"] == 1
    assert (server.headers[0]["X-Key"], broken.headers[0]["X-Key"]) == ("k", None)
    assert (failed["failed"], failed["notes"][-1][:21]) == (
        dict.fromkeys(by_id, "HTTP 500 boom"),
        "No baseline was saved",
    )
    assert published.json("eval", "sample", "--predictions", saved)["metrics"] == report["metrics"]


def test_the_judge_scores_through_the_gateway_and_is_paid_once(published, scored, rows):
    def recall(request):
        return {"classifications": [{"statement": "s", "reason": "r", "attributed": flag} for flag in (1, 0)]}

    published.server.responder = but("ragas/recall", recall)
    answerable = sum(bool(row["contexts"]) for row in rows)
    few = [{**rows[0], "answer": "Herons migrate before bicycles."}, *rows[1:3]]
    assert published.command("eval", "sample", "--judge", "--max-calls", "2").exit_code == 3
    report = scored(few, "--judge", exit_status=1)
    assert [
        report["metrics"][name] * answerable for name in ("faithfulness", "context_precision", "context_recall")
    ] == (pytest.approx([2, 3, 1.5], abs=1e-4))
    assert failed_gates(report) == {("threshold", name) for name in JUDGED_METRICS if name != "correctness"}
    assert report["usage"]["calls"] > scored(few, "--judge", exit_status=1)["usage"]["calls"] == 0


def test_the_embedded_model_is_no_judge_unless_named_even_at_an_address(published):
    published.configure({"models": {"chat": {"model": "embedded"}}})
    result = published.command("eval", "sample", "--judge")
    assert (result.exit_code, published.server.requests) == (2, []) and "no model is named" in result.stderr


def test_a_judge_and_not_shared_words_decides_which_answers_are_misses(published, scored, rows):
    def grade(request):
        return {"reason": "r", "grade": "wrong" if "Never" in request.last_message else "right"}

    published.server.responder = but("evaluation/correctness", grade)
    said = [rows[0] | {"answer": f"Never {rows[0]['answer']}"}, rows[1] | {"answer": "Put otherwise."}, *rows[2:]]
    page = published.folder / "report.html"
    report = scored(said, "--judge", "--report", page, "--threshold", "correctness=1", exit_status=1)
    assert [report["scores"][row["id"]]["correctness"] for row in rows[:2]] == [0, 1]
    assert ("threshold", "correctness") in failed_gates(report)
    assert (page.read_text().count("Answer judged wrong"), "Answer differs" in page.read_text()) == (1, False)


def test_a_live_systems_replies_outlast_the_judges_budget(published, rows):
    by_id = {row["id"]: row for row in rows}
    with rag_server(lambda body: by_id[body["id"]]) as server:
        stopped = published.command("eval", "sample", "--url", server.url, "--judge", "--max-calls", "2")
    (saved,) = published.folder.rglob("predictions-1.jsonl")
    assert stopped.exit_code == 3 and str(saved) in stopped.output
    assert published.json("eval", "sample", "--predictions", saved)["metrics"]["exact_match"] == 1


@pytest.mark.parametrize(
    ("failure", "exit_status"),
    [(EndpointDown("No credit."), 1), (EndpointMisconfigured("Bad key."), 2), (KeyboardInterrupt(), 130)],
)
def test_a_live_systems_replies_outlast_any_failure_of_the_judge(published, rows, monkeypatch, failure, exit_status):
    monkeypatch.setattr(Gateway, "chat", Mock(side_effect=failure))
    by_id = {row["id"]: row for row in rows}
    with rag_server(lambda body: by_id[body["id"]]) as server:
        stopped = published.command("eval", "sample", "--url", server.url, "--judge")
    (saved,) = published.folder.rglob("predictions-1.jsonl")
    assert stopped.exit_code == exit_status and str(saved) in stopped.stderr and str(failure) in stopped.stderr
    assert len(saved.read_text().splitlines()) == len(rows)


def test_a_verdict_that_cannot_be_read_is_null_and_passes_no_gate(published, scored, rows):
    published.server.responder = but("ragas/recall", "no idea")
    report = scored([{"id": row["id"], "contexts": row["contexts"]} for row in rows], "--judge", exit_status=1)
    assert report["scores"][rows[0]["id"]]["context_recall"] is None
    assert report["metrics"].keys() & set(JUDGED_METRICS) == {"context_precision"}
    assert failed_gates(report) == {("threshold", "context_recall")}


def test_tuning_picks_the_best_weight_on_a_grid_from_lexical_to_dense(published):
    report = published.json("eval", "sample", "--tune")
    scores, stored = report["tuning"]["scores"], stored_scores(published.book().latest_version)
    assert list(scores) == [str(step / 10) for step in range(11)]
    assert (scores["0.0"], scores["1.0"]) == (stored["bm25"]["ndcg@10"], stored["dense"]["ndcg@10"])
    assert report["metrics"]["ndcg@10"] == scores[str(report["tuning"]["alpha"])] == max(scores.values())
    assert f"alpha: {report['tuning']['alpha']}" in published.command("eval", "sample", "--tune").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--baseline", "bm25", "--predictions", "p.jsonl"], "Give one"),
        (["--threshold", "recal@5=0.5"], "Did you mean recall@1 or recall@3 or recall@5"),
        (["--threshold", "mrr=80"], "runs from 0 to 1"),
        (["--threshold", "mrr"], "as in mrr=0.7"),
        (["--threshold", "faithfulness=0.5"], "needs a judge"),
        (["--compare", "bm26"], "no such file. Name a predictions file, a URL, or one of bm25"),
        (["--baseline-file", "gone.json"], "Add --save-baseline"),
        (["--predictions", "p.jsonl", "--report", "p.jsonl"], "would overwrite an input"),
        (["--version", "v9"], "has no version v9"),
    ],
)
def test_bad_usage_is_refused_with_its_remedy(first_run, arguments, message):
    result = first_run.command("eval", "sample", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_report_shows_misses_beside_their_pages_and_runs_nothing(published, scored, rows, program):
    hostile = "<script>document.title='ran'</script><img src=x.png>"
    far = [row for row in rows if row["contexts"]][-1]
    wrong = [{"id": rows[0]["id"], "answer": hostile, "contexts": [far["contexts"][0], hostile]}, *rows[1:]]
    report = published.folder / "report.html"
    scored(wrong, "--compare", "bm25", "--report", report)
    missed, other = (next(i for i in published.items() if i["id"] == row["id"]) for row in (rows[0], far))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(report.as_uri())
        sections = ["Scores", "mine.jsonl against bm25", "By type", "By difficulty", "By chapter", "Worst misses"]
        expect(page.locator("h2")).to_have_text(sections)
        expected, returned = page.locator("article section").all()
        expect(expected).to_contain_text(f"page {missed['citations'][0]['page']}")
        expect(expected.locator("mark").first).to_have_text(missed["citations"][0]["quote"])
        expect(returned).to_contain_text(f"1. page {other['context'][0]['page']}")
        expect(returned).to_contain_text(hostile)
        assert requests == [report.as_uri()] and page.locator("script, img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_new_version_gets_the_baselines_scores_and_a_report(published):
    scores = stored_scores(published.book().latest_version)
    shutil.rmtree(published.path / "cache" / "searches")
    assert {name: published.json("eval", "sample", "--baseline", name)["metrics"] for name in scores} == scores
    assert list(scores) == ["bm25", "dense", "hybrid"] and scores["bm25"] != scores["dense"]
    assert "Worst misses" in (published.path / "reports/default/sample/v1/baselines.html").read_text(encoding="utf-8")


def test_the_reranker_reorders_what_hybrid_search_finds(published):
    items = [item({"x": ["x"]}, question="Why does temperature rise with height in the stratosphere?")]
    hybrid, rerank = (
        run.predictions[items[0].id] for run in baseline_runs(published.book(), items, ["hybrid", "rerank"])
    )
    assert rerank.contexts != hybrid.contexts and sorted(rerank.contexts) == sorted(hybrid.contexts)
    assert "ozone absorbs" in rerank.contexts[0]


def test_a_report_that_fails_leaves_the_dataset_standing_and_is_made_next_time(published, monkeypatch):
    def fail(*_):
        raise QacgenError("the embedder is away.")

    published.configure(evaluation={"baselines": ["rerank"]})
    with monkeypatch.context() as patch:
        patch.setattr(asset, "baseline_runs", fail)
        result = published.command("run", "--json")
    assert (result.exit_code, json.loads(result.stdout)["datasets"][0]["version"]) == (0, "v1")
    assert "its baselines were not scored. the embedder is away." in result.stderr
    published.configure(evaluation={"baselines": ["bm25"]})
    assert published.json("run")["usage"]["calls"] == 0
    assert list(stored_scores(published.book().latest_version)) == ["bm25"]


def test_an_output_never_replaces_a_book(published):
    book = published.path / "raw/default/sample.pdf"
    result = published.command("eval", "sample", "--save-predictions", book)
    assert result.exit_code == 2
    assert book.read_bytes().startswith(b"%PDF")

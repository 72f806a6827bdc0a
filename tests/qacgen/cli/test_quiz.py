import json
from collections import Counter

import pytest

from qacgen_assets.reviews.desk import Desk
from tests.support.scripted_author import author, but
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.slow


def test_a_quiz_has_exactly_its_items_with_lineage_reviews_and_exports_and_leaves_the_dataset_alone(published):
    before, request, out = published.items(), published.book().request, published.folder / "quiz.xml"
    words = "two MCQs on air pressure, three questions on clouds and one structured question on chapter 1"
    quiz = published.json(
        "quiz",
        words,
        "--format",
        "moodle",
        "--out",
        out,
        "--model",
        "other",
        "--base-url",
        published.server.base_url,
        "--profile",
        "lean",
    )
    assert (quiz["status"], quiz["id"], quiz["requested"], quiz["shortfalls"]) == ("made", "q1", 6, [])
    assert [item["format"] for item in quiz["items"]] == ["mcq"] * 2 + ["open"] * 3 + ["structured"]
    assert all(citation["verified"] and citation["page"] for item in quiz["items"] for citation in item["citations"])
    assert all("cloud" in item["context"][0]["text"].lower() for item in quiz["items"][2:5])
    quotes = Counter(citation["quote"] for item in quiz["items"] for citation in item["citations"])
    assert max(quotes.values()) == 1
    assert quiz["files"] == [str(out)] and out.read_text().count('type="multichoice"') == 2
    assert published.book().request == request

    choice, dropped = quiz["items"][:2]
    history = published.json("lineage", choice["id"])
    assert (history["status"], history["quizzes"]) == ("current", ["q1"]) and history["attempts"]
    made = {each["asset"]: each["run_id"] for each in history["materializations"]}
    assert set(made) == {"raw_pdf", "parsed_markdown", "semantic_chunks", "embeddings", "quizzes"}
    with published.instance() as instance:
        assert instance.get_run_by_id(made["quizzes"]).is_success

    desk = Desk(published.book())
    assert all(desk.entry(item["id"]).brief.in_queue for item in quiz["items"])
    desk.edit(choice["id"], 0, {"question": f"Tell me: {choice['question']}"})
    desk.discard(dropped["id"], 0)
    desk.accept(quiz["items"][-1]["id"], 0)
    published.json("run")
    assert published.items() == before

    exported = published.json("export", "--quiz", "q1", "--format", "jsonl", "--out", published.folder / "quiz.jsonl")
    lines = [json.loads(line) for line in (published.folder / "quiz.jsonl").read_text().splitlines()]
    assert [line["id"] for line in lines] == [item["id"] for item in quiz["items"] if item is not dropped]
    assert lines[0]["question"].startswith("Tell me") and lines[0]["ragas_scores"]["faithfulness"] is not None
    assert exported["warnings"] == ["q1: left out after review: 1 discarded."]

    published.server.requests.clear()
    again = published.json("quiz", "3 questions about clouds")
    assert again["id"] == "q2" and sorted(again["reused"]) == sorted(item["id"] for item in quiz["items"][2:5])
    assert not [each for each in published.server.requests if each.prompt]


def test_a_quiz_that_falls_short_says_why_and_never_passes_easy_items_off_as_hard(published):
    published.server.responder = but("verifier/support", {"verdict": "no"})
    strict = published.json("quiz", "two hard questions on section 1.2", "--strict", exit_status=1)
    (shortfall,) = strict["shortfalls"]
    assert strict["items"] == [] and shortfall["missing"] == 2
    assert "--model" in shortfall["message"]

    closest = published.json("quiz", "one recall calculation question on chapter 1")
    assert [item["question_type"] != "calculation" for item in closest["items"]] == [True]
    assert "stand in for 1" in closest["shortfalls"][0]["message"]


def test_a_structured_item_only_stands_in_for_an_easy_one(published):
    words = "one easy structured question on chapter 1"
    strict = published.json("quiz", words, "--strict", exit_status=1)
    closest = published.json("quiz", words)
    assert (strict["items"], strict["usage"]["calls"]) == ([], 0)
    assert [(item["format"], item["difficulty"]) for item in closest["items"]] == [("structured", "advanced")]
    assert [quiz["shortfalls"][0]["stand_ins"] for quiz in (strict, closest)] == [0, 1]
    assert all("is always advanced. Open" in quiz["shortfalls"][0]["message"] for quiz in (strict, closest))


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("make me a quiz", "clarify", "vague"),
        ("3 true or false questions on clouds", "clarify", "unsupported_format"),
        ("3 questions on clouds and medieval poetry", "refused", "not_covered"),
        ("3 questions on chapter 9", "refused", "not_covered"),
        ("good morning", "refused", "greeting"),
    ],
)
def test_a_refusal_or_a_question_back_is_no_error_and_writes_nothing(published, words, status, reason):
    reply = published.json("quiz", words)
    assert (reply["status"], reply["reason"], reply["items"]) == (status, reason, [])
    assert not (published.path / "quizzes").exists()
    assert not [each for each in published.server.requests if each.prompt]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["500 questions on clouds"], "1 to 50"),
        (["3 questions on clouds", "--format", "moodle"], "--out"),
        (["3 questions on clouds", "--format", "word", "--out", "x"], "word"),
        ([" "], "empty"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(first_run, arguments, message):
    result = first_run.command("quiz", *arguments)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    ("form", "out", "message"),
    [
        ("exam", "quiz.pdf", "writes no PDF"),
        ("moodle", "paper.html", "--force"),
        ("exam", "paper.html", "--force"),
        ("exam", ".", "--force"),
        ("beir", "paper.html", "needs a folder"),
        ("moodle", "paper.html/quiz.xml", "needs a folder"),
    ],
)
def test_a_place_that_cannot_take_the_export_is_refused_before_the_quiz_is_paid_for(published, form, out, message):
    (own := published.folder / "paper.html").write_text("My own paper")
    result = published.command("quiz", "a question on clouds", "--format", form, "--out", published.folder / out)
    assert result.exit_code == 2 and message in result.stderr
    assert not (published.path / "quizzes").exists() and own.read_text() == "My own paper"


def test_force_lets_a_quiz_replace_a_file(published):
    (own := published.folder / "quiz.xml").write_text("My own quiz")
    published.json("quiz", "one question on chapter 1", "--format", "moodle", "--out", own, "--force")
    assert "<quiz>" in own.read_text()


def test_a_served_embedded_model_that_is_down_stops_a_quiz_unless_stock_fills_it(published):
    with ScriptedServer(author) as stopped:
        served = ("--model", "embedded", "--base-url", stopped.base_url)
    for request in (["3 questions on clouds", "--fresh"], ["20 questions on chapter 1"]):
        result = published.command("quiz", *request, *served)
        assert result.exit_code == 2 and "Cannot reach" in result.stderr
        assert not (published.path / "quizzes").exists()
    assert len(published.json("quiz", "one question on chapter 1", *served)["reused"]) == 1

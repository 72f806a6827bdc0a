import json

import pytest
from typer.testing import CliRunner

from qacgen.cli.main import app
from qacgen_resources.verifier.embedded import EmbeddedVerifier
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

CONTEXT = (
    "Basalt forms when lava cools quickly at the surface. Granite cools slowly underground, so its crystals are large."
)
GOOD = {"question": "Which rock forms when lava cools quickly?", "answer": "basalt", "context": CONTEXT}
SUM = {
    "question": "A cart covers 12 m in 4 s. What is its speed?",
    "context": "Speed is the distance covered divided by the time taken.",
    "expression": "12 m / (4 s)",
}
NO_ANSWER = {"answer": "The book does not say.", "answerable": False}
ROWS = {
    "wrong": GOOD | {"answer": "granite"},
    "good": GOOD,
    "copy": GOOD,
    "reworded": GOOD | {"question": "What rock is formed when lava cools quickly?"},
    "leaning": GOOD | {"question": "According to the passage, which rock forms when lava cools quickly?"},
    "absent": GOOD | {"question": "Who first described marble?", "answer": "Pliny"},
    "bare": GOOD | {"context": ""},
    "sum": SUM | {"answer": "3 m/s"},
    "bad sum": SUM | {"answer": "48 m/s"},
    "meant absent": NO_ANSWER | {"question": "How deep is the deepest mine?", "context": []},
    "not absent": GOOD | NO_ANSWER,
}


def audit(folder, rows, *options):
    path = folder / "set.jsonl"
    path.write_text("\n".join(json.dumps({"id": name} | row) for name, row in rows.items()))
    return CliRunner().invoke(app, ["audit", str(path), "--home", str(folder / "home"), *options])


def items_of(result):
    assert result.exit_code == 0, result.stderr
    return {item.pop("id"): item for item in json.loads(result.stdout)["items"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("audit")


@pytest.fixture(scope="module")
def items(folder):
    return items_of(audit(folder, ROWS, "--json"))


def test_each_row_gets_its_reasons_in_the_files_order(items):
    assert [(name, item["reasons"]) for name, item in items.items()] == [
        ("wrong", ["unsupported_answer"]),
        ("good", []),
        ("copy", ["duplicate"]),
        ("reworded", ["duplicate"]),
        ("leaning", ["refers_to_source"]),
        ("absent", ["unsupported_answer", "unanswerable"]),
        ("bare", ["no_context"]),
        ("sum", []),
        ("bad sum", ["wrong_calculation"]),
        ("meant absent", []),
        ("not absent", ["answerable_after_all"]),
    ]
    assert [name for name, item in items.items() if item["accepted"]] == ["good", "sum", "meant absent"]


@pytest.mark.parametrize(
    ("frame", "is_new"),
    [("{} [1].", False), ("1. {} [1][2].", False), ("{} in 3 days [1].", True), ("{} [42].", True), ("7. {}.", True)],
)
def test_a_citation_mark_is_no_number_of_the_answers(folder, frame, is_new):
    rows = {"cited": GOOD | {"answer": frame.format("Basalt forms when lava cools quickly")}}
    assert ("unsupported_number" in items_of(audit(folder, rows, "--json"))["cited"]["reasons"]) is is_new


def test_support_is_computed_for_rows_that_a_rule_rejects(items):
    supported = [name for name, item in items.items() if item["support"] > 0.5]
    assert supported == ["good", "copy", "reworded", "leaning", "sum", "meant absent"]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("Is a whale a fish?", "No, a whale is not a fish.", "Yes, a whale is not a fish."),
        ("Can bats fly?", "Yes, bats are mammals that can fly.", "No, bats are mammals that can fly."),
        (
            "At what temperature does mercury freeze?",
            "Mercury, a liquid metal, freezes at a temperature of −39 °C.",
            "Mercury, a liquid metal, freezes at a temperature of 39 °C.",
        ),
    ],
)
def test_one_wrong_word_or_sign_fails_a_sentence_that_is_otherwise_true(tmp_path, question, right, wrong):
    context = (
        "A whale is a mammal, and not a fish. Bats are mammals that can fly. "
        "Mercury is a metal that is liquid at room temperature. It freezes at –39 °C."
    )
    rows = {answer: {"question": question, "answer": answer, "context": context} for answer in (wrong, right)}
    judged = items_of(audit(tmp_path, rows, "--json"))
    assert (judged[right]["reasons"], judged[wrong]["support"]) == ([], 0)
    assert "unsupported_answer" in judged[wrong]["reasons"]


def test_no_home_is_created(items, folder):
    assert not (folder / "home").exists()


def test_the_report_counts_faults_and_keeps_text_as_text(tmp_path):
    result = audit(tmp_path, {"good": GOOD, "[red]\x1b[2J": ROWS["wrong"]})
    assert "[red]\ufffd[2J: unsupported_answer" in result.stdout
    assert result.stdout.endswith("1 of 2 rows accepted.\n     1 unsupported\n")


def test_a_missing_file_is_bad_input(tmp_path):
    result = CliRunner().invoke(app, ["audit", str(tmp_path / "none.csv")])
    assert result.exit_code == 2
    assert "none.csv: cannot be read" in result.stderr


def test_a_language_that_the_verifier_lacks_needs_a_named_model(tmp_path):
    rows = {
        "ru": {"question": "Что плавает в воде?", "answer": "лёд", "context": "Лёд плавает в воде.", "language": "ru"}
    }
    refused = audit(tmp_path, rows)
    assert refused.exit_code == 2
    assert "Russian" in refused.stderr
    with ScriptedServer(lambda request: {"verdict": "no"}) as server:
        judged = audit(tmp_path, rows, "--json", "--model", "scripted", "--base-url", server.base_url)
    assert items_of(judged)["ru"] == {
        "support": 0,
        "accepted": False,
        "reasons": ["unsupported_answer", "unanswerable"],
    }


def test_an_audit_has_one_cap_for_all_its_languages_and_status_counts_its_calls(tmp_path):
    rows = {language: GOOD | {"answer": language, "language": language} for language in ("ru", "de", "fr")}
    with ScriptedServer(lambda request: {"verdict": "no"}) as server:
        stopped = audit(tmp_path, rows, "--model", "scripted", "--base-url", server.base_url, "--max-calls", "3")
    status = CliRunner().invoke(app, ["status", "--home", str(tmp_path / "home"), "--json"])
    assert (stopped.exit_code, len(server.requests), json.loads(status.stdout)["usage"]["calls"]) == (3, 3, 3)


def test_a_named_model_judges_only_the_rows_that_pass_the_cheap_checks(tmp_path):
    def doubter(request):
        if request.prompt == "ragas/statements":
            return {"statements": ["Basalt forms."]}
        return {"statements": [{"statement": "Basalt forms.", "reason": "no", "verdict": 0}]}

    with ScriptedServer(doubter) as server:
        options = ("--json", "--model", "scripted", "--base-url", server.base_url)
        judged = items_of(audit(tmp_path, {"good": GOOD, "leaning": ROWS["leaning"]}, *options))
    assert [item["reasons"] for item in judged.values()] == [["low_faithfulness"], ["refers_to_source"]]
    assert [request.prompt for request in server.requests if request.prompt.startswith("ragas")] == [
        "ragas/statements",
        "ragas/verdicts",
    ]


def judged_by(tmp_path, rows, replies):
    """By a model that finds nothing wrong, except for its `replies` to some prompts."""

    def respond(request):
        if request.prompt in replies:
            return replies[request.prompt](request)
        if request.prompt == "ragas/verdicts":
            return {"statements": [{"statement": "s", "reason": "r", "verdict": 1}]}
        if request.prompt == "ragas/relevancy":
            return {"question": next(iter(rows.values()))["question"], "noncommittal": 0}
        return {"verdict": "yes"} if request.prompt.startswith("verifier/") else author(request)

    with ScriptedServer(respond) as server:
        return items_of(audit(tmp_path, rows, "--json", "--model", "scripted", "--base-url", server.base_url))


@pytest.mark.parametrize(
    "row",
    [
        {"question": "Can basalt come from lava?", "answer": "Yes."},
        {"question": "Why are the crystals of granite large?", "answer": "Subterranean solidification is unhurried."},
        {"context": ["Rain falls from clouds.", "Winds blow at sea.", CONTEXT]},
    ],
)
def test_a_named_model_accepts_a_right_row_whatever_its_words_or_the_order_of_its_contexts(tmp_path, row):
    replies = {
        "ragas/precision": lambda request: {"reason": "r", "verdict": int("Granite cools" in request.last_message)},
        "critic/review": lambda request: author(request) | {"agreement": 2},
    }
    judged = judged_by(tmp_path, {"right": GOOD | row}, replies)["right"]
    assert judged["reasons"] == [] and judged["support"] >= 0.5


def test_a_named_model_works_out_a_sum_without_its_answer_and_checks_a_given_formula(tmp_path):
    def working(request):
        assert "m/s" not in request.last_message
        return {"expression": SUM["expression"]}

    bare = SUM | {"expression": None}
    rows = {
        "right": bare | {"answer": "3 m/s, or 10.8 km/h"},
        "wrong": bare | {"answer": "5 m/s"},
        "embroidered": bare | {"answer": "3 m/s, as was shown in 1987 with 450 carts"},
        "misapplied": SUM | {"answer": "48", "expression": "12 * 4"},
    }
    replies = {
        "audit/working": working,
        "verifier/support": lambda request: {"verdict": "no" if "48" in request.last_message else "yes"},
    }
    assert [(item["support"], item["reasons"]) for item in judged_by(tmp_path, rows, replies).values()] == [
        (1, []),
        (0, ["wrong_calculation"]),
        (0, ["unsupported_number"]),
        (0, ["unsupported_answer"]),
    ]


def test_a_row_that_a_named_model_reviews_meets_the_verifier_once(tmp_path, monkeypatch):
    verified = []
    monkeypatch.setattr(EmbeddedVerifier, "support", lambda _, rows: verified.extend(rows) or [0.9])
    assert judged_by(tmp_path, {"good": GOOD}, {})["good"] == {"support": 0.9, "accepted": True, "reasons": []}
    assert verified == [tuple(GOOD.values())]


def test_a_named_model_has_the_last_word_on_a_yes_or_no(tmp_path):
    row = GOOD | {"question": "Does granite cool quickly?", "answer": "Yes, granite cools slowly underground."}
    assert judged_by(tmp_path, {"row": row}, {})["row"]["support"] == 1


def test_a_named_model_in_doubt_does_not_overrule_the_verifier(tmp_path):
    replies = {"verifier/support": lambda request: {"verdict": "partly"}}
    judged = judged_by(tmp_path, {"wrong": GOOD | {"answer": "Limestone"}}, replies)["wrong"]
    assert judged["reasons"] == ["unsupported_answer"]


def test_a_rejected_row_has_the_models_remark(tmp_path):
    replies = {
        "critic/review": lambda request: author(request) | {"concept_coverage": 3, "fault": "It gives one of two."}
    }
    judged = judged_by(tmp_path, {"thin": GOOD}, replies)["thin"]
    assert (judged["reasons"][0], judged["remark"]) == ("concepts_not_covered", "It gives one of two.")


def test_a_named_judge_overrules_the_critics_own_model_and_needs_no_other_roles_server(tmp_path):
    with ScriptedServer(lambda request: {"verdict": "no"}) as own:
        stopped = own.base_url
    roles = {role: {"model": "configured", "base_url": stopped} for role in ("generator", "critic")}
    (tmp_path / "agents.yaml").write_text(json.dumps({"models": roles | {"verifier": "critic"}}))
    with ScriptedServer(lambda request: {"verdict": "no"}) as server:
        options = ("--json", "--config", str(tmp_path), "--model", "scripted", "--base-url", server.base_url)
        judged = items_of(audit(tmp_path, {"good": GOOD}, *options))
    assert judged["good"]["reasons"] == ["unsupported_answer", "unanswerable"]
    assert {request.body["model"] for request in server.requests} == {"scripted"}


def test_a_structured_item_is_judged_by_its_parts(tmp_path):
    def structured(question, answer):
        parts = [GOOD, {"question": question, "answer": answer}]
        return GOOD | {"question": f"(a) {GOOD['question']}\n(b) {question}", "answer": "(a) … (b) …", "parts": parts}

    rows = {
        "sound": structured("Which rock cools slowly underground?", "granite"),
        "unsound": structured("Who first described marble?", "Pliny"),
    }
    judged = items_of(audit(tmp_path, rows, "--json"))
    assert [item["reasons"] for item in judged.values()] == [[], ["unsupported_answer", "unanswerable"]]
    assert judged["unsound"]["support"] < 0.5 < judged["sound"]["support"]


def test_an_unanswerable_item_is_known_in_a_format_that_cannot_mark_it(tmp_path):
    row = {"question": "How deep is the deepest mine?", "answer": NO_ANSWER["answer"], "context": []}
    assert items_of(audit(tmp_path, {"good": GOOD, "absent": row}, "--json"))["absent"]["accepted"]

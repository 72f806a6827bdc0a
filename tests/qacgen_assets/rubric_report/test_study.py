import re
from pathlib import Path
from types import SimpleNamespace

import dagster as dg
import pytest
from starlette.testclient import TestClient

from qacgen.studio.app import build_app
from qacgen.studio.state import Studio
from qacgen_assets.rubric_report.alignment import Aligner
from qacgen_assets.rubric_report.bank import BankQuestion
from qacgen_assets.rubric_report.judges import ModelJudge, VerifierJudge
from qacgen_assets.rubric_report.matching import _unsaid
from qacgen_assets.rubric_report.panel import cautions, panel
from qacgen_assets.rubric_report.rows import StudyItem
from qacgen_assets.rubric_report.rubric import load_rubric
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_resources.lake.tables import from_parquet
from qacgen_resources.llm.request import Reply
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import load_settings
from tests.support.scripted_author import but, cheap_agents, fenced

BANK = """question,options,answer,section
BANK: why does water boil at a lower temperature on a mountain?,,Its vapour has less air pressure to overcome,1.2
BANK: why does sweating cool the body?,,The evaporating water draws its latent heat from the skin,2.1
BANK: what is the fraction of sunlight that a surface reflects?,albedo|ozone|convection|pressure,A,1.3
BANK: what does Figure 2 show?,,A cloud,2.2
"""
ITEM = StudyItem(
    pair=1, origin="baseline", id="1", question="What does a barometer measure?", answer="Air pressure", options=(),
    domain="Air", skill="factoid", question_type="factoid", difficulty="beginner", cognitive_level="remember",
    chunk_id="c", passage="A barometer is an instrument that measures air pressure.", alignment=1,
)  # fmt: skip


def judge(request):
    """One model prefers the bank's questions, one likes all alike, and one can't be understood on sweat."""
    if request.body["model"] == "second" and "BANK: why does sweating" in request.last_message:
        return "Splendid!"
    score = 3 if request.body["model"] == "second" else 5 if "BANK" in request.last_message else 2
    return dict.fromkeys(request.schema["properties"], score)


def test_a_study_matches_judges_reports_and_pays_for_nothing_twice(published):
    published.server.responder = but("rubric/judge", judge)
    (bank := published.folder / "bank.csv").write_text(BANK)
    command = ("rubric", "sample", "--baseline", bank, "--judge", "first", "--judge", "second")
    assert published.command(*command, "--max-calls", 5).exit_code == 3
    report = published.json(*command)

    assert (report["baseline"], report["left_out"]) == (3, {"missing_figure": 1})
    assert report["pairs"] + sum(report["unmatched"].values()) == 3 and report["pairs"] >= 2
    items = from_parquet(StudyItem, Path(report["files"]["items.parquet"]).read_bytes())
    sections = {chunk.id: chunk.section for chunk in published.book().all_chunks()}
    assert {(item.pair, sections[item.chunk_id], len(item.options)) for item in items} == {
        (1, "1.2", 0),
        (2, "2.1", 0),
        (3, "1.3", 4),
    }
    first, second = report["judges"]
    assert [{test["difference"] for test in each["tests"]} - {None} for each in (first, second)] == [{-3}, {0}]
    assert (first["unscored"], second["unscored"], report["disagreement"][0]["same"]) == (0, 1, 0)
    judged = [request for request in published.server.requests if request.prompt == "rubric/judge"]
    assert len({request.body["messages"][0]["content"] for request in judged if request.body["model"] == "first"}) == 1
    assert not any("BANK" in request.text for request in published.server.requests if request not in judged)
    assert any("For 3 of the 3 questions" in warning for warning in report["warnings"])
    for item in items:
        (shared,) = {other.pair_passages for other in items if other.pair == item.pair}
        assert len(shared) > len(item.passage) and all(each in shared for each in item.passage.split("\n\n"))
        assert any(fenced(request)[0] == shared and item.question in request.last_message for request in judged)
    assert "## Judge second: whole sets" in Path(report["files"]["report.md"]).read_text()

    with published.instance() as instance:
        made = instance.get_latest_materialization_event(dg.AssetKey("rubric_report")).asset_materialization
    assert made.metadata["calls"].value == report["usage"]["calls"]

    with TestClient(build_app(Studio(published.settings)), "http://localhost") as studio:
        assert "against bank.csv" in studio.get("/books/default/sample/study").text
        assert (
            studio.get("/books/default/sample/study.svg").content == Path(report["files"]["intervals.svg"]).read_bytes()
        )

    again = published.json(*command)
    assert (again["usage"]["calls"], again["files"]) == (0, report["files"])
    assert published.json("status")["books"][0]["state"] == "current"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--judge", "a", "--judge", "a"], "is both judges"),
        (["--judge", "a", "--judge", "b", "--judge", "c"], "has two judges"),
        (["--rubric", "nothing"], "no such rubric"),
        (["--chapters", "9"], "no such chapter"),
        (["--baseline", "nothing.csv"], "cannot be read"),
    ],
)
def test_bad_input_is_refused_before_any_call(published, options, message):
    (bank := published.folder / "bank.csv").write_text(BANK)
    result = published.command("rubric", "sample", "--baseline", bank, *options)
    assert result.exit_code == 2 and message in result.stderr and not published.server.requests


def test_alignment_weighs_metadata_three_tenths_and_content_seven(published):
    book = published.book()
    aligner = Aligner("sample", book.outline, open_toolkit(book.settings, "default", "en"))
    plain, labelled = (
        aligner.passages(BankQuestion(1, "1", "What is air pressure?", "A force", (), domain, "", None, None))
        for domain in ("", "3.1")
    )
    assert all(each.score == each.content for each in plain)
    assert labelled[0].chunk.section == "3.1" != plain[0].chunk.section
    for each in labelled:
        assert each.score == pytest.approx(0.3 * (each.chunk.section == "3.1") + 0.7 * each.content)


@pytest.mark.parametrize(
    ("labels", "is_told"), [({}, False), ({"skill": "reading a scale"}, True), ({"difficulty": "advanced"}, True)]
)
def test_the_generator_gets_a_note_only_for_what_its_slot_does_not_say(labels, is_told):
    slot = SimpleNamespace(question_type="factoid", difficulty="beginner")
    assert bool(_unsaid(slot, ITEM.model_copy(update=labels))) == is_told


def test_the_banks_skill_reaches_the_generator_as_an_aim_and_not_as_a_rejection(published):
    published.configure(cheap_agents(published.server, "thorough"))
    published.server.responder = but("rubric/judge", judge)
    (bank := published.folder / "bank.csv").write_text(
        "question,answer,skill,difficulty\nWhy does sweating cool the body?,It draws latent heat,tracing energy,hard\n"
    )
    published.json("rubric", "sample", "--baseline", bank, "--judge", "first", "--judge", "second")
    drafts = [each.last_message for each in published.server.requests if each.prompt == "generator/from_section"]
    assert "rejected" not in drafts[0]
    assert all("test the skill “tracing energy”. Make its difficulty advanced" in draft for draft in drafts)


def test_the_critic_keeps_its_server_and_key_as_a_named_judge_and_lends_them_to_no_other(first_run):
    own = {"model": "big", "base_url": "http://127.0.0.1:9/v1", "api_key_env": "JUDGE_KEY"}
    settings = load_settings(agents={"models": {"critic": own}})
    big, other = (seat.settings.endpoint("critic") for seat in panel(first_run.book(), settings, ["big", "other"]))
    assert big.model_dump() == own
    assert other.base_url != own["base_url"] and other.api_key_env == "OPENAI_API_KEY"


def test_the_embedded_judges_come_with_a_plain_warning(first_run):
    settings = load_settings()
    seats = panel(first_run.book(), settings, [])
    assert [seat.name for seat in seats] == ["embedded", "verifier"]
    assert "1.7 billion parameters, and a judge that small is weak" in cautions(seats, settings)[0]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("A1234 B5555 C21-- D3333 E4444 F5551", (1, 4, 1, 3, 1)), ("A1234 B55", None), ("A1294 B5555 C21--" * 2, None)],
)
def test_the_embedded_models_digits_go_to_their_criteria(reply, expected):
    settings, asked = load_settings(), []
    gateway = SimpleNamespace(concurrency=lambda _: 1, chat=lambda r: asked.append(r) or Reply(reply, None, None, None))
    toolkit = SimpleNamespace(settings=settings, prompts=Prompts(settings), gateway=gateway)
    scores = ModelJudge("embedded", load_rubric(settings), toolkit).score(ITEM)
    names = ("correct_answer", "terminology", "no_giveaway", "challenge", "audience_fit")
    assert (scores and tuple(scores[name] for name in names)) == expected
    assert len(re.findall(r"\[1-5\]", asked[0].grammar)) == 22


def test_the_verifier_scores_a_wrong_answer_below_a_right_one():
    settings = load_settings()
    rubric = load_rubric(settings)
    judge = VerifierJudge("verifier", rubric.model_copy(update={"groups": rubric.groups[:1]}), Prompts(settings))
    right, wrong = (judge.score(ITEM.model_copy(update={"answer": answer})) for answer in ("Air pressure", "Rainfall"))
    assert right["correct_answer"] > wrong["correct_answer"]

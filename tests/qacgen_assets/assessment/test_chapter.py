import re
from collections import Counter

import pytest

from qacgen_assets.automation.progress import Tally
from qacgen_assets.reviews.desk import Desk
from qacgen_resources.errors import InputError
from sample_book.build import sample_markdown
from tests.support.scripted_author import author, but

pytestmark = pytest.mark.slow


def formats_in(home):
    return Counter(item["format"] for item in home.items())


def test_all_three_formats_are_written_traced_reviewed_and_carried_into_a_new_edition(published):
    arguments = ["--formats", "open,mcq,structured", "--chapters", "1", "--questions", "3"]
    assert published.json("run", *arguments, "--dry-run")["estimate"]["items"] == 2
    assert (
        list(published.json("run", *arguments)["datasets"][0]["formats"].values()) == [{"items": 1, "requested": 1}] * 3
    )
    by_format = {item["format"]: item for item in published.items()}
    plain, choice, structured = (by_format[name] for name in ("open", "mcq", "structured"))
    assert not {"options", "parts", "review"} & set(plain)
    assert len(set(choice["options"])) == 4 and choice["options"][choice["answer_index"]] == choice["answer"]
    assert {wrong["text"] for wrong in choice["hard_negatives"]} == set(choice["options"]) - {choice["answer"]}
    assert all(choice["option_reasons"])
    parts = structured["parts"]
    assert [(part["cognitive_level"], part["marks"]) for part in parts] == [
        ("remember", 1), ("understand", 2), ("apply", 3), ("analyze", 4),
    ]  # fmt: skip
    assert all(part["citations"] and part["citations"][0] in structured["citations"] for part in parts)
    assert f"(c) {parts[2]['question']}" in structured["question"]
    history = published.json("lineage", structured["id"])
    assert history["attempts"][-1]["reply"] == structured["stimulus"] and len(history["attempts"]) >= 5
    assert "Right option" in published.command("lineage", choice["id"]).stdout

    desk = Desk(published.book())
    options = list(choice["options"])
    options[choice["answer_index"] - 1] = "All of the above"
    entry = desk.edit(choice["id"], 0, {"options": options})
    assert [bool(reason) for reason in entry.text.option_reasons] == [each != "All of the above" for each in options]
    texts = [part.model_dump() for part in desk.entry(structured["id"]).text.parts]
    with pytest.raises(InputError, match="four parts"):
        desk.edit(structured["id"], 0, {"parts": texts[:3]})
    desk.edit(structured["id"], 0, {"parts": [texts[0] | {"marks": 5}, *texts[1:]]})

    published.server.requests.clear()
    report = published.run_edition(sample_markdown() + "\n\nPrinted again.\n")
    assert not [each for each in published.server.requests if not each.prompt.startswith("verifier/")]
    later = {item["id"]: item for item in published.items()}
    assert report["chapters"]["generated"] == [] and set(later) == {item["id"] for item in by_format.values()}
    assert later[choice["id"]]["options"] == options and "catch_all_option" in later[choice["id"]]["review"]["faults"]
    assert (later[structured["id"]]["parts"][0]["marks"], later[structured["id"]]["review"]["faults"]) == (5, [])


def test_a_question_that_gets_no_options_is_replaced_until_the_count_is_reached(published):
    refusals = iter(range(2))
    usual = published.server.responder

    def distractors(request):
        return {"options": []} if next(refusals, None) is not None else usual(request)

    published.server.responder = but("assessment/options/distractors", distractors)
    report = published.json("run", "--formats", "mcq", "--chapters", "2", "--questions", "5")
    assert formats_in(published) == {"mcq": 5} and report["rejected"]["too_few_options"]
    assert published.json("status")["books"][0]["formats"] == ["mcq"]
    assert published.json("run")["usage"]["calls"] == 0


def test_progress_is_not_full_while_a_question_may_still_be_replaced(published, monkeypatch):
    counted, counted_before_options, refusals = [], [], iter(range(4))
    usual = published.server.responder
    monkeypatch.setattr(Tally, "add_one", lambda tally: counted.append(tally._path.parent.name))

    def distractors(request):
        counted_before_options.append(counted.count("judged_triplets"))
        return {"options": []} if next(refusals, None) is not None else usual(request)

    published.server.responder = but("assessment/options/distractors", distractors)
    report = published.json("run", "--formats", "mcq", "--chapters", "2", "--questions", "3")
    assert report["rejected"]["too_few_options"]
    assert max(counted_before_options) < counted.count("judged_triplets") == 3


def test_a_capable_model_sees_the_other_parts_and_one_that_gives_another_away_is_replaced(published):
    drafts, verdicts = [], iter([True])
    types = {"remember": "factoid", "understand": "reasoning", "apply": "application", "create": "application"}

    def respond(request):
        if request.prompt == "generator/from_section":
            drafts.append(request.last_message)
        if request.prompt == "critic/review":
            level = re.search(r'level "(\w+)"', drafts[-1])[1]
            return author(request) | {"cognitive_level": level, "question_type": types.get(level, "analysis")}
        if request.prompt == "assessment/scenarios/parts":
            return {"gives_answer_away": next(verdicts, False), "repeats_a_part": False}
        return author(request)

    published.server.responder = respond
    arguments = ["--formats", "structured", "--chapters", "1", "--questions", "1", "--profile", "thorough"]
    assert published.json("run", *arguments)["rejected"]["clashes_with_a_part"] == 1
    [item] = published.items()
    assert all(f"- {part['question']} (Answer: {part['answer']})" in drafts[-1] for part in item["parts"][1:])
    assert "other parts" not in drafts[0]


def test_open_items_that_a_person_kept_stay_open_and_the_count_holds(published):
    desk = Desk(published.book())
    approved = {item["id"] for item in published.items() if item["chapter"] == "1"}
    for item_id in sorted(approved)[:4]:
        desk.accept(item_id, 0)
    published.json("run", "--formats", "open,mcq", "--chapters", "1", "--questions", "5")
    assert formats_in(published) == {"open": 4, "mcq": 1}


def test_multiple_choice_items_that_a_person_kept_take_the_places_of_a_format_that_is_added(published):
    published.json("run", "--formats", "mcq", "--chapters", "2", "--questions", "2")
    for item in published.items():
        Desk(published.book()).accept(item["id"], 0)
    published.server.requests.clear()
    published.json("run", "--formats", "open,mcq")
    assert formats_in(published) == {"mcq": 2}
    assert not [request for request in published.server.requests if request.prompt.startswith("generator/")]


def test_questions_that_got_no_options_are_the_first_open_items(published, monkeypatch):
    monkeypatch.setattr("qacgen_assets.assessment.chapter.as_multiple_choice", lambda *_, **__: None)
    published.command("run", "--formats", "mcq", "--chapters", "2", "--questions", "1")
    without_options = {item.id for item in published.book().judged() if item.reasons == ("too_few_options",)}
    published.json("run", "--formats", "open")
    [item] = published.items()
    assert item["id"] in without_options


@pytest.mark.parametrize(("formats", "action"), [("open,mcq", "discard"), ("mcq", "discard"), ("mcq", "edit")])
def test_an_item_that_a_person_overruled_does_not_come_back_with_options(published, formats, action):
    desk = Desk(published.book())
    overruled = [item for item in published.items() if item["chapter"] == "1"]
    for item in overruled:
        if action == "edit":
            desk.edit(item["id"], 0, {"answer": "A teacher's answer."})
        else:
            desk.discard(item["id"], 0)
    published.command("run", "--formats", formats, "--chapters", "1", "--questions", str(len(overruled) + 1))
    slots = {desk.entry(item["id"]).judged.slot for item in overruled}
    assert [item.id for item in published.book().judged() if item.format == "mcq" and item.slot in slots] == []
    assert set(formats_in(published)) == {"mcq"}


def test_a_discarded_question_does_not_come_back_in_another_format(published):
    published.json("run", "--formats", "mcq", "--chapters", "1", "--questions", "3")
    desk, discarded = Desk(published.book()), published.items()[:2]
    asked = {attempt.question for item in discarded for attempt in desk.entry(item["id"]).judged.attempts}
    for item in discarded:
        desk.discard(item["id"], 0)
    published.json("run", "--formats", "open")
    questions = {item["question"] for item in published.items()}
    assert len(questions) == 3 and not questions & asked

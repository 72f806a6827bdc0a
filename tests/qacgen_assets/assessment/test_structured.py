import pytest

from qacgen_assets.assessment.clashes import checked_beside
from qacgen_assets.assessment.ladder import slots_by_rung
from qacgen_assets.assessment.parts import with_parts
from qacgen_assets.assessment.scenario import scenario_attempts, scenario_faults
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT
from qacgen_resources.lake.rows.items import Attempt, JudgedPart, Scores
from qacgen_resources.settings import load_settings
from tests.support.answered_items import accepted_item
from tests.support.indexed_books import chapter_chunks
from tests.support.scripted_author import but
from tests.support.scripted_server import ScriptedServer
from tests.support.workshop import toolkit_for

CHUNKS = chapter_chunks(["When a metal rod is heated, it grows longer."])
SINGLE = accepted_item("Suppose a metal rod is heated. What happens?", "It grows longer.", CHUNKS[-1])
PART = JudgedPart(**{name: value for name, value in SINGLE if name in JudgedPart.model_fields}, marks=1)
ITEM = with_parts(SINGLE, [PART] * 4)
ATTEMPT = Attempt(
    number=1,
    question="",
    answer="",
    answerer_reply=None,
    retrieved=(),
    calls=(),
    scores=Scores(),
    reasons=(),
    feedback=(),
)
STORY = "Ana has a forge. She cuts a metal rod. She heats it. Her brother watches. He fetches a ruler."


@pytest.mark.parametrize(
    ("scenario", "faults"),
    [
        (STORY, []),
        (STORY.removesuffix(" He fetches a ruler."), ["scenario_length"]),
        (f"{STORY} She heats it.", ["scenario_length"]),
        (f"{STORY} What will he see?", ["scenario_asks"]),
        (f"Sure, here it is. {STORY}", ["scenario_wording"]),
        (f"{STORY} The rod grows longer.", ["scenario_gives_answer"]),
        (STORY.replace("metal rod", "cake"), ["scenario_off_topic"]),
    ],
)
def test_a_scenarios_faults_are_named(scenario, faults):
    assert scenario_faults(scenario, ITEM) == faults


def test_under_lean_a_scenario_may_report_its_case_but_teach_nothing(tmp_path):
    endings = ["He explains that warm iron shrinks.", "The bar will melt.", "He sees that the metal rod is heated."]
    stories = (STORY.replace("He fetches a ruler.", ending) for ending in endings)
    with ScriptedServer(but("assessment/scenarios/short", lambda request: next(stories))) as server:
        attempts = scenario_attempts(ITEM, CHUNKS, toolkit_for(CHUNKS, server, tmp_path, "lean"))
    assert [each.reasons for each in attempts] == [("scenario_states_facts",), ("scenario_states_facts",), ()]


def test_under_thorough_the_critics_objection_goes_back_to_the_writer(tmp_path):
    verdicts = iter([False, True])

    def review(request):
        return {"is_realistic": True, "agrees_with_book": next(verdicts), "gives_answer_away": False}

    def story(request):
        return STORY.replace("Ana", "Eva") if "contradicted the book" in request.last_message else STORY

    with ScriptedServer(but("assessment/scenarios/review", review, but("assessment/scenarios/full", story))) as server:
        attempts = scenario_attempts(ITEM, CHUNKS, toolkit_for(CHUNKS, server, tmp_path, "thorough"))
    assert [(each.answer[:3], each.reasons) for each in attempts] == [
        ("Ana", ("scenario_contradicts_book",)),
        ("Eva", ()),
    ]


@pytest.mark.parametrize(
    ("profile", "review", "status", "reasons"),
    [
        ("thorough", {"gives_answer_away": False, "repeats_a_part": False}, "accepted", ()),
        ("thorough", {"gives_answer_away": True, "repeats_a_part": False}, "rejected", ("clashes_with_a_part",)),
        ("thorough", {"gives_answer_away": False, "repeats_a_part": True}, "rejected", ("clashes_with_a_part",)),
        ("thorough", "Hard to say.", "unscored", (UNREADABLE_VERDICT,)),
        ("lean", {"gives_answer_away": True, "repeats_a_part": True}, "accepted", ()),
    ],
)
def test_the_critics_model_reads_a_new_part_beside_the_others(tmp_path, profile, review, status, reasons):
    new = accepted_item("Why does a heated rod grow longer?", "Its atoms move apart.", CHUNKS[-1])
    new = new.model_copy(update={"attempts": (ATTEMPT,)})
    with ScriptedServer(but("assessment/scenarios/parts", review)) as server:
        checked = checked_beside(new, [SINGLE], toolkit_for(CHUNKS, server, tmp_path, profile))
    assert (checked.status, checked.reasons) == (status, reasons)
    assert len(checked.attempts[-1].calls) == (profile == "thorough")


def test_under_thorough_the_top_rung_is_never_the_mere_joining_of_two_statements(tmp_path):
    chunks = chapter_chunks(
        [
            "A land breeze is a night wind that blows from the land toward the sea.",
            "Warm air rises because it is less dense than the cool air around it.",
            "Dry air over a desert cools quickly after sunset, and then sinks into the valleys.",
            "A sea breeze is a daytime wind that blows from the sea toward the land.",
        ]
    )
    rungs = slots_by_rung(chunks, "en", load_settings(tmp_path, agents={"profile": "thorough"}))
    assert {(slot.question_type, slot.level) for slot in rungs[3]} == {
        ("analysis", "analyze"),
        ("analysis", "evaluate"),
    }

import pytest

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.judged_triplets.lean_screening import small_model_fault
from qacgen_assets.judged_triplets.stated_fact import stated_fact
from tests.support.indexed_books import chapter_chunks
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer
from tests.support.workshop import toolkit_for


@pytest.mark.parametrize(
    ("question", "answer", "fact"),
    [
        ("Who founded the port?", "The Danes.", "The Danes founded the port."),
        ("In the context of trade, which port was rebuilt?", "Portree", "Portree was rebuilt."),
        ("Which part of the United Kingdom has fjords?", "Scotland", "Scotland has fjords."),
        ("When did the Danes found the port?", "In 1702", "the Danes found the port in 1702."),
        ("When did the Danes found the port?", "After the war", None),
        ("What happens when a port is closed?", "Trade stops", None),
        ("Which party, before 1702, opposed the tax?", "The Whigs", None),
        ("Who did the Danes defeat?", "The Swedes", None),
        ("What do gulls eat when fish are scarce?", "Crabs", None),
        ("What is the term for a river of ice?", "Glacier", None),
    ],
)
def test_an_answer_takes_the_place_of_the_words_that_ask(question, answer, fact):
    assert stated_fact(question, answer, "en") == fact


@pytest.mark.parametrize(
    ("years", "fault"), [("all the years", "unsupported_answer"), ("most of the years", None)], ids=["all", "most"]
)
def test_the_real_verifier_catches_a_question_that_drops_an_exception(tmp_path, years, fault):
    chunks = chapter_chunks(
        ["The Liberals held the mayoralty during all the years, except six, between 1820 and 1860."]
    )
    [slot] = [slot for slot in find_slots(chunks, "en") if slot.question_type == "factoid"]
    draft = Draft(f"Who held the mayoralty during {years} between 1820 and 1860?", "The Liberals", slot.evidence, ())
    with ScriptedServer(author) as server:
        toolkit = toolkit_for(chunks, server, tmp_path, "lean", models={"verifier": "embedded"})
        assert small_model_fault(draft, slot, toolkit) == fault

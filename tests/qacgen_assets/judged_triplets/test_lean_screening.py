"""Sound drafts that the screen for a small model's faults must let through, beside unsound ones like them."""

import pytest

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.judged_triplets.lean_screening import small_model_fault
from tests.support.indexed_books import chapter_chunks
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer
from tests.support.workshop import toolkit_for


@pytest.fixture
def fault_of(tmp_path):
    def screen(passage, kind, question, answer="", title="Chapter"):
        chunks = chapter_chunks([passage], title=title)
        slots = [slot for slot in find_slots(chunks, "en") if slot.question_type == kind]
        slot = max(slots, key=lambda slot: bool(slot.hidden_term))
        draft = Draft(question, answer, slot.evidence, ())
        return small_model_fault(draft, slot, toolkit_for(chunks, server, tmp_path, "lean"))

    with ScriptedServer(author) as server:
        yield screen


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        ("What is the difference between mass and weight?", None),
        ("What is the difference between weight and gravity?", "asks_beside_the_point"),
    ],
)
def test_a_side_of_a_contrast_may_mention_the_other(fault_of, question, fault):
    text = "Mass is a fixed property of a body, whereas weight is the pull of gravity on the mass of that body."
    assert fault_of(text, "comparison", question) == fault


def test_the_words_of_a_title_give_no_answer_away(fault_of):
    entry = {"text": "assignment: A statement that gives a value to a variable.", "kind": "glossary"}
    title = "Variables, values and statements"
    question = f'In the context of {title}, what is meant by "assignment"?'
    assert fault_of(entry, "definition", question, title=title) is None


def test_a_defined_term_is_worth_asking_for_in_the_chapter_that_it_names(fault_of):
    passage = {
        "text": "A slow river of packed ice that flows down a valley is called a glacier.",
        "terms": ("glacier",),
    }
    question = "What is the term for a slow river of packed ice that flows down a valley?"
    assert fault_of(passage, "factoid", question, "Glacier", title="Glaciers") is None


WHO_FOUNDED = "Who founded a harbour board on Skarra in 1702?"
STORY = "It was small. They were poor. It was old.\n\n"


@pytest.mark.parametrize(
    ("fact", "question", "answer", "is_someone"),
    [
        (
            "In 1702 the Danish flag ruled the island of Skarra.",
            "Who ruled the island of Skarra in 1702?",
            "The Danish flag",
            False,
        ),
        ("In 1702 a harbour board was founded on Skarra, the Pier Lords.", WHO_FOUNDED, "The Pier Lords", False),
        ("In 1702 a harbour board was founded on Skarra by the Pier Lords.", WHO_FOUNDED, "The Pier Lords", True),
        ("In 1702 the Danish navy founded a harbour board on Skarra.", WHO_FOUNDED, "The Danish navy", True),
        (
            "In 1702 the herring merchants founded a harbour board on Skarra.",
            WHO_FOUNDED,
            "The herring merchants",
            True,
        ),
        (
            "In 1702 the governor of the isles founded a harbour board on Skarra.",
            WHO_FOUNDED,
            "The governor of the isles",
            True,
        ),
    ],
)
def test_who_did_it_is_answered_by_someone_whom_the_book_names(fault_of, fact, question, answer, is_someone):
    assert fault_of(STORY + fact, "factoid", question, answer) == (None if is_someone else "low_answer_relevancy")


def test_a_fact_is_not_about_a_symbol(fault_of):
    text = "P_c is the pooled proportion of paired Norwegian samples."
    question = "What is the pooled proportion of paired Norwegian samples?"
    assert fault_of(text, "factoid", question, "P_c is the pooled proportion") == "unexplained_symbol"


def test_a_place_did_nothing(fault_of):
    fact = "Skarra had salt works at Portree within ten years after the founding of the colony in 1702."
    question = "Who had salt works on Skarra within ten years after the founding of the colony in 1702?"
    assert fault_of(STORY + fact, "factoid", question, "Portree") == "low_answer_relevancy"


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        ("Why do coastal dunes have a sparse cover of plants?", None),
        ("Why do coastal dunes have a sparser cover of plants than other dunes?", "asks_beside_the_point"),
    ],
)
def test_a_question_adds_no_comparison_of_its_own(fault_of, question, fault):
    text = "Coastal dunes have a sparse cover of plants because salt spray scorches the young leaves."
    assert fault_of(text, "reasoning", question) == fault


def test_a_theorem_must_be_named(fault_of):
    text = "The Persian astronomer Kushyar wrote about the theorem in the tenth century."
    assert fault_of(text, "factoid", "Who wrote about the theorem in the tenth century?", "Kushyar") == "vague_question"


def test_a_capital_that_only_opens_the_answer_makes_no_name(fault_of):
    fact = "In 1702 the Skarra council opposed the salt tax by a vote of nine to two."
    question = "Who opposed the salt tax in the Skarra council in 1702?"
    assert fault_of(STORY + fact, "factoid", question, "Nine to two") == "low_answer_relevancy"

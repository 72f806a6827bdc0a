from types import SimpleNamespace

import pytest

from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.hard_negatives.options import distractors
from qacgen_assets.hard_negatives.term_questions import asking_for_the_term
from qacgen_resources.embedder import open_embedder
from qacgen_resources.settings import load_settings
from qacgen_resources.verifier import embedded_verifier
from tests.support.answered_items import accepted_item
from tests.support.indexed_books import chapter_chunks

SIEGE = "General Alvar surrendered the fort to General Brandt in May."


def glossary(entries):
    return {"text": "\n\n".join(map(": ".join, entries.items())), "kind": "glossary", "terms": tuple(entries)}


def subject_in(chunks, question="Why?", answer="So.", **fields):
    settings = load_settings()
    embedder = open_embedder(settings, "en")
    toolkit = SimpleNamespace(language="en", settings=settings, verifier=embedded_verifier(), embedder=embedder)
    return Miner(chunks, toolkit).subject(accepted_item(question, answer, chunks[2], **fields), may_ask_model=False)


def options_of(chunks, question, answer, **fields):
    return {each.text for each in distractors(subject_in(chunks, question, answer, **fields), [], [], lenient=False)}


def test_a_person_gets_others_of_that_title_and_time_whom_the_quote_does_not_name():
    others = "General Roth marched, General Varga waited, General Oduya sailed, and Captain Dorn hid."
    later = "Long after, General Kessel ruled, and General Tomas Alvar wrote of it."
    chunks = chapter_chunks([SIEGE, others]) + chapter_chunks(["Peace."], key="b") + chapter_chunks([later], key="c")
    options = options_of(chunks, "Who surrendered the fort in May?", "General Alvar")
    assert options == {"General Roth", "General Varga", "General Oduya"}


def test_a_name_with_too_few_like_it_gets_no_options_at_all():
    chunks = chapter_chunks([SIEGE, "General Roth marched on Port Kessel with Captain Dorn."])
    assert options_of(chunks, "Who surrendered the fort in May?", "General Alvar") == set()


@pytest.mark.parametrize(("answer", "count"), [("Pia Kessel", 3), ("Harbour Court", 0), ("Great Marland", 0), (".", 0)])
def test_a_name_that_answers_who_is_a_persons_unless_its_words_say_otherwise(answer, count):
    people = "A court met. Then Ines Roth wrote, Tomas Varga wrote, and Nadia Oduya wrote."
    chunks = chapter_chunks([f"The fort fell to {answer} in May.", people])
    assert len(options_of(chunks, "Who took the fort in May?", answer)) == count


def test_a_term_of_a_book_without_a_glossary_gets_its_family_and_not_its_own_kinds():
    terms = ("normal forces", "tension force", "buoyant force", "linear drag force", "air force")
    uses = {"text": " ".join(f"Draw the {term}. Then measure the {term}." for term in terms), "terms": terms}
    chunks = chapter_chunks(
        ["Air slows a falling leaf by the drag force.", uses, "It is called the drag or air force."]
    )
    options = options_of(chunks, "What slows a falling leaf?", "The drag force")
    assert options == {"The normal force", "The tension force", "The buoyant force"}


def test_options_take_the_keys_capitals():
    entries = {
        "Aneroid Barometer": "an instrument that weighs the air with a sealed box",
        "Fortin Barometer": "an instrument that weighs the air with a leather cistern",
        "Siphon Barometer": "an instrument that weighs the air with a bent tube",
        "Wheel Barometer": "an instrument that weighs the air with a float and pulley",
    }
    chunks = chapter_chunks([glossary(entries), "Each barometer has a wheel or a siphon, said Fortin to Fortin."])
    question, quote = "Which instrument has a sealed box?", f"Aneroid Barometer: {entries['Aneroid Barometer']}"
    options = options_of(chunks, question, "Aneroid barometer", quote=quote)
    assert options == {"Fortin barometer", "Siphon barometer", "Wheel barometer"}


@pytest.mark.parametrize(
    ("answer", "question"),
    [
        (
            "A log is a book that holds the date, position, and the state of the sea.",
            "What is the term for a book that holds the date, position, and the state of the sea?",
        ),
        (
            "A log is a book that holds the position of a ship, and the master signs it.",
            "What is the term for a book that holds the position of a ship?",
        ),
        (
            "A log is a book that holds the position of a ship, notation: L.",
            "What is the term for a book that holds the position of a ship?",
        ),
        ("A log is an abbreviation of the old name of that book.", None),
        ("Log: looks like a diary but holds the position of a ship", None),
    ],
)
def test_a_meaning_keeps_the_end_of_its_list_and_never_opens_with_a_verb(answer, question):
    chunks = chapter_chunks([answer, "We can look, and must look. It looks wet, and they are looking."])
    asked = asking_for_the_term(subject_in(chunks, 'What is meant by "log"?', answer, question_type="definition"))
    assert (asked and asked.question) == question

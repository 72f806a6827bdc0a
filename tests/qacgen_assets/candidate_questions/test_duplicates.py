import pytest

from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_resources.embedder import open_embedder
from qacgen_resources.settings import load_settings


def memory_of(*questions):
    settings = load_settings()
    return QuestionMemory(open_embedder(settings, "en"), settings.agents.generator.max_similarity, "en", questions)


@pytest.mark.parametrize(
    ("first", "second", "repeats"),
    [
        ("Why does warm air rise?", "Why is it that warm air rises?", True),
        ("What is osmosis?", "What is osmosis", True),
        ("What is osmosis?", "What is diffusion?", False),
        ("How far does a cart roll in 4 s at 3 m/s?", "How far does a cart roll in 6 s at 3 m/s?", False),
        ("In which year did the philosopher Kant die?", "In which year did the philosopher Hume die?", False),
    ],
)
def test_rewordings_repeat_and_other_numbers_or_names_do_not(first, second, repeats):
    assert memory_of("Who built the first barometer?", first).repeated(second) == (first if repeats else None)


def test_the_same_answer_gives_away_a_looser_rewording():
    memory = memory_of()
    memory.add("Which instrument measures air pressure?", answer="A barometer")
    question = "What do forecasters use to follow the pressure of the atmosphere?"
    assert memory.repeated(question) is None
    assert memory.repeated(question, "The barometer") == "Which instrument measures air pressure?"


def test_among_many_like_questions_the_one_with_the_same_numbers_is_found():
    questions = [f"How far does a cart roll in {number} s?" for number in range(2, 12)]
    memory = memory_of(*questions)
    assert memory.repeated("How far does a cart roll in 40 s?") is None
    memory.add("How far does a cart roll in 40 s?")
    assert memory.repeated("How far will a cart roll in 40 s?") == "How far does a cart roll in 40 s?"
    assert memory.repeated("How far does a cart roll?") == questions[0]

import pytest

from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_resources.embedder import open_embedder
from qacgen_resources.settings import load_settings
from tests.support.indexed_books import WordEmbedder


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


@pytest.fixture
def small_shortlist(monkeypatch):
    monkeypatch.setattr(QuestionMemory, "exact_up_to", 3)
    monkeypatch.setattr(QuestionMemory, "shortlist", 2)


def test_a_large_memory_finds_repeats_by_their_rarest_words_and_by_their_answers(small_shortlist):
    memory = memory_of("Why does air move?", "What is air made of?")
    memory.add("Does air pressure fall with height?")
    memory.add("Why does warm air rise?")
    memory.add("Which instrument measures air pressure?", answer="A barometer")
    assert memory.repeated("What causes warm air to rise?") == "Why does warm air rise?"
    assert memory.repeated("What is the air made from?") == "What is air made of?"
    loose = "Which device tells how hard the atmosphere presses?"
    assert memory.repeated(loose) is None
    assert memory.repeated(loose, "The barometer") == "Which instrument measures air pressure?"
    assert memory.repeated("Who painted Guernica?") is None


def test_a_large_memory_finds_a_copy_whose_words_are_all_common(small_shortlist):
    questions = [f"How far does cart {first} roll in {second} s?" for first in range(50) for second in range(50, 100)]
    assert QuestionMemory(WordEmbedder(), 0.85, "en", questions).repeated(questions[-1]) == questions[-1]


def test_the_next_chapters_memory_embeds_only_the_questions_that_are_new():
    embedder = WordEmbedder("counted")
    QuestionMemory(embedder, 0.85, "en", ["What is dew?"])
    memory = QuestionMemory(embedder, 0.85, "en", ["What is dew?", "What is hail?"])
    assert embedder.seen == ["What is dew?", "What is hail?"]
    assert memory.repeated("What is dew") == "What is dew?"


def test_in_a_language_that_the_embedder_does_not_know_only_words_make_a_repeat():
    pigeonholes, pumping = "বর্ধিত পিজিয়নহোল নীতি কী?", "পাম্পিং ও পাম্পিং ডাউনের মধ্যে পার্থক্য কী?"
    embedder = open_embedder(load_settings(), "bn")
    first, second = embedder.embed([pigeonholes, pumping])
    memory = QuestionMemory(embedder, float(first @ second) - 0.01, "bn", [pigeonholes])
    assert memory.repeated(pumping) is None
    assert memory.repeated("বর্ধিত পিজিয়নহোল নীতি বলতে কী?") == pigeonholes

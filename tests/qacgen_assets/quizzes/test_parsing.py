from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import routed
from qacgen_assets.quizzes.parsing import MOST_ITEMS, parse_quiz
from qacgen_resources.errors import InputError


def wants(text):
    return parse_quiz(routed(text), is_known={"structure", "median"}.__contains__)


READINGS = {
    "five hard multiple-choice questions and one structured question on fog": "5 advanced mcq fog; 1 structured fog",
    "Can you please make me a quiz on fog?": "5 open fog",
    "3 easy MCQs on fog and 2 on hail": "3 beginner mcq fog; 2 beginner mcq hail",
    "2 easy and 3 hard mcqs about simple diffusion": "2 beginner mcq simple diffusion; 3 advanced mcq simple diffusion",
    "6 questions on chapter 3: 4 multiple choice, 2 short answer": "4 mcq chapter 3; 2 open chapter 3",
    "ten MCQs on fog, three of them hard": "3 advanced mcq fog; 7 mcq fog",
    "5 questions on fog, 2 hard and the rest easy": "2 advanced open fog; 3 beginner open fog",
    "5 MCQs and 5 open questions on fog": "5 mcq fog; 5 open fog",
    "a hard quiz with 3 MCQs and a structured question on fog": "3 advanced mcq fog; 1 structured fog",
    "a 10-question multiple choice quiz on Newton's three laws for my year 9 class": "10 mcq Newton's three laws",
    "fvie mutliple chioce qestions on fog": "5 mcq fog",
    "fog 5 mcqs": "5 mcq fog",
    "2 cloud structure questions": "2 open cloud structure",
    "a dozen recall questions on the open sea": "12 remember open the open sea",
    "twenty-five questions from chapters 2-4": "25 open chapters 2-4",
    "a couple of comparison questions about type 1 diabetes": "2 comparison open type 1 diabetes",
    "about five questions of medium difficulty on section 3.5": "5 intermediate open section 3.5",
    "4 questions on hard water. Make them easy.": "4 beginner open hard water",
    "four easy and hard questions on fog": "2 beginner open fog; 2 advanced open fog",
    "an MCQ on fog and an open question on the t test": "1 mcq fog; 1 open the t test",
    "5 preguntas de opción múltiple con 4 opciones sobre listas": "5 mcq listas",
    "cinco preguntas de opción múltiple y una estructurada sobre listas": "5 mcq listas; 1 structured listas",
    "Hazme un examen de 4 preguntas faciles del capítulo 3": "4 beginner open capítulo 3",
    "5-10 questions on fog": "10 open fog",
    "5 to 10 questions on fog": "10 open fog",
    "three or four MCQs on fog": "4 mcq fog",
    "tres o cuatro preguntas sobre listas": "4 open listas",
    "5 questions on 1914-1918": "5 open 1914-1918",
    "chapters 2-4 quiz": "5 open chapters 2-4",
    "chapters 2 and 3 quiz": "5 open chapters 2 and 3",
    "chapters 1, 2 and 3 quiz": "5 open chapters 1, 2 and 3",
    "chapter 3, 4 questions": "4 open chapter 3",
    "chapter 3, 4-6 questions": "6 open chapter 3",
    "chapter 2 - 4 questions": "4 open chapter 2",
    "3 MCQs on chapter 1 and 2 on chapter 4": "3 mcq chapter 1; 2 mcq chapter 4",
    "a 20 minute quiz on fog": "5 open fog",
    "3 questions on fog worth 2 marks each": "3 open fog",
    "grade 9 quiz on fog": "5 open fog",
    "3 questions on 15 minute cities": "3 open 15 minute cities",
    "3 questions on the first three minutes": "3 open the first three minutes",
    "3 questions on grade 3 tumours": "3 open grade 3 tumours",
    "3 questions on 95% confidence intervals": "3 open 95% confidence intervals",
    "5 questions on precision, recall and accuracy": "5 open precision, recall and accuracy",
    "5 questions on mean, median and average": "5 open mean, median and average",
    "2 questions on fog, easy and hard": "1 beginner open fog; 1 advanced open fog",
    "2 questions on fog, hard": "2 advanced open fog",
    "2 questions on C++ and 3 on C#": "2 open C++; 3 open C#",
    "5 non-MCQ questions on fog": "5 open fog",
    "5 questions, no multiple choice, on fog": "5 open fog",
    "5 questions on fog, not multiple choice": "5 open fog",
    "5 questions on fog but without any MCQs": "5 open fog",
    "5 questions on fog that aren't multiple choice": "5 open fog",
    "5 questions on fog, no true/false or multiple choice questions": "5 open fog",
    "3 MCQs on fog and 2 non-MCQs on hail": "3 mcq fog; 2 open hail",
    "one easy structured question on fog": "1 beginner structured fog",
    "structured questions on fog, no MCQs": "2 structured fog",
    "4 MCQs on fog, no essay questions": "4 mcq fog",
    "4 questions on fog, not open-ended": "4 mcq fog",
    "3 MCQs on states without written constitutions": "3 mcq states without written constitutions",
    "4 questions on data that is not structured": "4 open data that is not structured",
    "5 preguntas sobre entrevistas no estructuradas": "5 open entrevistas no estructuradas",
    "5 preguntas sobre listas, sin opción múltiple": "5 open listas",
    "5 preguntas que no sean de opción múltiple sobre listas": "5 open listas",
    "5 preguntas sobre listas que no sean tipo test": "5 open listas",
    "3 questions on chapter I": "3 open chapter I",
    "3 questions on chapter I of the book": "3 open chapter I of the book",
}


@pytest.mark.parametrize(("text", "reading"), READINGS.items())
def test_a_request_is_read_as_a_teacher_means_it(text, reading):
    read = (" ".join([str(want.count), *want.labels.values(), want.format, want.topic]) for want in wants(text))
    assert "; ".join(read) == reading


def test_a_count_may_be_for_each_topic():
    assert [want.each for want in wants("3 questions each on fog and hail")] == [True]
    assert [want.each for want in wants("3 questions on fog and hail")] == [False]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("five hard questions", "vague"),
        ("5 questions on this", "vague"),
        ("5 true/false on fog", "unsupported_format"),
        ("10 questions on fog, 20% hard", "vague"),
        ("10 questions on fog, 20 percent hard", "vague"),
    ],
)
def test_what_is_missing_is_asked_back(text, reason):
    with pytest.raises(Declined) as raised:
        wants(text)
    assert (raised.value.fields["status"], raised.value.fields["reason"]) == ("clarify", reason)


@pytest.mark.parametrize("count", ["0", "-3", "51", "two hundred", "1,000", "9" * 400, "30 MCQs and 30"])
def test_a_count_out_of_bounds_is_bad_input(count):
    with pytest.raises(InputError, match="1 to 50"):
        wants(f"{count} questions on fog")


WORDS = "3 ten a hard easy mcq open questions quiz on of and with , : each rest chapter fog hail 2-4 ( ) structured"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join))
def test_any_jumble_gives_a_bounded_quiz_or_a_reply(text):
    with suppress(Declined, InputError):
        assert 1 <= sum(want.count for want in wants(text)) <= MOST_ITEMS

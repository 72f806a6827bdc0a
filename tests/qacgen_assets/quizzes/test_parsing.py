from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.asking.replies import Declined
from qacgen_assets.quizzes.parsing import MOST_ITEMS, parse_quiz, quiz_request
from qacgen_resources.errors import InputError


def wants(text):
    return parse_quiz(quiz_request(text), is_known={"structure", "median"}.__contains__)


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
    "5 questions on World Wars 1 and 2 from chapter 7": "5 open World Wars 1 and 2 from chapter 7",
    "5 questions on sections 1-2 and 4 of chapter 4": "5 open sections 1-2 and 4 of chapter 4",
    "Chapter 3: 5 MCQs and finally 2 open questions": "5 mcq Chapter 3; 2 open Chapter 3",
    "fog: 5 MCQs and at least 2 open questions": "5 mcq fog; 2 open fog",
    "fog 5 mcqs": "5 mcq fog",
    "1. 3 MCQs on fog\n2. 2 open questions on hail": "3 mcq fog; 2 open hail",
    "1. 3 MCQs on chapter 2.\n2. 4 open questions on chapter 3.": "3 mcq chapter 2; 4 open chapter 3",
    "Make a quiz:\na) five MCQs on fog\nb) one structured question on rain": "5 mcq fog; 1 structured rain",
    "Make a quiz: 1) 3 MCQs on fog 2) 2 open questions on hail": "3 mcq fog; 2 open hail",
    "1. 3 MCQs on chapter 2. 2. 4 open questions on chapter 3.": "3 mcq chapter 2; 4 open chapter 3",
    "3 MCQs on fog. I need them by next Monday": "3 mcq fog",
    "6 questions on:\n- fog\n- hail": "6 open fog; hail",
    "2 MCQs on chapter 1. 3 MCQs on chapter 2. 4 MCQs on fog": "2 mcq chapter 1; 3 mcq chapter 2; 4 mcq fog",
    "- 3 MCQs on chapters 1 - 3\n- 2 open questions on fog": "3 mcq chapters 1 - 3; 2 open fog",
    "Quiz on fog\n1. 3 MCQs\n2. 2 open questions": "3 mcq fog; 2 open fog",
    "3 MCQs on energy for tomorrow's world": "3 mcq energy for tomorrow's world",
    "a quiz for a class of 25 on fog": "5 open fog",
    "3 MCQs on fog for 30 students": "3 mcq fog",
    "3 MCQs on fog for tomorrow's lesson. I need them by noon.": "3 mcq fog",
    "3 MCQs on fog. My students struggle with it.": "3 mcq fog",
    "3 MCQs on financial aid for students": "3 mcq financial aid for students",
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
    "5 questions from chapter 1, 4 from chapter 2 and 3 from chapter 3": (
        "5 open chapter 1; 4 open chapter 2; 3 open chapter 3"
    ),
    "5 MCQs from fog and 3 from hail": "5 mcq fog; 3 mcq hail",
    "5 preguntas del capítulo 1 y 3 del capítulo 2": "5 open capítulo 1; 3 open capítulo 2",
    "5 MCQs on chapters 1 and 3 from the biology book": "5 mcq chapters 1 and 3 from the biology book",
    "5 MCQs from chapter 1 and 3 from the notes": "5 mcq chapter 1 and 3 from the notes",
    "5 MCQs on sections 1, 2 and 3 of chapter 2": "5 mcq sections 1, 2 and 3 of chapter 2",
    "Chapter 3: 5 MCQs. Chapter 4: 3 open questions": "5 mcq Chapter 3; 3 open Chapter 4",
    "fog: 5 MCQs; hail: 3 MCQs": "5 mcq fog; 3 mcq hail",
    "fog: 10 questions, 2 hard. hail: 5 MCQs": "2 advanced open fog; 8 open fog; 5 mcq hail",
    "For chapter 1 write 5 MCQs and for chapter 2 write 3 MCQs": "5 mcq chapter 1; 3 mcq chapter 2",
    "Sobre listas escribe 5 preguntas y sobre tuplas escribe 3 preguntas": "5 open listas; 3 open tuplas",
    "10 questions on chapters 1 and 2: 6 on chapter 1 and 4 on chapter 2": "6 open chapter 1; 4 open chapter 2",
    "10 questions on fog and hail, 6 on fog and 4 on hail": "6 open fog; 4 open hail",
    "10 questions on fog, 6 on hail and 4 on snow": "10 open fog; 6 open hail; 4 open snow",
    "10 questions on chapter 3, 2 of them on fog": "2 open fog; 8 open chapter 3",
    "10 MCQs on fog, 2 of them open": "2 open fog; 8 mcq fog",
    "10 preguntas sobre listas, 2 de ellas sobre tuplas": "2 open tuplas; 8 open listas",
    "5 MCQs on fog and 10 on hail, 2 of them hard": "5 mcq fog; 2 advanced mcq hail; 8 mcq hail",
    "10 questions on fog, 2 of them hard, and 3 MCQs on hail": "2 advanced open fog; 8 open fog; 3 mcq hail",
    "3 MCQs on fog and 2 questions on market share": "3 mcq fog; 2 open market share",
    "3 questions on fog and 3 questions on hail, all multiple choice": "3 mcq fog; 3 mcq hail",
    "3 preguntas sobre listas y 3 preguntas sobre tuplas, todas de opción múltiple": "3 mcq listas; 3 mcq tuplas",
    "10 MCQs on fog, half of them hard": "5 advanced mcq fog; 5 mcq fog",
    "5 questions, half on fog and half on hail": "3 open fog; 2 open hail",
    "10 preguntas sobre listas, la mitad de opción múltiple": "5 mcq listas; 5 open listas",
    "5 questions on half-life": "5 open half-life",
    "5 not too difficult questions on fog": "3 beginner open fog; 2 intermediate open fog",
    "5 MCQs on fog, not too easy and not too hard": "5 intermediate mcq fog",
    "2 preguntas sobre listas, no muy difíciles": "1 beginner open listas; 1 intermediate open listas",
    "5 definition questions on fog, no calculations": "5 definition open fog",
    "5 questions on non-competitive inhibition": "5 open non-competitive inhibition",
    "5 questions on soft water, not hard water": "5 open soft water, not hard water",
    "5 questions on oxides that are not basic": "5 open oxides that are not basic",
}


@pytest.mark.parametrize(("text", "reading"), READINGS.items())
def test_a_request_is_read_as_a_teacher_means_it(text, reading):
    read = (" ".join([str(want.count), *want.labels.values(), want.format, want.topic]) for want in wants(text))
    assert "; ".join(read) == reading


def test_a_count_may_be_for_each_topic():
    assert [want.each for want in wants("3 questions each on fog and hail")] == [True]
    assert [want.each for want in wants("3 questions on fog and hail")] == [False]


@pytest.mark.parametrize(
    ("text", "counts", "topic"),
    [
        ("3 questions on each of chapters 1 and 2", [3], "chapters 1 and 2"),
        ("3 questions for each of chapters 1-3", [3], "chapters 1-3"),
        ("3 preguntas de cada uno de los capítulos 1 y 2", [3], "los capítulos 1 y 2"),
        ("2 MCQs and 1 open question on each of fog and hail", [2, 1], "fog and hail"),
        ("6 questions: 3 on each of fog and hail", [3], "fog and hail"),
    ],
)
def test_each_may_open_the_topics(text, counts, topic):
    assert [(want.count, want.topic, want.each) for want in wants(text)] == [(n, topic, True) for n in counts]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("five hard questions", "vague"),
        ("5 questions on this", "vague"),
        ("5 true/false on fog", "unsupported_format"),
        ("10 questions on fog, 20% hard", "vague"),
        ("10 questions on fog, 20 percent hard", "vague"),
        ("5 MCQs on fog, 8 of them hard", "vague"),
        ("5 non-calculation questions on fog", "vague"),
        ("5 preguntas sobre listas, sin cálculos", "vague"),
        ("10 questions. Chapter 1: 5 MCQs. Chapter 2: 5 open questions", "vague"),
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
WORDS += " half including all not from"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join))
def test_any_jumble_gives_a_bounded_quiz_or_a_reply(text):
    with suppress(Declined, InputError):
        assert 1 <= sum(want.count for want in wants(text)) <= MOST_ITEMS

from qacgen_assets.audit.duplicates import with_duplicates
from qacgen_assets.audit.judge import Finding
from qacgen_assets.audit.rows import AuditRow
from qacgen_resources.settings import load_settings


def reasons_of(*asked):
    rows = [AuditRow(str(n), question, answer, ("On rocks.",)) for n, (question, answer) in enumerate(asked)]
    findings = [Finding(row.id, row.question, 0.9, ()) for row in rows]
    return [finding.reasons for finding in with_duplicates(rows, findings, load_settings(), "en")]


def test_a_question_that_opens_with_its_setting_can_be_repeated():
    assert reasons_of(
        ("In the context of geology, which rock forms from lava?", "basalt"), ("Which rock forms from lava?", "basalt")
    ) == [(), ("duplicate",)]


def test_a_premise_is_no_part_of_the_setting():
    assert reasons_of(
        ("In the context of motion, if a car covers 100 m in 5 s, what is its speed?", "twenty metres a second"),
        ("In the context of motion, if a snail crawls 3 m in 600 s, what is its speed?", "0.005 metres a second"),
    ) == [(), ()]


def test_the_second_of_two_similar_questions_can_be_repeated_too():
    assert reasons_of(
        ("Which rock forms when lava cools slowly?", "gabbro"),
        ("Which rock forms when lava cools quickly?", "basalt"),
        ("What rock is formed when lava cools quickly?", "basalt"),
    ) == [(), (), ("duplicate",)]


def test_answers_in_full_sentences_differ_by_what_they_add_to_their_questions():
    assert reasons_of(
        ("Which rock forms when lava cools slowly?", "Gabbro forms when lava cools slowly."),
        ("Which rock forms when lava cools quickly?", "Basalt forms when lava cools quickly."),
        ("What rock is formed when lava cools quickly?", "The rock that is formed is basalt."),
    ) == [(), (), ("duplicate",)]

import json

import pytest

from qacgen_assets.rubric_report.bank import read_bank
from qacgen_resources.errors import InputError

CLOUDS = ("cirrus", "stratus", "cumulus")


@pytest.fixture
def bank(tmp_path):
    def read(content):
        path = tmp_path / "bank"
        path.write_text(content if isinstance(content, str) else "\n".join(map(json.dumps, content)))
        return read_bank(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "Question,A,B,C,D,Answer\nWhich?,cirrus,stratus,cumulus,,b",
        "Question,A,B,C,D,Answer\nWhich?,A) cirrus,B) stratus,C) cumulus,,B",
        "Unit 4 quiz\n\nStem;Option 1;Option 2;Option 3;Correct answer\nWhich?;cirrus;stratus;cumulus;Stratus",
        "question,choices,key\nWhich?,A) cirrus | B) stratus | C) cumulus,B) stratus",
        "question,options,answer\nWhich?,\"['cirrus', 'stratus', 'cumulus']\",(B)",
        "question,options,answer\nWhich?,cirrus|stratus|cumulus,2\nWhat?,a|b|c,3",
        "question,options,answer\nWhich?,cirrus|stratus|cumulus,1\nWhat?,a|b|c,0",
        "question,options,answer_index\nWhich?,cirrus|stratus|cumulus,1.0\nWhy?,,",
        [{"question": "Which?", "options": CLOUDS, "answer_index": 1}],
        [{"question": "Which?", "choices": {"text": CLOUDS, "label": ["A", "B", "C"]}, "answerKey": "B"}],
        [{"question": "Which?", "options": dict(zip("ABC", CLOUDS, strict=True)), "answer": "B"}],
    ],
)
def test_each_layout_gives_the_same_options_and_answer(bank, content):
    first = bank(content).questions[0]
    assert (first.question, first.options, first.answer) == ("Which?", CLOUDS, "stratus")


@pytest.mark.parametrize(
    "content",
    [
        "question,options,answer\nWhich?,cirrus||stratus|cumulus,C",
        "question,options,answer\nWhich?,;cirrus;stratus;cumulus,C",
        "question,options,answer\nWhich?,A) cirrus||C) stratus|D) cumulus,C",
        [{"question": "Which?", "options": ["cirrus", "", "stratus", "cumulus"], "answer_index": 2}],
        [{"question": "Which?", "options": {"A": None, "B": "cirrus", "C": "stratus", "D": "cumulus"}, "answer": "C"}],
        [{"question": "Which?", "options": {"C": "stratus", "A": "cirrus", "D": "cumulus"}, "answer": "C"}],
        'question,options,answer\nWhich?,"cirrus\n\nstratus\ncumulus",B',
        "question,options,answer\nWhich?,| cirrus | stratus | cumulus |,B",
        "question,options,answer\nWhich?,cirrus||stratus||cumulus,B",
        "question,A,B,C,D,answer\nWhich?,cirrus,stratus,cumulus,,2\nWhat?,x,y,z,,3",
    ],
)
def test_a_blank_option_keeps_its_place_and_mere_spacing_has_none(bank, content):
    first = bank(content).questions[0]
    assert (first.options, first.answer) == (CLOUDS, "stratus")


def test_a_blank_distractor_is_no_option(bank):
    (read,) = bank([{"question": "Which?", "answer": "stratus", "distractors": ["cirrus", "", "cumulus"]}]).questions
    assert sorted(read.options) == sorted(CLOUDS)


def test_a_section_that_a_spreadsheet_took_for_a_number_is_still_that_section(bank):
    assert [each.domain for each in bank("question;answer;section\nWhy?;a;2,1\nHow?;b;3.0").questions] == ["2.1", "3"]


def test_a_blank_loses_markdowns_backslashes(bank):
    assert bank([{"question": r"Ice is \_\_\_\_\_\_.", "answer": "cold"}]).questions[0].question == "Ice is ____."


def test_distractors_are_shuffled_in_with_the_answer(bank):
    rows = [{"question": f"Which {n}?", "answer": "stratus", "distractors": ["cirrus", "cumulus"]} for n in range(20)]
    assert {each.options.index("stratus") for each in bank(rows).questions} == {0, 1, 2}


def test_the_whole_file_tells_whether_an_answer_is_a_letter_or_an_options_text(bank):
    blood = "question,options,answer\nBlood?,O|A|B,B\n"
    assert bank(f"{blood}Cloud?,cirrus|stratus,A").questions[0].answer == "A"
    assert bank(f"{blood}Cloud?,cirrus|stratus,cirrus").questions[0].answer == "B"


@pytest.mark.parametrize(
    ("rows", "answers"),
    [
        ("Chambers?,2|3|4|5,4\nLegs?,4|6|8|10,6\nMistyped?,1|2|3,9", ["4", "6"]),
        ('Blood?,O|A|B|AB,B\nCloud?,cirrus|stratus,A\nWhich two?,hail|rain|snow,"A, C"', ["A", "cirrus"]),
        ("High?,stratus|cirrus,2\nLow?,stratus|cirrus,1\nIs ice cold?,True|False,TRUE", ["cirrus", "stratus", "True"]),
    ],
)
def test_one_odd_answer_does_not_change_how_the_others_are_read(bank, rows, answers):
    assert [each.answer for each in bank(f"question,options,answer\n{rows}").questions] == answers


def test_a_section_that_is_counted_within_its_chapter_is_not_taken_for_a_chapter(bank):
    read = bank("question,answer,Chapter,Section\nWhy?,a,2,1\nHow?,b,2,2.3\nWhen?,c,4,\nWho?,d,4,Fronts")
    assert [each.domain for each in read.questions] == ["2.1", "2.3", "4", "Fronts"]


def test_an_open_answer_of_zero_is_no_place_among_options_that_count_from_1(bank):
    read = bank("question,options,answer\nWhich?,cirrus|stratus,2\nAt how many °C does ice melt?,,0")
    assert [each.answer for each in read.questions] == ["stratus", "0"]


def test_numbers_that_may_count_from_0_or_1_are_not_guessed(bank):
    with pytest.raises(InputError, match="from 0 or from 1"):
        bank("question,options,answer\nWhich?,cirrus|stratus|cumulus,2")


def test_incomplete_questions_are_left_out_and_counted(bank):
    read = bank(
        [
            {"question": "Where is sodium in the periodic table?", "answer": "Group 1"},
            {"question": "where is sodium  in the periodic table?", "answer": "On the left"},
            {"question": "What does Figure 3.2 show?", "answer": "A front"},
            {"question": "In the diagram, which layer is warmest?", "answer": "The lowest"},
            {"question": "Name this: ![](cloud.png)", "answer": "Cirrus"},
            {"question": "Why is the sky blue?", "answer": None},
            {"question": " ", "answer": "Rain"},
            {"question": "Which?", "options": CLOUDS, "answer": "nimbus"},
        ]
    )
    assert [each.answer for each in read.questions] == ["Group 1"]
    assert read.left_out == {
        "duplicate": 1, "missing_figure": 3, "no_answer": 1, "no_question": 1, "answer_not_among_options": 1
    }  # fmt: skip


def test_labels_are_read_by_their_usual_names_and_an_unknown_one_is_reported(bank):
    read = bank("question,answer,Topic,Difficulty,Bloom's level\nWhy?,Heat,Wind,Hard,Analysis\nHow?,Cold,,spicy,")
    assert [(q.domain, q.difficulty, q.level) for q in read.questions] == [
        ("Wind", "advanced", "analyze"),
        ("", None, None),
    ]
    assert "'spicy'" in read.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "no rows"), ("name,mark\nAda,5", "not a question bank"), ("question,answer\nWhy?,", "1 no_answer")],
)
def test_a_file_with_nothing_to_study_is_refused(bank, content, message):
    with pytest.raises(InputError, match=message):
        bank(content)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.exam_topics.splitting.furniture import without_furniture
from qacgen_assets.exam_topics.splitting.paper import split_paper
from qacgen_resources.errors import InputError
from qacgen_resources.readers.printed import Cell, PrintedLine
from tests.support import exam_layouts, exam_layouts_boards, exam_layouts_classes, exam_papers
from tests.support.exam_sheet import ExamSheet, Truth, scan_of
from tests.support.sources import READING, write_zip

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def split(path, text=None, **details):
    if text is not None:
        path.write_text(text, "utf-8")
    return split_paper(path, READING, paper="paper", file=path.name, **details)


def found(questions):
    return [Truth(question.number, question.marks, question.page) for question in questions]


@pytest.mark.parametrize("layout", exam_papers.LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_pdf_gives_each_question_with_its_marks_and_page(tmp_path, layout):
    truth = layout(path := tmp_path / "paper.pdf")
    paper, questions = split(path)
    assert found(questions) == truth
    assert len({question.id for question in questions}) == len(questions)
    assert paper.warnings == ()


def test_a_real_paper_with_its_answers_printed_in_it_is_split(shared):
    paper, questions = split(shared / exam_layouts.SHARED_PAPER)
    assert sorted(found(questions), key=str) == sorted(exam_layouts.SHARED_TRUTH, key=str)
    assert (paper.year, paper.marks, paper.stated_marks) == (2009, 100, 100)
    assert sum(question.counted_marks or 0 for question in questions) == pytest.approx(104, abs=0.01)


def test_a_questions_text_has_no_marks_answer_lines_or_furniture(tmp_path):
    exam_layouts.right_margin(path := tmp_path / "paper.pdf")
    paper, questions = split(path)
    texts = {question.number: question.text for question in questions}
    assert (
        texts["1(b)(ii)"]
        == "Explain the result in tube 1, using your answer to (b)(i) and the idea of water potential."
    )
    assert texts["2(c)"] == "Describe how bile helps the digestion of fat."
    assert paper.marks == sum(question.counted_marks or 0 for question in questions) == 26


def test_a_questions_text_keeps_minus_signs_and_loses_the_words_in_the_margin(tmp_path):
    exam_layouts_boards.boxed_digits(path := tmp_path / "paper.pdf")
    texts = {question.number: question.text for question in split(path)[1]}
    assert texts["4"] == "Measles is caused by a virus."
    assert "-0.3" in texts["2"]


def test_a_papers_code_is_no_text_and_its_maximum_is_its_stated_marks(tmp_path):
    exam_layouts_classes.parts_with_either_or(path := tmp_path / "paper.pdf")
    paper, questions = split(path)
    assert questions[-1].text == "Evaluate the uses of stem cells."
    assert paper.marks == paper.stated_marks == 100


def test_sections_tell_apart_questions_of_one_number(tmp_path):
    exam_layouts.named_questions(path := tmp_path / "paper.pdf")
    firsts = [question for question in split(path)[1] if question.number == "1"]
    assert [(question.paper_section, question.id) for question in firsts] == [
        ("Part I", "paper/1"),
        ("Part II", "paper/1~2"),
    ]


def test_a_scan_keeps_the_numbers_in_its_margin_and_is_less_sure(tmp_path, program):
    program("tesseract")
    truth = exam_layouts.two_columns(path := tmp_path / "paper.pdf")
    paper, questions = split(scan_of(path, slice(1)))
    assert found(questions) == [each for each in truth if each.page == 1]
    assert paper.confidence == 0.85


def test_word_numbers_its_lists_and_sets_marks_after_a_tab(tmp_path):
    def item(depth, text, marks=""):
        runs = f"<w:r><w:t>{text}</w:t>{f'<w:tab/><w:t>{marks}</w:t>' if marks else ''}</w:r>"
        return f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>{runs}</w:p>'

    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate((("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "%3.")))
    )
    body = item(0, "") + item(1, "Define a tide.", "2") + item(1, "The Moon is full.") + item(2, "Name the tide.", "1")
    body += item(2, "Explain it.", "3") + item(0, "Why do waves break?", "4")
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    parts = {"document": f"<w:body>{body}</w:body>", "numbering": numbering}
    members = {f"word/{name}.xml": f"<w:{name} {W}>{xml}</w:{name}>" for name, xml in parts.items()}
    _, questions = split(write_zip(tmp_path / "paper.docx", members))
    marks = {"1": 6, "1(a)": 2, "1(b)": 4, "1(b)(i)": 1, "1(b)(ii)": 3, "2": 4}
    assert found(questions) == [Truth(number, worth, None) for number, worth in marks.items()]


def test_html_lists_and_tables_are_read_with_their_labels(tmp_path):
    page = """<h2>Section A</h2><ol><li><p>About tides:</p><ol type="a"><li>Define
        one. [2]</li><li>Explain <b>two</b>. [3]</li></ol></li><li>Why is the sea salty? [4]</li></ol>
        <h2>Section B</h2><table><tr><th>No</th><th>Question</th></tr>
        <tr><td>3</td><td><p>(a) Name a gulf. [1]</p><p>(b) Name a cape. [5]</p></td></tr></table>"""
    _, questions = split(tmp_path / "paper.html", page)
    marks = {"1": 5, "1(a)": 2, "1(b)": 3, "2": 4, "3": 6, "3(a)": 1, "3(b)": 5}
    assert {question.number: question.marks for question in questions} == marks


def test_doubts_lower_the_confidence_and_are_named(tmp_path):
    text = "1. (9 marks)\n(a) Define a tide. (2 marks)\n(b) Explain it. (3 marks)\n2. Why? (1 mark)\n4. What is a wave?"
    paper, questions = split(tmp_path / "paper.txt", text)
    assert {q.number: q.confidence for q in questions} == {"1": 0.7, "1(a)": 1, "1(b)": 1, "2": 1, "4": 0.56}
    assert [warning[:28] for warning in paper.warnings] == [
        "The numbering skips before 4",
        "The parts of 1 do not add up",
    ]


def test_a_misread_numeral_leaves_a_gap_in_the_numbering(tmp_path):
    lines = (f"Question {numeral}. Why do tides turn? [2]" for numeral in ("I", "II", "IIII", "IV"))
    paper, questions = split(tmp_path / "paper.txt", "\n".join(lines))
    assert [question.number for question in questions] == ["1", "2", "4"]
    assert paper.warnings[0].startswith("The numbering skips before 4")


def test_a_file_without_questions_says_so(tmp_path):
    paper, questions = split(tmp_path / "notes.txt", "The tide rises twice a day.")
    assert (questions, paper.confidence, paper.marks) == ([], None, None)
    assert paper.warnings[0].startswith("No questions were found.")


def test_an_error_names_the_file_as_it_was_handed_in(tmp_path):
    (path := tmp_path / "0a1b.pdf").write_bytes(b"%PDF-1.4 cut short")
    with pytest.raises(InputError, match=r"^June\.pdf is truncated"):
        split_paper(path, READING, paper="june", file="June.pdf")


@pytest.mark.parametrize(
    ("name", "given_year", "year"),
    [("paper.txt", None, 2015), ("may_2012.txt", None, 2012), ("may_2012.txt", 2001, 2001)],
)
def test_the_year_is_the_one_given_or_the_files_or_the_heads(tmp_path, name, given_year, year):
    text = "HIST 2099 Final, May 2015\n1. What happened in 2020? [2]"
    assert split(tmp_path / name, text, year=given_year)[0].year == year


SCRAPS = ["1.", "2.", "3", "(a)", "(b)", "(i)", "ii)", "A.", "B.", "I.", "II.", "1.1", "1.2", "Question 1", "Q2", "OR",
          "Section A", "Part A", "Part B", "BONUS", "Answers", "Explain it.", "Why?", "[2]", "(3 marks)", "[Total: 5]",
          "2 x 5 = 10", "any two", "1 mark each", "END OF PAPER", "Solution:", "   ", "|", "0", "Marks"]  # fmt: skip


@given(st.lists(st.lists(st.sampled_from(SCRAPS), max_size=4).map(" ".join), max_size=25))
def test_any_jumble_gives_a_sound_tree(tmp_path_factory, lines):
    _, questions = split(tmp_path_factory.getbasetemp() / "jumble.txt", "\n".join(["Exam", *lines]))
    seen = {None}
    for question in questions:
        assert question.id not in seen and question.parent_id in seen
        assert 0 < question.confidence <= 1 and (question.marks is None or question.marks > 0)
        seen.add(question.id)


@pytest.mark.parametrize(
    ("file", "head", "year"),
    [
        ("exam.2023.txt", "Biology", 2023),
        ("exam.txt", "Date: 15.06.2023", 2023),
        ("2023.06.15.txt", "Biology", 2023),
        ("exam.txt", "Physics 6.2000", None),
        ("exam.txt", "Examination 2023 (syllabus effective from June 2019)", 2023),
        ("exam.txt", "GEOG 2020 Weather, Examination May 2018", 2018),
    ],
)
def test_a_year_may_stand_between_dots_but_not_in_a_decimal(tmp_path, file, head, year):
    (path := tmp_path / file).write_text(f"{head}\n1. What is a cell? [2]")
    assert split_paper(path, READING, paper="paper", file=file)[0].year == year


@pytest.mark.parametrize(
    ("head", "year"),
    [
        ("Quiz 1 - Fall 2019", 2019),
        ("1 June 2023", 2023),
        ("1.018J Ecology, Fall 2009", 2009),
        ("1.72 Hydrology, Fall 2005", 2005),
        ("1 hour\nMay 2015", 2015),
        ("1º Bachillerato\nJunio 2019", 2019),
        ("1ª Evaluación\nJunio 2019", 2019),
        ("1\nBiology, June 2019", 2019),
        ("History", None),
    ],
)
@pytest.mark.parametrize("label", ["1.", "1º", "1\n", "Q1 say:", "1", "Q1", "Problem 1.", "1.1", "1 (i)"])
def test_only_the_first_question_ends_the_head(tmp_path, head, year, label):
    assert split(tmp_path / "exam.txt", f"{head}\n{label} What happened in 2024? [2]")[0].year == year


@pytest.mark.parametrize("kind", ["Section", "Part", "Unit", "Module"])
def test_numbered_sections_that_open_pages_are_no_running_head(tmp_path, kind):
    sheet = ExamSheet(path := tmp_path / "paper.pdf")
    for section, marks in ((1, 2), (2, 10)):
        sheet.put(f"Unit 4 Test, sheet {section}", sheet.left, 30)
        sheet.put(f"{kind} {section}", sheet.left, 80, bold=True)
        sheet.put(f"1. Why do tides turn? [{marks}]", sheet.left, 140)
        sheet.put(f"2. Why do waves break? [{marks}]", sheet.left, 170)
        sheet.canvas.showPage()
    sheet.canvas.save()
    paper, questions = split(path)
    assert [question.paper_section for question in questions] == [f"{kind} {n}" for n in (1, 1, 2, 2)]
    assert (paper.marks, questions[1].text) == (24, "Why do waves break?")


@pytest.mark.parametrize(
    ("labels", "marks"),
    [
        (("1.", "2.", "OR\n", "3."), 15),
        (("1. (a)", "(b)", "OR\n(b)", "(c)"), 15),
        (("1. (a)", "(b)", "OR\n(c)", "(d)"), 10),
    ],
)
def test_an_or_parts_two_halves_only_if_a_new_label_follows_it(tmp_path, labels, marks):
    text = "\n".join(f"{label} Explain the tides. [5]" for label in labels)
    assert split(tmp_path / "paper.txt", text)[0].marks == marks


@pytest.mark.parametrize(
    ("labels", "share"),
    [
        (("(a)", "(b)", "OR\n(c)", "(d)"), 6),
        (("(a)", "(b)", "OR\n(b)", "(c)"), 4),
        (("(a)", "(b)", "(c)", "OR\n(d)"), 4),
    ],
)
def test_parts_without_marks_share_their_question_with_those_that_are_answered_too(tmp_path, labels, share):
    text = "\n".join(["1. Answer the following. [12]", *(f"{label} Explain the tides." for label in labels)])
    assert [part.counted_marks for part in split(tmp_path / "paper.txt", text)[1][1:]] == [share] * 4


def test_a_running_head_that_names_its_section_stays_only_where_the_section_opens():
    heads = [
        PrintedLine((Cell(f"Section {at // 3 + 1} Biology Paper", 0.1, 0.5),), 0, False)._replace(
            page=at + 1, height=0.04
        )
        for at in range(12)
    ]
    assert [line.page for line in without_furniture(heads)] == [1, 4, 7, 10]


@pytest.mark.parametrize(
    ("head", "rows"),
    [("Marks | CO | BL", ("5 | CO1 | L2", "8 | CO2 | L3")), ("CO | BL | Marks", ("1 | 2 | 5", "2 | 3 | 8"))],
)
def test_a_table_of_five_columns_keeps_its_marks(tmp_path, head, rows):
    text = f"| Q.No | Question | {head} |\n| 1 | Define albedo. | {rows[0]} |\n| 2 | Explain fog. | {rows[1]} |"
    _, questions = split(tmp_path / "paper.md", text)
    assert [(each.text, each.marks) for each in questions] == [("Define albedo.", 5), ("Explain fog.", 8)]

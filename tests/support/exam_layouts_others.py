"""Invented papers as two programs and two national examiners set them. Each returns its truth."""

from tests.support.exam_layouts_boards import ruled
from tests.support.exam_layouts_classes import page_of
from tests.support.exam_sheet import ExamSheet


def typeset_mathematics(path):
    def fraction(before, above, below, after=""):
        sheet.y += 6
        sheet.put(before, 240)
        sheet.put(above, 290, sheet.y - 7)
        sheet.put(below, 290, sheet.y + 8)
        sheet.put(after, 340)
        sheet.y += 60

    def furniture(sheet):
        for x, words in ((56, "Math 121"), (250, f"Final Exam - Page {sheet.page} of 3"), (490, "12/14/2021")):
            sheet.put(words, x, 44)

    sheet = ExamSheet(path, "Times-Roman", furniture=furniture)
    sheet.text("This exam contains 3 pages (including this cover page) and 5 questions. Total of points is 50.")
    sheet.centred("Grade Table (for teacher use only)")
    rows = ("Question: 1 2 3 4 5 Total", "Points: 10 12 3 15 10 50")
    sheet.table([*(row.split() for row in rows), ["Score:", *[""] * 6]], [65] * 7)
    sheet.turn()
    sheet.text("1. (10 points) Differentiate", truth={"1": 10})
    fraction("f(x) =", "x + 1", "x - 2")
    sheet.text("2. Evaluate each limit.", truth={"2": 12})
    sheet.text("(a) (6 points)", depth=1, truth={"2(a)": 6})
    fraction("lim", "1", "2 + x")
    sheet.text("(b) (6 points)", depth=1, truth={"2(b)": 6})
    fraction("lim", "sin 3x", "3")
    sheet.text("3. (3 points) Which function is odd?", truth={"3": 3})
    sheet.text("A. cos x    B. sin x    C. exp x    D. |x|", depth=1)
    sheet.text("4. Let A be the matrix", truth={"4": 15})
    for cells in ("1 2 0", "3 4 1", "5 0 2"):
        sheet.row(*cells.split(), "", "", "", "", "", depth=7)
    sheet.text("(a) (5 points) Find det A.", depth=1, truth={"4(a)": 5})
    sheet.text("", right="(a) ____________")
    sheet.centred("Question 4 continues on the next page. . .")
    sheet.turn()
    sheet.text("(b) Suppose that Ax = 0.", depth=1, truth={"4(b)": 10})
    sheet.text("i. (2½ points) Is x unique?", depth=2, truth={"4(b)(i)": 2.5})
    sheet.text("ii. (7½ points) Prove your claim.", depth=2, truth={"4(b)(ii)": 7.5})
    sheet.text("5. (10 points) A ladder 5 m long slides down a wall. How fast is its top falling?", truth={"5": 10})
    sheet.text("", right="5. ____________")
    return sheet.finish()


def from_a_test_bank(path):
    def ask(number, text, marks, blank="____"):
        sheet.text(text, (blank, f"  {number}."), truth={str(number): marks})

    def head(kind, rule):
        sheet.text(kind, bold=True, after=0)
        sheet.text(rule)

    def furniture(sheet):
        sheet.put("Name: ________________________", sheet.left, 44)
        sheet.put("ID: A", sheet.right, 44, align="right")
        sheet.put(str(sheet.page), 297, 810)

    sheet = ExamSheet(path, "Times-Roman", furniture=furniture)
    sheet.text("Chapter 6 Test: Earth's Surface", bold=True)
    head("True/False (1 point each)", "Indicate whether the statement is true or false.")
    ask(1, "Granite is an igneous rock.", 1)
    ask(2, "Glaciers carve V-shaped valleys.", 1)
    head("Multiple Choice (2 points each)", "Identify the choice that best completes the statement.")
    for number, stem in enumerate(("Which rock forms from shells?", "Marble is made from", "Caves form in ____."), 3):
        ask(number, stem, 2)
        sheet.row("a.  basalt", "c.  limestone", depth=2)
        sheet.row("b.  slate", "d.  pumice", depth=2)
    head("Completion (1 point each)", "Complete each statement.")
    ask(6, "Molten rock below the ground is ____________________.", 1, "")
    ask(7, "____________________ is the wearing away of land.", 1, "")
    sheet.turn()
    head("Matching (1 point each)", "Match each term with its description.")
    sheet.row("a.  delta", "b.  dune", "c.  moraine", depth=2)
    for number, words in enumerate(("a hill of sand", "a ridge left by ice", "land at a river's mouth"), 8):
        ask(number, words, 1)
    head("Short Answer", "")
    ask(11, "How does frost break rock? (4 points)", 4, "")
    head("Essay", "")
    ask(12, "Describe the rock cycle. (10 points)", 10, "")
    return sheet.finish()


def three_decimal_levels(path):
    def ask(number, text, marks, right=None, depth=None):
        depth = 2 * (number.count(".") - 1) if depth is None else depth
        sheet.text(text, (number, ""), depth, right=right, truth={number: marks})

    def question(number, marks):
        sheet.text(f"QUESTION {number}", bold=True, truth={str(number): marks})

    def furniture(sheet):
        for x, words in ((56, "Life Sciences/P1"), (295, str(sheet.page)), (440, "November 2020")):
            sheet.put(words, x, 44)
        sheet.put("Copyright reserved", sheet.left, 810)
        sheet.put("Please turn over", sheet.right, 810, align="right")

    sheet = ExamSheet(path, furniture=furniture)
    sheet.centred("GRADE 12", "MARKS: 26", "INSTRUCTIONS AND INFORMATION")
    for number, rule in enumerate(("Answer ALL the questions.", "Draw diagrams in pencil.", "Write neatly."), 1):
        sheet.text(rule, f"{number}.")
    sheet.turn()
    sheet.text("SECTION A", bold=True)
    question(1, 7)
    ask(
        "1.1",
        "Various options are given. Choose the answer and write only the letter (A to D) next to the question "
        "numbers (1.1.1 to 1.1.2), e.g. 1.1.3 D.",
        4,
    )
    ask("1.1.1", "The part of the brain that controls balance is the ...", 2)
    for letter, option in zip("ABCD", ("cerebrum.", "cerebellum.", "medulla.", "pons."), strict=True):
        sheet.text(option, letter, 4)
    ask("1.1.2", "Which ONE of the following is a hormone?", 2)
    for letter, option in zip("ABCD", ("Bile", "Insulin", "Pepsin", "Urea"), strict=True):
        sheet.text(option, letter, 4, right="(2 x 2)    (4)" if letter == "D" else None)
    ask("1.2", "Give the correct term for each of the following descriptions.", 3)
    ask("1.2.1", "The gap between two neurons", 1)
    ask("1.2.2", "The release of an ovum", 1)
    ask("1.2.3", "The layer of the eye that holds the rods", 1, "(3 x 1)    (3)")
    sheet.text("", right="TOTAL SECTION A:    7")
    sheet.turn()
    sheet.text("SECTION B", bold=True)
    question(2, 13)
    ask("2.1", "The diagram shows the human ear.", 6)
    sheet.text("Identify part:", ("2.1.1", ""), 2, truth={"2.1.1": 2})
    sheet.text("A", "(a)", 4, right="(1)", truth={"2.1.1(a)": 1})
    sheet.text("B", "(b)", 4, right="(1)", truth={"2.1.1(b)": 1})
    ask("2.1.2", "Explain how a blocked tube affects hearing.", 4, "(4)")
    sheet.text("", right="(6)")
    ask("2.2", "Describe how the body cools itself.", 7, "(7)")
    sheet.text("", right="[13]")
    question(3, 6)
    ask("3.1", "Name the hormone that bends a shoot towards light.", 1, "(1)")
    ask("3.2", "Explain the role of the hormone that you named in QUESTION 3.1 above.", 5, "(5)")
    for total in ("[6]", "TOTAL SECTION B:    19", "GRAND TOTAL:    26"):
        sheet.text("", right=total)
    return sheet.finish()


def marks_in_words_at_the_margin(path):
    def ask(labels, text, truth, depth=0):
        marks = [*truth.values()][-1]
        sheet.text(text, labels, depth, truth=truth, after=0)
        sheet.put(f"{marks} mark{'s' * (marks > 1)}", 580, sheet.y - 1.25 * sheet.size, align="right")
        ruled(sheet, 2)

    sheet = ExamSheet(path, "Times-Roman", furniture=page_of(4))
    sheet.centred("CHEMISTRY", "Written examination 2018", "Structure of book")
    rows = [
        ["Section", "Number of questions", "Number of marks"],
        ["A", "3", "3"],
        ["B", "2", "14"],
        ["", "", "Total 17"],
    ]
    sheet.table(rows, [130] * 3)
    sheet.turn()
    sheet.text("SECTION A – Multiple-choice questions", bold=True)
    sheet.centred("Instructions for Section A")
    sheet.text("Answer all questions in pencil. A correct answer scores 1; an incorrect answer scores 0.")
    for number, stem in enumerate(("Which fuel is renewable?", "The richest in carbon is", "Which is a gas?"), 1):
        if number == 2:
            sheet.text("Use the following information to answer Questions 2 and 3.")
            sheet.text("Four fuels were burnt in air.")
        sheet.text(f"Question {number}", bold=True, truth={str(number): 1}, after=0)
        sheet.text(stem)
        for letter, option in zip("ABCD", ("coal", "ethanol", "methane", "petrol"), strict=True):
            sheet.text(option, f"{letter}.", after=0.2)
    sheet.text("", right="END OF SECTION A")
    sheet.turn()
    sheet.text("SECTION B", bold=True)
    sheet.text("Question 1 (9 marks)", bold=True, truth={"1": 9})
    sheet.text("Ammonia is made from nitrogen and hydrogen.")
    ask("a.", "Write the equation for the reaction.", {"1(a)": 1})
    ask(("b.", "i."), "State the effect of a higher pressure.", {"1(b)": 5, "1(b)(i)": 2})
    ask("ii.", "Explain your answer to part b.i.", {"1(b)(ii)": 3}, 1)
    sheet.put("SECTION B – Question 1 – continued", sheet.right, 780, bold=True, align="right")
    sheet.turn()
    ask("c.", "Why is a catalyst used?", {"1(c)": 3})
    sheet.text("Question 2 (5 marks)", bold=True, truth={"2": 5})
    ask("a.", "Draw the structure of ethanol.", {"2(a)": 2})
    ask("b.", "Calculate the energy that 4.6 g of it releases.", {"2(b)": 3})
    sheet.centred("END OF QUESTION AND ANSWER BOOK")
    return sheet.finish()


LAYOUTS = (typeset_mathematics, from_a_test_bank, three_decimal_levels, marks_in_words_at_the_margin)

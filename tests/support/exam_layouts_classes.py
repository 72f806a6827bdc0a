"""Invented papers in the layouts that lecturers and class teachers use. Each returns its truth."""

from tests.support.exam_sheet import WIDTH, ExamSheet

SHORT = (
    "Define osmosis.",
    "What does a ribosome do?",
    "Name 2 products of respiration.",
    "Why do leaves look green?",
    "Mitosis and meiosis: how do they differ?",
    "State the role of an enzyme.",
    "List the bases of DNA.",
    "What is meant by a food web?",
    "Give an example of a lipid.",
    "Distinguish between a gene and an allele.",
)


def page_of(pages):
    return lambda sheet: sheet.put(f"Page {sheet.page} of {pages}", WIDTH / 2, 810, align="centre")


def midterm_with_score_table(path):
    def furniture(sheet):
        page_of(5)(sheet)
        if sheet.page > 1:
            sheet.put("CS 140 Midterm 2", sheet.left, 44)
            sheet.put("Name: ______________", sheet.right, 44, align="right")

    def ask(text, truth, depth=0, space=70):
        sheet.text(text, depth=depth, truth=truth, bold=text.startswith("Problem"))
        sheet.y += space

    sheet = ExamSheet(path, "Times-Roman", furniture=furniture)
    sheet.centred("CS 140: Data Structures", "Midterm 2", "Fall 2022")
    sheet.text("Name: ______________________   Student ID: ______________")
    rules = (
        "You have 80 minutes.",
        "This exam has 5 problems, worth 70 points.",
        "Show your work.",
        "Write your name on every page.",
        "Good luck!",
    )
    for number, rule in enumerate(rules, 1):
        sheet.text(rule, f"{number}.")
    points = zip(("1", "2", "3", "4", "5", "Total"), ("8", "15", "20", "12", "15", "70"), strict=True)
    sheet.table([["Problem", "Points", "Score"], *[[*row, ""] for row in points]], [80] * 3)
    sheet.turn()
    ask("Problem 1 (8 points) True or false. 2 points each.", {"1": 8}, space=0)
    claims = (
        "A heap is always sorted.",
        "Merge sort is stable.",
        "A queue is last in, first out.",
        "Lookup in an array is O(1)",
    )
    for letter, claim in zip("abcd", claims, strict=True):
        ask(f"{letter})  T   F   {claim}", {f"1({letter})": 2}, 1, 0)
    ask("Problem 2 (15 points)", {"2": 15}, space=0)
    sheet.text("Consider the following function.")
    for number, code in enumerate(("def f(a):", "    if len(a) < 2: return a[0]", "    return f(a[1:]) + a[1]"), 1):
        sheet.text(code, str(number), 1, after=0)
    ask("a) (5 pts) What does f([1, 2, 3]) return?", {"2(a)": 5}, 1)
    ask("b) (10 pts) Give a recurrence for its running time, and solve it.", {"2(b)": 10}, 1)
    sheet.turn()
    ask("Problem 3: Hash tables (20 points)", {"3": 20}, space=0)
    ask("a) (4 pts) Insert 12, 7 and 22 into a table of size 5.", {"3(a)": 4}, 1)
    ask("b) (10 pts) Now suppose that the table uses linear probing.", {"3(b)": 10}, 1, 0)
    ask("i. (4 pts) Where does 22 go?", {"3(b)(i)": 4}, 2)
    ask("ii. (6 pts) What goes wrong if 7 is deleted?", {"3(b)(ii)": 6}, 2)
    sheet.turn()
    sheet.text("Problem 3 (continued)", bold=True)
    ask("c) (6 pts) When should the table grow?", {"3(c)": 6}, 1)
    ask("Problem 4 (12 points)", {"4": 12}, space=0)
    sheet.text("Prove that a tree with n nodes has n - 1 edges. You may use the result of Problem 2.")
    sheet.turn()
    ask("Problem 5 (15 points) Graphs", {"5": 15}, space=0)
    ask("a) (1 pt) Is the graph below connected?", {"5(a)": 1}, 1)
    ask("b) (14 pts) Design an algorithm that finds a cycle.", {"5(b)": 14}, 1)
    return sheet.finish()


def q_numbers_in_sections(path):
    sheet = ExamSheet(path, furniture=page_of(2))
    sheet.centred("Half-Yearly Examination 2023-24", "Class 11 Economics")
    sheet.row("Time: 2 hours", "", "Maximum Marks: 44", depth=0)
    sheet.text("General Instructions:", bold=True)
    for label, rule in (("(i)", "All questions are compulsory."), ("(ii)", "Q1 to Q3 are short questions.")):
        sheet.text(rule, label)
    sheet.centred("SECTION A")
    sheet.text("Q1. Define opportunity cost. [2 marks]", truth={"1": 2})
    sheet.text("Q.2 Which of these is a stock? [1 mark]", truth={"2": 1})
    sheet.row("(a) Income", "(b) Wealth", "(c) Profit", "(d) Saving")
    sheet.text(
        "Q3. The price of tea rises from 10 to 12 and sales fall from 500 to 400 packets a week. "
        "Calculate the price elasticity of demand. [5 marks]",
        truth={"3": 5},
    )
    sheet.centred("SECTION B")
    sheet.text("Q.4 Answer the following:", truth={"4": 7})
    sheet.text("(a) What is a price ceiling? [3 marks]", depth=1, truth={"4(a)": 3})
    sheet.text("(b) Why may it lead to a black market? [4 marks]", depth=1, truth={"4(b)": 4})
    sheet.text("Q5) Explain the law of diminishing returns.", right="[5 Marks]", truth={"5": 5})
    sheet.turn()
    sheet.text("Q 6. Write short notes on: [6 marks]", truth={"6": 6})
    sheet.text("(i) Monopoly [3 marks]", depth=1, truth={"6(i)": 3})
    sheet.text("(ii) Oligopoly [3 marks]", depth=1, truth={"6(ii)": 3})
    sheet.centred("SECTION C")
    sheet.text("Q.7. Discuss the causes of inflation.", truth={"7": 8})
    sheet.text("", right="[8 marks]")
    sheet.text("Q8: How does a central bank control credit? [10 marks]", truth={"8": 10})
    sheet.centred("*** All the best ***")
    return sheet.finish()


def parts_with_either_or(path):
    def ask(labels, text, truth, depth=0):
        sheet.text(text, labels, depth, right=f"({[*truth.values()][-1]})", truth=truth)

    sheet = ExamSheet(path, "Times-Roman", 12, lambda sheet: sheet.put(f"{sheet.page}          40312", WIDTH / 2, 806))
    sheet.centred(
        "Question Paper Code : 40312",
        "B.E./B.Tech. DEGREE EXAMINATIONS, APRIL/MAY 2019.",
        "Third Semester",
        "BT 3302 — CELL BIOLOGY",
        "(Regulations 2017)",
    )
    sheet.row("Time : Three hours", "", "Maximum : 100 marks", depth=0)
    sheet.centred("Answer ALL questions.", "PART A — (10 × 2 = 20 marks)")
    for number, text in enumerate(SHORT, 1):
        sheet.text(text, f"{number}.", truth={str(number): 2})
    sheet.centred("PART B — (5 × 13 = 65 marks)")
    ask(("11.", "(a)"), "Describe the fluid mosaic model with a neat sketch.", {"11": 13, "11(a)": 13})
    sheet.centred("Or")
    ask("(b)", "Explain active transport with examples.", {"11(b)": 13}, 1)
    sheet.turn()
    ask(("12.", "(a)", "(i)"), "Outline the cell cycle.", {"12": 13, "12(a)": 13, "12(a)(i)": 7})
    ask("(ii)", "Write a note on cyclins.", {"12(a)(ii)": 6}, 2)
    sheet.centred("Or")
    ask(("(b)", "(i)"), "Describe the stages of meiosis.", {"12(b)": 13, "12(b)(i)": 8}, 1)
    ask("(ii)", "What is crossing over?", {"12(b)(ii)": 5}, 2)
    for number, first, second in (
        (13, "glycolysis", "the Calvin cycle"),
        (14, "apoptosis", "cell signalling"),
        (15, "transcription", "translation"),
    ):
        sheet.text(f"Explain {first} in detail.", (f"{number}.", "(a)"), truth={f"{number}": 13, f"{number}(a)": 13})
        sheet.centred("Or")
        sheet.text(f"Give an account of {second}.", "(b)", 1, truth={f"{number}(b)": 13})
    sheet.centred("PART C — (1 × 15 = 15 marks)")
    sheet.text("Design an experiment to locate a protein in a cell.", ("16.", "(a)"), truth={"16": 15, "16(a)": 15})
    sheet.centred("Or")
    sheet.text("Evaluate the uses of stem cells.", "(b)", 1, truth={"16(b)": 15})
    return sheet.finish()


def class_test(path):
    def ask(text, truth, right=None, depth=0, lines=1):
        sheet.text(text, depth=depth, right=right, truth=truth)
        for _ in range(lines):
            sheet.text("_" * 70, depth=1)

    sheet = ExamSheet(path)
    sheet.text("Name: ________________   Date: __________   Class: 9B   Score: ____/25")
    sheet.centred("Year 9 Science - Unit 3 Test")
    ask("1. Name the three states of matter. (3)", {"1": 3})
    ask("2) Explain why a gas can be squashed but a solid cannot. ____/4", {"2": 4}, lines=3)
    ask("3. Water boils at ________ degrees and freezes at ________ degrees. (2)", {"3": 2}, lines=0)
    ask("4. Match each word to its meaning.", {"4": 3}, "____/3", lines=0)
    for cells in (
        ("1. melting", "A. gas to liquid"),
        ("2. boiling", "B. solid to liquid"),
        ("3. condensing", "C. liquid to gas"),
    ):
        sheet.row(*cells)
    ask("5. A block has a mass of 54 g and a volume of 20 cm3.", {"5": 5}, lines=0)
    ask("a. Work out its density. (3)", {"5(a)": 3}, depth=1)
    ask("b. Will it float? Say why.", {"5(b)": 2}, "(2)", depth=1)
    sheet.turn()
    ask("6) Circle the mixture. ___ / 1", {"6": 1}, lines=0)
    for option in ("a) iron", "b) air", "c) oxygen", "d) salt"):
        sheet.text(option, depth=1, after=0)
    ask("7.Draw the particles in a liquid. (2)", {"7": 2}, lines=0)
    sheet.y += 100
    ask(
        "8. A beaker holds 3/4 of a litre of sea water. Describe how you would get drinking water from it, "
        "and name the equipment.",
        {"8": 5},
        lines=3,
    )
    sheet.text("", right="____/5")
    sheet.text("", right="Total: ____/25")
    return sheet.finish()


def dashed_off(path, form, marks, head=(), a_page=3):
    sheet = ExamSheet(path)
    for line in head:
        sheet.text(line)
    for number, (text, own) in enumerate(zip(SHORT, marks, strict=False), 1):
        sheet.text(form.format(n=number, text=text, m=own), truth={str(number): own})
        if number % a_page == 0 and number < len(marks):
            sheet.turn()
    return sheet.finish()


def short_with_marks_last(path):
    return dashed_off(
        path, "{n}. {text} [{m} marks]", (5, 5, 10, 4, 6), ("Biology 101 Final Exam 2021", "Answer all questions."), 2
    )


def short_with_marks_first(path):
    return dashed_off(path, "Question {n} ({m} points): {text}", (2, 3, 4), a_page=1)


def short_with_bare_marks_first(path):
    return dashed_off(path, "{n}) [{m}] {text}", (1, 2, 3, 4, 5, 6), ("Quiz 2",))


LAYOUTS = (
    midterm_with_score_table,
    q_numbers_in_sections,
    parts_with_either_or,
    class_test,
    short_with_marks_last,
    short_with_marks_first,
    short_with_bare_marks_first,
)

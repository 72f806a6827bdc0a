"""Invented exam papers in common layouts. Each function writes one, and gives the truth about it."""

from tests.support.exam_sheet import DOTS, HEIGHT, WIDTH, ExamSheet, Truth

SHARED_PAPER = "books/exam_mit_ecology_2009.pdf"
# Model-labelled from images of its pages. The parts of its questions have no marks of their own.
SHARED_TRUTH = [
    *(Truth(*row) for row in (("1", 25, 2), ("2", 25, 2), ("3", 25, 3), ("4", 10, 5), ("5", 15, 6))),
    *(Truth(*row) for row in (("Bonus 1", 2, 2), ("Bonus 2", 2, 5))),
    *(
        Truth(f"{number}({letter})", None, int(page))
        for number, pages in ((1, "2222"), (2, "23333"), (3, "444445"), (5, "666"))
        for letter, page in zip("abcdef", pages, strict=False)
    ),
]


def right_margin(path):
    """Bare numbers, (a)(i) parts, dotted answer lines, marks in square brackets and a total under each question."""

    def furniture(sheet):
        sheet.put(str(sheet.page), WIDTH / 2, 40, align="centre")
        sheet.put("4410/22/N/21", WIDTH / 2, HEIGHT - 30, align="centre")
        sheet.put("[Turn over", sheet.right, HEIGHT - 30, align="right")

    s = ExamSheet(path, furniture=furniture)

    def answer(marks, depth=2):
        s.text(DOTS, depth=depth)
        s.text(DOTS[:100], depth=depth, right=f"[{marks}]")

    s.centred("SCIENCE Paper 2", "November 2021", "INSTRUCTIONS")
    for n, line in enumerate(
        ("Answer all questions.", "Use a black pen.", "Write neatly.", "You may use a calculator."), 1
    ):
        s.text(line, str(n))
    s.text("The total mark for this paper is 26. The marks for each part are shown in brackets [ ].")
    s.turn()
    s.text("Fig. 1.1 shows a root hair cell.", "1", truth={"1": 9})
    s.centred("Fig. 1.1")
    s.text("Name the part that holds cell sap.", ("(a)", "(i)"), 1, truth={"1(a)": 3, "1(a)(i)": 1})
    answer(1, 3)
    s.text("State two functions of root hairs.", "(ii)", 2, truth={"1(a)(ii)": 2})
    s.text(DOTS[:90], "1", 3)
    s.text(DOTS[:90], "2", 3, right="[2]")
    s.text("A student soaked potato strips in sugar solutions. This is the method.", "(b)", 1, truth={"1(b)": 6})
    for n, step in enumerate(("Cut five strips of equal length.", "Weigh each strip.", "Leave them for an hour."), 1):
        s.text(step, str(n), 2)
    for row in (
        ("tube", "mass before / g", "mass after / g"),
        ("1", "2.5", "2.9"),
        ("2", "2.4", "2.4"),
        ("3", "2.6", "2.1"),
    ):
        s.row(*row, depth=2)
    s.text("Calculate the percentage change in mass in tube 3.", "(i)", 2, truth={"1(b)(i)": 2})
    answer(2, 3)
    s.text("Explain the result in tube 1, using your answer to", "(ii)", 2, truth={"1(b)(ii)": 4}, after=0)
    s.text("(b)(i) and the idea of water potential.", depth=3)
    answer(4, 3)
    s.y = HEIGHT - 75
    s.put("[Total: 9]", s.right, align="right")
    s.turn()
    s.text("Define the term enzyme.", ("2", "(a)"), truth={"2": 9, "2(a)": 2})
    answer(2)
    s.text("Amylase was kept at 60 °C for", "(b)", 1, truth={"2(b)": 3}, after=0)
    s.text("3 minutes. Suggest why it stopped working.", depth=2)
    answer(3)
    s.text("Describe how bile helps the digestion of fat.", "(c)", 1, truth={"2(c)": 4})
    answer(4)
    s.y = HEIGHT - 75
    s.put("[Total: 9]", s.right, align="right")
    s.turn()
    s.text("Discuss how cutting down forests changes the carbon cycle.", "3", truth={"3": 8})
    answer(8, 1)
    s.text("", right="[Total: 8]")
    s.turn()
    s.centred("BLANK PAGE")
    return s.finish()


def named_questions(path):
    """ "Question 3 (10 points)", a grading table, sections that restart the numbering, and an answer key."""
    s = ExamSheet(
        path, "Times-Roman", furniture=lambda s: s.put(f"Physics 110, Fall 2019    Page {s.page} of 4", 56, 40)
    )
    s.centred("Physics 110 Midterm")
    s.text("You have 75 minutes for this exam. Question 1 is the easiest.")
    s.table([["Question", "Points", "Score"], *([str(n), "10", ""] for n in (1, 2, 3)), ["Total", "55", ""]], [80] * 3)
    s.turn()
    s.centred("Part I: Mechanics")
    s.text("Question 1 (10 points)", bold=True, truth={"1": 10})
    s.text("A cart rolls down a ramp. Assume that:")
    for n, fact in enumerate(("The wheels have no mass.", "There is no friction.", "The ramp is fixed."), 1):
        s.text(f"{n}. {fact}")
    s.text("a) (4 points) Draw the forces on the cart.", truth={"1(a)": 4})
    s.text("b) (6 points) What is its speed after 2 s?", truth={"1(b)": 6})
    s.text("Question 2 (10 points)", bold=True, truth={"2": 10})
    s.text("Starting from the second law, show that momentum is conserved when two bodies collide.")
    s.text("F = m a", depth=6, right="(1)")
    s.text("p = m v", depth=6, right="(2)")
    s.text("Question 3 (10 points)", bold=True, truth={"3": 10})
    s.text("Define each of the following:")
    s.text("a) work", truth={"3(a)": None})
    s.turn()
    s.text("Question 3 (continued)", bold=True)
    s.text("b) power", truth={"3(b)": None})
    s.centred("Part II: Heat")
    s.text("Question 1 (12 points)", bold=True, truth={"1": 12})
    s.text("Why does a metal spoon feel colder than a wooden one?")
    s.text("Question 2 (13 points)", bold=True, truth={"2": 13})
    s.text("1. How much heat melts 2 kg of ice? (5 points)", truth={"2.1": 5})
    s.text("2. Explain where that energy goes. (8 points)", truth={"2.2": 8})
    s.turn()
    s.centred("Answer Key")
    for n, answer in enumerate(("Weight and the normal force; 9.8 m/s.", "Use the third law.", "See the notes."), 1):
        s.text(f"Question {n} (10 points)", bold=True)
        s.text(answer)
    return s.finish()


def multiple_choice(path):
    """Options in rows, grids and lists, whose marks stand in the section's head."""
    s = ExamSheet(path, furniture=lambda s: s.put(f"- {s.page} -", WIDTH / 2, HEIGHT - 35, align="centre"))
    s.centred("Chemistry, Term Test 2022")
    s.text("General instructions:", bold=True)
    for label, line in (("(i)", "Section A has 6 questions."), ("(ii)", "Section B has 2 questions.")):
        s.text(line, label)
    s.centred("SECTION A")
    s.text("Choose the correct answer. Each question carries 2 marks.")
    s.text("Which particle has no charge?", "1.", truth={"1": 2})
    s.row("A. proton", "B. neutron", "C. electron", "D. ion")
    s.text("The pH of pure water is", "2.", truth={"2": 2})
    s.row("(a) 1", "(b) 5")
    s.row("(c) 7", "(d) 14")
    s.text("Here are three statements about metals.", "3.", truth={"3": 2})
    for n, statement in enumerate(
        ("They conduct heat.", "They are brittle.", "They form cations.", "They are dull."), 1
    ):
        s.text(statement, f"{n}.", 1, after=0)
    s.text("Which are true?", depth=1)
    s.row("A. 1 and 2", "B. 1 and 3", "C. 2 and 4", "D. 3 only")
    s.text("What should a student do first after spilling acid?", "4.", truth={"4": 2})
    for letter, option in zip(
        "ABCD", ("Write it down.", "Rinse with water.", "Find a mop.", "Draw the blinds."), strict=True
    ):
        s.text(option, letter, 1, after=0)
    s.turn()
    s.text("A catalyst ________ the activation energy.", "5.", truth={"5": 2})
    for letter, option in zip("abcd", ("raises", "lowers", "doubles", "removes"), strict=True):
        s.text(option, f"{letter})", 1, after=0)
    s.text("Solve for the mass of 2 mol of carbon, in grams.", "6.", truth={"6": 2})
    s.row("(1) 6", "(2) 12", "(3) 24", "(4) 48")
    s.centred("SECTION B (9 marks)")
    s.text("Explain why ionic solids conduct only when molten. (4 marks)", "7.", truth={"7": 4})
    s.text("Rust forms on iron.", "8.", truth={"8": 5})
    s.text("Name the two substances that it needs. (2 marks)", "A.", 1, truth={"8(A)": 2})
    s.text("Describe one way to prevent it. (3 marks)", "B.", 1, truth={"8(B)": 3})
    s.centred("ANSWERS")
    s.row("1. B", "2. c", "3. B")
    s.text("Ions can move only in the liquid.", "7.")
    return s.finish()


def products_and_alternatives(path):
    """ "2 x 5 = 10" in the heads, "any two", and OR between parts, questions and bare texts."""

    def furniture(sheet):
        sheet.put(f"({sheet.page})", WIDTH / 2, 40, align="centre")
        sheet.put("P.T.O.", sheet.right, HEIGHT - 35, align="right")

    s = ExamSheet(path, "Times-Roman", furniture=furniture)
    s.centred("B.Sc. Examination, April 2018", "ECONOMICS")
    s.text("Time: 3 hours", right="Maximum Marks: 60")
    s.centred("PART - A", right="2 x 5 = 10")
    shorts = (
        "Define utility.",
        "What is a giffen good?",
        "State the law of supply.",
        "Opportunity cost.",
        "Name two taxes.",
    )
    for n, short in enumerate(shorts, 1):
        s.text(short, f"{n}.", truth={str(n): 2})
    s.centred("PART - B")
    s.text("Answer any TWO questions.", right="(2 x 5 = 10)")
    for n, task in enumerate(
        ("Explain price elasticity.", "Describe a cartel.", "Discuss the causes of inflation."), 6
    ):
        s.text(task, f"{n}.", truth={str(n): 5})
    s.turn()
    s.centred("PART - C (4 x 10 = 40 marks)")
    s.text("Derive the demand curve from indifference curves.", ("9.", "(a)"), truth={"9": 10, "9(a)": 10})
    s.centred("Or")
    s.text("Compare monopoly with perfect competition.", "(b)", 1, truth={"9(b)": 10})
    s.text("Explain how banks create credit.", "10.", truth={"10": 10})
    s.centred("OR")
    s.text("Examine the quantity theory of money.", depth=1, truth={"10 OR": 10})
    s.text("Define national income.", ("11.", "(a)"), right="(4)", truth={"11": 10, "11(a)": 4})
    s.text("How is it measured?", "(b)", 1, right="(6)", truth={"11(b)": 6})
    s.centred("(OR)")
    s.text("What is a tariff?", ("12.", "(a)"), right="(3)", truth={"12": 10, "12(a)": 3})
    s.text("Assess the case for free trade.", "(b)", 1, right="(7)", truth={"12(b)": 7})
    s.text("Write short notes on any two:", "13.", truth={"13": 10})
    for label, subject in (("(i)", "Public goods"), ("(ii)", "Subsidies"), ("(iii)", "Externalities")):
        s.text(subject, label, 1, truth={f"13{label}": 5})
    return s.finish()


def marks_column(path):
    """A ruled table whose columns hold the number, the text, the marks and two codes."""
    s = ExamSheet(path, size=10)
    s.centred("Data Structures, End of Semester 2023")
    head, widths = ["Q. No.", "", "Question", "Marks", "CO", "BL"], [42, 28, 300, 45, 34, 34]
    long = "Describe how a hash table resolves collisions by chaining, and compare that with open addressing."
    rows = [
        ["1", "a", "Define a stack.", "2", "1", "1"],
        ["", "b", long, "8", "1", "2"],
        ["2", "a", "Insert 5, 9, 2 and 7 into an empty binary search tree, and draw each step.", "6", "2", "3"],
        ["", "b", "What is the height of a heap of 100 keys?", "4", "2", "3"],
    ]
    s.table([head, *rows], widths, {"1": 10, "1(a)": 2, "1(b)": 8, "2": 10, "2(a)": 6, "2(b)": 4})
    s.turn()
    rows = [
        ["3", "", "Write a function that reverses a linked list in place, and state its cost.", "10", "3", "3"],
        ["4(a)", "", "Explain breadth-first search.", "5", "4", "2"],
        ["4(b)", "", long.replace("hash table", "symbol table"), "5", "4", "4"],
    ]
    s.table([head, *rows], widths, {"3": 10, "4": 10, "4(a)": 5, "4(b)": 5}, align="MIDDLE")
    return s.finish()


def two_columns(path):
    """Two columns under a head that spans them, with marks at the end of each column's lines."""
    s = ExamSheet(path, "Times-Roman", 10)
    s.centred("History of Europe: Entrance Examination, June 2017")
    subjects = (
        "the printing press",
        "the Black Death",
        "the Reformation",
        "the steam engine",
        "the railway",
        "the telegraph",
    )
    for number, subject in enumerate(subjects * 2, 1):
        if number % 3 == 1:
            if number == 7:
                s.turn()
            s.left, s.right = (310, WIDTH - 40) if number % 6 == 4 else (40, 285)
            s.y = 120
        effect = "trade between the towns" if number < 7 else "the lives of people in the countryside"
        if number % 2:
            s.text(f"Explain how {subject} changed {effect}.", f"{number}.", right="[5]", truth={str(number): 5})
            continue
        s.text(f"This question is about {subject} and {effect}.", f"{number}.", truth={str(number): 7})
        s.text("When did it begin?", "(a)", 1, right="[1]", truth={f"{number}(a)": 1})
        s.text("Assess who gained most from it, and who lost.", "(b)", 1, right="[6]", truth={f"{number}(b)": 6})
    return s.finish()


def decimals(path):
    """1.1 and 1.2.1, marks in round brackets, and each question's total in square ones."""
    s = ExamSheet(path, furniture=lambda s: s.put(f"Geography P1    {s.page}    November 2020", 56, 40))

    def item(number, text, marks=None, printed=None):
        s.put(number, s.left + 26 * (number.count(".") - 1))
        s.text(text, depth=number.count(".") + 1, right=printed or (marks and f"({marks})"), truth={number: marks})

    s.centred("INSTRUCTIONS AND INFORMATION")
    for n, line in enumerate(("This question paper consists of TWO questions.", "Leave a line between answers."), 1):
        s.text(line, f"{n}.")
    s.turn()
    s.text("QUESTION 1: RIVERS", bold=True, truth={"1": 12})
    item("1.1", "Define a watershed.", 2)
    s.put("1.2", s.left)
    s.text("The table gives the discharge of a river.", depth=2, truth={"1.2": 10})
    for row in (("Depth", "Discharge"), ("1.5", "12"), ("2.1", "30")):
        s.row(*row, depth=2)
    item("1.2.1", "Describe the trend.", 4, "(2 x 2) (4)")
    item("1.2.2", "Suggest three ways to prevent floods.", 6)
    s.text("", right="[12]")
    s.turn()
    s.text("QUESTION 2: CLIMATE", bold=True, truth={"2": 8})
    item("2.1", "Why are cities warmer than the land around them?", 3)
    item("2.2", "Explain how a sea breeze forms.", 5)
    s.text("", right="[8]")
    s.text("", right="TOTAL: 20")
    return s.finish()


def spanish(path):
    """Two options to choose from, "1.-", and points with a decimal comma."""
    s = ExamSheet(path, furniture=lambda s: s.put(f"Página {s.page} de 2", WIDTH / 2, HEIGHT - 35))
    s.centred("BIOLOGÍA. Convocatoria de junio de 2016", "INSTRUCCIONES")
    s.text("a) El examen dura 90 minutos.")
    s.text("b) Elija una de las dos opciones.")
    s.centred("OPCIÓN A")
    s.text("1.- En relación con la membrana plasmática:", truth={"1": 2})
    s.text("a) Defina ósmosis (0,5 puntos).", depth=1, truth={"1(a)": 0.5})
    s.text("b) ¿Qué le ocurre a un glóbulo rojo en agua destilada? (1,5 puntos)", depth=1, truth={"1(b)": 1.5})
    s.text("2.- Explique las fases de la mitosis. (3 puntos)", truth={"2": 3})
    s.turn()
    s.centred("OPCIÓN B")
    s.text("Pregunta 1. (2,5 puntos) Sobre la fotosíntesis:", truth={"1": 2.5})
    s.text("a) Indique dónde ocurre.", depth=1, truth={"1(a)": None})
    s.text("b) Cite sus productos.", depth=1, truth={"1(b)": None})
    s.text("Pregunta 2. Describa la estructura del ADN. [2,5 ptos.]", truth={"2": 2.5})
    return s.finish()


LAYOUTS = (
    right_margin, named_questions, multiple_choice, products_and_alternatives, marks_column, two_columns, decimals,
    spanish,
)  # fmt: skip

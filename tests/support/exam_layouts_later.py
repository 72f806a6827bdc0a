"""Invented papers that were written after the splitter, to see how it does on layouts that it was not built on."""

from tests.support.exam_sheet import HEIGHT, WIDTH, ExamSheet


def programming_final(path):
    """A grade table, a numbered listing, "i." parts, tick boxes, a score box on each page and a reference sheet."""

    def furniture(sheet):
        sheet.put("CS 204", sheet.left, 42)
        sheet.put(f"Final Exam - Page {sheet.page} of 4", WIDTH / 2, 42, align="centre")
        sheet.put("12/14/2021", sheet.right, 42, align="right")
        if sheet.page in (2, 3):
            sheet.put(f"Points earned: ______ / {(22, 18)[sheet.page - 2]}", sheet.right, HEIGHT - 40, align="right")

    s = ExamSheet(path, "Times-Roman", furniture=furniture)
    s.text("Name: ______________________   Section: ____")
    s.text("This exam contains 4 pages and 4 questions. The total of points is 40.")
    for n, rule in enumerate(("Keep your bag under the desk.", "Put one answer in each box.", "Sign the pledge."), 1):
        s.text(rule, f"{n}.", 1)
    s.table([["Question:", "1", "2", "3", "4", "Total"], ["Points:", "8", "14", "12", "6", "40"]], [70] * 6)
    s.turn()
    s.text("(8 points) Consider the program below.", "1.", truth={"1": 8})
    for n, code in enumerate(("def f(n):", "if n == 0:", "return [1]", "return f(n - 1) + [2]"), 1):
        s.text(code, str(n), 2, after=0)
    s.text("(3 points) What does f(2) return?", "(a)", 1, truth={"1(a)": 3})
    s.text("(5 points) Rewrite line 4 so that the list is reversed.", "(b)", 1, truth={"1(b)": 5})
    s.text("Sorting and searching", "2.", truth={"2": 14})
    s.text("For each algorithm, give its worst-case running time.", "(a)", 1, truth={"2(a)": 6})
    for numeral, name in (("i", "Quicksort"), ("ii", "Heapsort"), ("iii", "Binary search")):
        s.text(f"(2 points) {name}", f"{numeral}.", 2, truth={f"2(a)({numeral})": 2})
    s.text("(2 points) Which of these sorts is stable?", "(b)", 1, truth={"2(b)": 2})
    for letter, name in zip("ABC", ("Heapsort", "Merge sort", "Selection sort"), strict=True):
        s.text(name, f"{letter}.", 2, after=0)
    s.text("(6 points) Argue that no comparison sort beats n log n.", "(c)", 1, truth={"2(c)": 6})
    s.turn()
    s.text("(12 points) A queue receives these operations, in order:", "3.", truth={"3": 12})
    for n, operation in enumerate(("Enqueue 7", "Enqueue 3", "Dequeue", "Enqueue 9", "Dequeue"), 1):
        s.text(operation, f"{n}.", 1, after=0)
    s.text("Draw the queue after each step.", depth=1)
    s.text("(6 points) In two sentences, say when a linked list is better than an array.", "4.", truth={"4": 6})
    s.turn()
    s.centred("Reference Sheet")
    for n, entry in enumerate(("len(x) gives the length", "x.pop() removes the last", "x.sort() sorts in place"), 1):
        s.text(entry, f"{n}.")
    return s.finish()


def school_board(path):
    """One ruled table: sections as rows, options and OR inside cells, a case study, and marks in the last column."""
    s = ExamSheet(path, size=10, furniture=lambda s: s.put(f"31/2/1      {s.page}      [P.T.O.", 56, HEIGHT - 35))
    s.centred("SCIENCE (086), Class X, Session 2023-24")
    s.text("Time Allowed: 1 hour", right="Max. Marks: 17")
    s.text("General Instructions:", bold=True)
    rules = (
        "This question paper consists of 7 questions in 3 sections.",
        "Section A consists of 3 objective type questions carrying 1 mark each.",
        "Section B consists of 3 short questions. Answers should be in the range of 30 to 50 words.",
        "Section C consists of 1 case-based unit of assessment of 04 marks with sub-parts.",
    )
    for numeral, rule in zip(("i", "ii", "iii", "iv"), rules, strict=True):
        s.text(rule, f"{numeral}.")
    widths = [44, 395, 44]
    rows = [
        ["Q. No", "Questions", "Marks"],
        ["", "<b>SECTION - A</b>", ""],
        [
            "1",
            "Rusting of iron is an example of<br/>a) reduction<br/>b) oxidation<br/>c) melting<br/>d) sublimation",
            "1",
        ],
        ["2", "The image in a plane mirror is:<br/>a) real<br/>b) virtual<br/>c) inverted<br/>d) enlarged", "1"],
        [
            "3",
            "Assertion (A): Veins have valves.<br/>Reason (R): Blood in them is under low pressure.<br/>"
            "a) Both A and R are true, and R is the correct explanation of A.<br/>"
            "b) Both A and R are true, and R is not the correct explanation of A.<br/>"
            "c) A is true but R is false, whatever the size of the vein.<br/>"
            "d) A is false but R is true, whatever the size of the vein.",
            "1",
        ],
    ]
    s.table(rows, widths, {"1": 1, "2": 1, "3": 1}, align="TOP")
    s.turn()
    rows = [
        ["", "<b>SECTION - B</b>", ""],
        ["4", "Why is the small intestine of a herbivore longer than that of a carnivore?", "2"],
        ["5", "State the law of refraction.<br/><b>OR</b><br/>Draw a ray passing through a glass slab.", "3"],
        ["6", "a) Name the gas given off when zinc meets an acid.<br/>b) How would you test for it?", "5"],
        ["", "<b>SECTION - C</b>", ""],
        [
            "7",
            "Mendel crossed tall pea plants with short ones, and all of the offspring were tall.<br/>"
            "a) Which trait is dominant? (1)<br/>b) What ratio appears in the next generation? (1)<br/>"
            "c) Show the cross in a diagram. (2)",
            "4",
        ],
    ]
    truth = {"4": 2, "5": 3, "5 OR": 3, "6": 5, "6(a)": None, "6(b)": None, "7": 4, "7(a)": 1, "7(b)": 1, "7(c)": 2}
    s.table(rows, widths, truth, align="TOP")
    return s.finish()


LAYOUTS = (programming_final, school_board)

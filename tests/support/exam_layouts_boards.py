"""Invented papers in the layouts of three school examination boards. Each returns its truth."""

from tests.support.exam_sheet import DOTS, HEIGHT, WIDTH, ExamSheet


def ruled(sheet, count):
    for _ in range(count):
        sheet.y += 20
        sheet.canvas.line(sheet.left + 70, HEIGHT - sheet.y, sheet.right, HEIGHT - sheet.y)
    sheet.y += 26


def dotted(sheet, count, marks=None, depth=2):
    for line in range(1, count + 1):
        sheet.text(DOTS, depth=depth, right=marks if line == count else None)


def boxed_digits(path):
    def furniture(sheet):
        sheet.put(str(sheet.page), WIDTH / 2, 36, bold=True, align="centre")
        sheet.put(f"*{sheet.page:02}*", 40, 812)
        sheet.put("IB/M/Jun22/7101/1H", sheet.right, 818, align="right")
        if sheet.page % 2:
            sheet.put("Turn over", sheet.right, 796, bold=True, align="right")
        if sheet.page > 1:
            sheet.size = 7
            for row, words in enumerate(("Do not write", "outside the", "box")):
                sheet.put(words, 566, 56 + 9 * row, align="centre")
            sheet.size = 11

    def ask(number, text, marks, *more, lines=2):
        whole, _, part = number.partition(".")
        for x, digit in zip((42, 58, 82), f"{whole:0>2}{part}", strict=False):
            sheet.canvas.rect(x, HEIGHT - sheet.y - 4, 16, 16)
            sheet.put(digit, x + 5, bold=True)
        if part:
            sheet.put(".", 76.5, bold=True)
        sheet.note({number: marks})
        for paragraph in (text, *more):
            sheet.text(paragraph, depth=2)
        if lines is not None:
            sheet.text("", right=f"[{marks} mark{'s' * (marks > 1)}]")
            ruled(sheet, lines)

    def total(marks):
        sheet.canvas.rect(548, HEIGHT - sheet.y - 8, 34, 44)
        sheet.put(str(marks), 565, bold=True, align="centre")
        sheet.turn()

    sheet = ExamSheet(path, furniture=furniture)
    sheet.right = 534
    sheet.centred("GCSE BIOLOGY", "Higher Tier Paper 1H", "Tuesday 17 May 2022   Morning   Time allowed: 45 minutes")
    sheet.text("Instructions", bold=True)
    for rule in (
        "Use black ink.",
        "Answer all questions in the spaces provided.",
        "The maximum mark for this paper is 32.",
    ):
        sheet.text(rule, "•")
    sheet.text("For Examiner's Use")
    sheet.table([["Question", "Mark"], *[[row, ""] for row in ("1", "2", "3", "4", "TOTAL")]], [70, 60])
    sheet.turn()
    sheet.text("Answer all questions in the spaces provided.", depth=5)
    ask("1", "This question is about cells.", 8, "Figure 1 shows a cell from a leaf.", lines=None)
    sheet.centred("Figure 1")
    sheet.row("A", "B", "C", depth=4)
    ask("1.1", "Which part absorbs light?", 1, "Tick one box.", lines=0)
    for option in ("Cell wall", "Chloroplast", "Nucleus"):
        sheet.text(option, depth=2)
    ask("1.2", "Give two ways in which a bacterial cell differs from this cell.", 2, lines=0)
    for blank in "12":
        sheet.put(blank, 108)
        ruled(sheet, 1)
    sheet.centred("Question 1 continues on the next page")
    sheet.turn()
    ask(
        "1.3",
        "The image of the cell is 40 mm long.",
        3,
        "The real cell is 0.08 mm long.",
        "Calculate the magnification.",
    )
    sheet.text("Magnification = ×", depth=10)
    ask("1.4", "Suggest why root cells have no chloroplasts.", 2)
    total(8)
    ask("2", "A student investigated osmosis in potato.", 10, "This is the method used.", lines=None)
    for step, words in enumerate(("Cut five pieces.", "Weigh each piece.", "Leave them in salt solution."), 1):
        sheet.text(f"{step}. {words}", depth=2)
    sheet.centred("Table 1")
    for cells in (
        ("Concentration in mol/dm3", "Change in mass in g"),
        ("0.2", "0.4"),
        ("1.0", "-0.3"),
        ("2.1", "-0.9"),
    ):
        sheet.row(*cells, depth=4)
    ask("2.1", "What is the independent variable?", 1, lines=1)
    ask("2.2", "Explain the result at 1.0 mol/dm3.", 3)
    sheet.turn()
    ask("2.3", "Describe how the student could improve the method.", 6, lines=12)
    sheet.centred("Turn over for the next question")
    total(10)
    ask("3", "Compare the structure of an artery with that of a vein.", 6, lines=12)
    total(6)
    ask("4", "Measles is caused by a virus.", 8, lines=None)
    ask("4.1", "Name one other disease that is caused by a virus.", 1, lines=1)
    ask("4.2", "Explain how a vaccine prevents measles.", 4)
    ask("4.3", "Why do antibiotics not cure measles?", 3)
    sheet.centred("END OF QUESTIONS")
    total(8)
    sheet.centred("There are no questions printed on this page", "DO NOT WRITE ON THIS PAGE")
    return sheet.finish()


def dotted_lines(path):
    def furniture(sheet):
        sheet.put(str(sheet.page), WIDTH / 2, 44, bold=True, align="centre")
        sheet.put("© Examinations Syndicate 2021", sheet.left, 806)
        sheet.put("0777/42/M/J/21", WIDTH / 2, 806, align="centre")
        if sheet.page % 2:
            sheet.put("[Turn over", sheet.right, 806, bold=True, align="right")

    def ask(labels, text, truth, depth, lines=2):
        sheet.text(text, labels, depth, truth=truth)
        dotted(sheet, lines, f"[{[*truth.values()][-1]}]", depth=3)

    sheet = ExamSheet(path, furniture=furniture)
    sheet.centred(
        "International Certificate", "CHEMISTRY 0777/42", "Paper 4 Theory (Extended) May/June 2021", "1 hour 15 minutes"
    )
    sheet.text("INSTRUCTIONS", bold=True)
    for rule in ("Answer all questions.", "The total mark for this paper is 31.", "Marks are shown in brackets [ ]."):
        sheet.text(rule, "•")
    sheet.centred("This document has 6 pages. Any blank pages are indicated.")
    sheet.turn()
    ask(("1", "(a)", "(i)"), "Define the term isotope.", {"1": 9, "1(a)": 3, "1(a)(i)": 2}, 0)
    ask("(ii)", "State the charge on a neutron.", {"1(a)(ii)": 1}, 2, lines=1)
    sheet.text("Complete Table 1.1.", "(b)", 1, truth={"1(b)": 4})
    sheet.centred("Table 1.1")
    sheet.table([["protons", "neutrons", "electrons"], ["3", "4", ""], ["", "8", "10"], ["2", "", "2"]], [150] * 3)
    sheet.text("", right="[4]")
    sheet.text("Give two uses of radioactive isotopes.", "(c)", 1, truth={"1(c)": 2})
    sheet.text(f"1 {DOTS}", depth=2)
    sheet.text(f"2 {DOTS}", depth=2)
    sheet.text("", right="[2]")
    sheet.text("", right="[Total: 9]")
    sheet.turn()
    sheet.text("Fig. 2.1 shows the electrolysis of aqueous copper(II) sulfate.", "2", truth={"2": 13})
    sheet.y += 130
    sheet.centred("Fig. 2.1")
    ask(("(a)", "(i)"), "Name the product at the cathode.", {"2(a)": 7, "2(a)(i)": 1}, 1, lines=1)
    ask("(ii)", "Write the ionic half-equation for the reaction at the anode.", {"2(a)(ii)": 2}, 2, lines=1)
    ask("(iii)", "Explain why the blue colour fades.", {"2(a)(iii)": 2}, 2)
    ask("(iv)", "Suggest why graphite is used.", {"2(a)(iv)": 2}, 2)
    sheet.turn()
    sheet.text("The solution contains 8.0 g of copper(II) sulfate in 250 cm3.", "(b)", 1, truth={"2(b)": 6})
    sheet.text("Calculate its concentration.", "(i)", 2, truth={"2(b)(i)": 3})
    sheet.y += 60
    sheet.text(f"concentration = {DOTS[:40]} mol / dm3 [3]", depth=8)
    ask("(ii)", "Use your answer to (b)(i) to predict the mass of copper formed.", {"2(b)(ii)": 3}, 2)
    sheet.text("", right="[Total: 13]")
    sheet.turn()
    sheet.text("Ethanol is made in two ways.", "3", truth={"3": 5})
    ask("(a)", "Describe fermentation.", {"3(a)": 4}, 1, lines=4)
    ask("(b)", "State one use of ethanol.", {"3(b)": 1}, 1, lines=1)
    sheet.text("", right="[Total: 5]")
    ask("4", "Describe how to obtain dry crystals from a solution of a salt.", {"4": 4}, 0, lines=4)
    sheet.turn()
    sheet.centred("BLANK PAGE")
    sheet.text("Permission to reproduce items has been sought where possible.")
    return sheet.finish()


def totals_for_questions(path):
    def furniture(sheet):
        sheet.put(str(sheet.page), sheet.right if sheet.page % 2 else sheet.left, 796, bold=True)
        sheet.put(f"*P61234A0{sheet.page}04*", WIDTH / 2, 812, align="centre")
        for x in (24, 578):
            sheet.canvas.saveState()
            sheet.canvas.rotate(90)
            for y in (100, 340, 580):
                sheet.canvas.drawString(y, -x, "DO NOT WRITE IN THIS AREA")
            sheet.canvas.restoreState()

    def ask(labels, text, truth, depth, lines=2):
        sheet.text(text, labels, depth, truth=truth, after=0.2)
        sheet.text("", right=f"({[*truth.values()][-1]})")
        dotted(sheet, lines)

    def total(number, words):
        sheet.put(f"(Total for Question {number} {words})", sheet.right, bold=True, align="right")
        ruled(sheet, 1)

    sheet = ExamSheet(path, furniture=furniture)
    sheet.centred("Level 1/Level 2 GCSE (9-1)", "Physics", "Paper 1", "Wednesday 20 May 2020", "Time: 40 minutes")
    for rule in (
        "Answer all questions.",
        "The total mark for this paper is 27.",
        "Questions marked with an asterisk (*) test your writing.",
    ):
        sheet.text(rule, "•")
    sheet.turn()
    sheet.text("Answer ALL questions. Write your answers in the spaces provided.", bold=True)
    ask(("1", "(a)"), "Which of these is a vector?", {"1": 6, "1(a)": 1}, 0, lines=0)
    for letter, option in zip("ABCD", ("energy", "force", "mass", "time"), strict=True):
        sheet.text(option, letter, 3)
    sheet.text("A cyclist travels 1200 m in 150 s.", "(b)", 1, truth={"1(b)": 5})
    ask("(i)", "Calculate the average speed.", {"1(b)(i)": 2}, 2, lines=0)
    sheet.text(f"average speed = {DOTS[:40]} m/s", depth=8)
    ask("(ii)", "Explain why the cyclist slows down on a hill.", {"1(b)(ii)": 3}, 2)
    total(1, "= 6 marks")
    sheet.text("Work out the weight of a 12 kg box.", "2", truth={"2": 2})
    sheet.y += 50
    sheet.text(f"{DOTS[:40]} N", depth=12)
    total(2, "is 2 marks")
    sheet.turn()
    sheet.text("Figure 3 shows a wave on a rope.", "3", truth={"3": 8})
    sheet.row("0", "1", "2", "3", "4", "5", depth=3)
    sheet.centred("Figure 3")
    ask("(a)", "Determine the wavelength.", {"3(a)": 2}, 1)
    ask("*(b)", "Describe how to measure the speed of sound in air.", {"3(b)": 6}, 1, lines=8)
    total(3, "= 8 marks")
    sheet.turn()
    ask(("4", "(a)", "(i)"), "State what is meant by half-life.", {"4": 5, "4(a)": 3, "4(a)(i)": 1}, 0)
    ask("(ii)", "Give two sources of background radiation.", {"4(a)(ii)": 2}, 2, lines=0)
    sheet.text(f"1 {DOTS}")
    sheet.text(f"2 {DOTS}")
    ask("(b)", "Explain why alpha particles travel only a short way.", {"4(b)": 2}, 1)
    total(4, "= 5 marks")
    sheet.text("Discuss whether more nuclear power stations should be built.", "*5", truth={"5": 6})
    dotted(sheet, 5)
    total(5, "= 6 marks")
    sheet.text("", right="TOTAL FOR PAPER = 27 MARKS")
    return sheet.finish()


LAYOUTS = (boxed_digits, dotted_lines, totals_for_questions)

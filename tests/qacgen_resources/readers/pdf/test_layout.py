import pytest

from tests.support.pdf_pages import BOLD, ITALIC, LEFT, ROMAN, prose, texts, wrapped


@pytest.mark.parametrize("order", ["by column", "right first", "by row"])
def test_columns_are_read_one_after_the_other_however_they_are_drawn(sheet, order):
    sheet.paragraph(prose(1))
    lines = wrapped(prose(2, 14), 170)
    half = len(lines) // 2
    placed = [
        (line, 60 + 190 * (index >= half), 180 + 12 * (index - half * (index >= half)))
        for index, line in enumerate(lines)
    ]
    keys = {
        "by column": lambda place: place[1],
        "right first": lambda place: -place[1],
        "by row": lambda place: place[2],
    }
    for line, x, y in sorted(placed, key=keys[order]):
        sheet.put(line, x, y)
    sheet.y = 420
    sheet.paragraph(prose(3))
    assert texts(sheet.read()) == [prose(1), prose(2, 14), prose(3)]


def test_three_columns_are_read_in_order(sheet):
    for seed in range(3):
        sheet.y = 90
        sheet.paragraph(prose(seed, 5), x=40 + 140 * seed, width=125)
    assert texts(sheet.read()) == [prose(seed, 5) for seed in range(3)]


@pytest.mark.parametrize(("text_x", "note_x"), [(50, 360), (150, 40)])
def test_a_margin_note_stays_out_of_the_sentence_beside_it(sheet, text_x, note_x):
    for index, line in enumerate(wrapped(prose(1, 10), 290)):
        sheet.put(line, text_x, 90 + 12 * index)
        if index == 2:
            for step, note in enumerate(("Tides follow the moon", "more than the sun.")):
                sheet.put(note, note_x, 114 + 10 * step, ITALIC, 8)
    document = sheet.read()
    assert texts(document, "prose") == [prose(1, 10)]
    assert texts(document, "note") == ["Tides follow the moon more than the sun."]


def test_footnotes_and_captions_follow_the_paragraph_that_they_interrupt(sheet):
    lines = wrapped(prose(1, 8))
    sheet.mixed("The moon raises two tides a day.", ("1", ROMAN, 7, 4))
    sheet.lines(*lines[:3])
    sheet.y = 600
    sheet.mixed(("1", ROMAN, 6, 3), ("Some seas have only one.", ROMAN, 8, 0))
    sheet.turn()
    sheet.lines("Figure 2: A gauge on a pier.", size=9, after=20)
    sheet.lines(*lines[3:])
    assert [(block.kind, block.text) for block in sheet.read().blocks] == [
        ("prose", "The moon raises two tides a day.[^1]"),
        ("prose", prose(1, 8)),
        ("footnote", "[^1]: Some seas have only one."),
        ("caption", "Figure 2: A gauge on a pier."),
    ]


def test_a_sentence_that_starts_with_a_figure_s_name_is_no_caption(sheet):
    sheet.paragraph(f"Figure 2 shows a gauge. {prose(1)}")
    assert [block.kind for block in sheet.read().blocks] == ["prose"]


def test_a_caption_that_the_text_flows_around_stays_out_of_it(sheet):
    sheet.y = 126
    sheet.lines("Figure 3: A weir at low", "water, seen from below.", x=300, size=8)
    sheet.y = 90
    sheet.paragraph(prose(1, 8), width=220)
    document = sheet.read()
    assert texts(document, "prose") == [prose(1, 8)]
    assert texts(document, "caption") == ["Figure 3: A weir at low water, seen from below."]


def test_a_box_in_another_typeface_does_not_cut_a_sentence(sheet):
    lines = wrapped(prose(1, 12))
    sheet.lines(*lines[:3])
    sheet.turn()
    sheet.paragraph(prose(2, 2), font="Helvetica", after=30)
    sheet.lines(*lines[3:])
    assert texts(sheet.read()) == [prose(1, 12), prose(2, 2)]


def test_the_labels_of_a_figure_are_no_evidence(sheet):
    sheet.paragraph(prose(1))
    sheet.put("high water", 150, 200, "Helvetica", 7)
    sheet.put("low water", 260, 240, "Helvetica", 7)
    label = sheet.read().blocks[-1]
    assert (label.kind, label.text) == ("note", "high water low water")
    assert [(span.start, span.end) for span in label.unreadable] == [(0, len(label.text))]


def _pages(sheet, furnish, count=8):
    for page in range(1, count + 1):
        furnish(page)
        sheet.paragraph(prose(page))
        sheet.turn()
    return sheet.read()


def _labels(document):
    return [block.pages[0].label for block in document.blocks]


def test_running_heads_are_removed_even_where_each_differs(sheet):
    def furnish(page):
        sheet.put(f"{page + 40}" if page % 2 else "Coasts and Seas", 60, 50, size=9)
        sheet.put(f"On the {'abcdefghi'[page]}th shore" if page % 2 else f"{page + 40}", 340, 50, size=9)

    document = _pages(sheet, furnish)
    assert texts(document) == [prose(page) for page in range(1, 9)]
    assert _labels(document) == [str(page + 40) for page in range(1, 9)]


def test_a_footer_of_two_lines_is_removed(sheet):
    def furnish(page):
        sheet.put("Free to copy under an open licence", y=630, size=8)
        sheet.put(f"Page {page} of 8", y=640, size=8)

    document = _pages(sheet, furnish)
    assert texts(document) == [prose(page) for page in range(1, 9)]
    assert _labels(document) == list("12345678")


def test_pages_that_begin_alike_keep_their_text(sheet):
    for page in range(1, 7):
        sheet.paragraph(f"On day {page} the survey went on. {prose(1)}")
        sheet.turn()
    assert texts(sheet.read()) == [f"On day {page} the survey went on. {prose(1)}" for page in range(1, 7)]


def test_a_running_head_larger_than_the_text_still_gives_the_page_number(sheet):
    def furnish(page):
        sheet.put("Coasts", 60, 50, size=12)
        sheet.put(str(page + 7), 400, 50, size=12)

    document = _pages(sheet, furnish, 3)
    assert (texts(document), _labels(document)) == ([prose(1), prose(2), prose(3)], ["8", "9", "10"])


def test_roman_numbers_and_a_page_without_a_number_are_counted(sheet):
    printed = ["ii", "iii", "iv", "", "2", "3", "4", "5"]
    document = _pages(sheet, lambda page: sheet.put(printed[page - 1], 235, 640))
    assert _labels(document) == ["ii", "iii", "iv", "1", "2", "3", "4", "5"]


def test_pages_that_are_counted_within_chapters_keep_the_chapter_in_their_number(sheet):
    printed = ["3-1", "3-2", "3-3", "3-4", "", "A-2", "A-3", "A-4"]
    document = _pages(sheet, lambda page: sheet.put(printed[page - 1], 235, 640))
    assert _labels(document) == ["3-1", "3-2", "3-3", "3-4", "A-1", "A-2", "A-3", "A-4"]


@pytest.mark.parametrize("printed", ["7", "- 7 -"])
def test_the_number_of_a_single_page_is_no_text(sheet, printed):
    document = _pages(sheet, lambda page: sheet.put(printed, 235, 640), 1)
    assert (texts(document), _labels(document)) == ([prose(1)], ["7"])


@pytest.mark.parametrize("printed", ["Page 1 of 1", "Página 1 de 1", "Page 1", "1 / 1"])
@pytest.mark.parametrize("beside", ["", "Notes on coasts"])
def test_a_single_page_s_footer_that_names_the_page_is_no_text(sheet, printed, beside):
    def furnish(page):
        sheet.put(beside, 60, 640, size=8)
        sheet.put(printed, 350, 640, size=8)

    document = _pages(sheet, furnish, 1)
    assert (texts(document), _labels(document)) == ([prose(1)], ["1"])


def test_the_pdf_s_labels_serve_where_no_number_is_printed(sheet):
    sheet.canvas.addPageLabel(0, "ARABIC", start=11)
    assert _labels(_pages(sheet, lambda page: None, 3)) == ["11", "12", "13"]


def test_printed_numbers_overrule_labels_that_only_count_sheets(sheet):
    sheet.canvas.addPageLabel(0, "ARABIC")
    assert _labels(_pages(sheet, lambda page: sheet.put(str(page + 20), 235, 640), 3)) == ["21", "22", "23"]


def test_a_book_without_page_numbers_is_given_none(sheet):
    assert _labels(_pages(sheet, lambda page: None)) == [None] * 8


def test_a_chapter_s_large_numeral_is_no_page_number(sheet):
    for page in range(1, 7):
        sheet.put(str(page), 380, 70, BOLD, 50)
        sheet.y = 110
        sheet.heading(f"Shore {'ABCDEFG'[page]}", 18)
        sheet.paragraph(prose(page, 8))
        sheet.turn()
    assert [block.number for block in sheet.read().blocks if block.level == 1] == list("123456")


CAPTION = ("Heights of the tide at the north pier through the whole of one month,", "as the gauge drew them.")


def test_a_label_that_hangs_beside_its_caption_is_no_column(sheet):
    sheet.paragraph(prose(1), after=60)
    sheet.put("Figure 3.2", font=BOLD, size=9)
    sheet.lines(*CAPTION, x=LEFT + 52, size=9, after=20)
    sheet.paragraph(prose(2))
    document = sheet.read()
    assert texts(document, "caption") == [" ".join(("Figure 3.2", *CAPTION))]
    assert texts(document, "prose") == [prose(1), prose(2)]


@pytest.mark.parametrize(
    ("font", "size", "gap", "is_caption"),
    [(ITALIC, 10, 8, True), (ROMAN, 9, 0, True), (ROMAN, 10, 4, False), (ITALIC, 10, 24, False)],
)
def test_the_lines_just_under_a_bare_label_are_its_caption_if_their_type_differs(sheet, font, size, gap, is_caption):
    sheet.paragraph(prose(1), after=60)
    sheet.lines("Figure 3.2", font=BOLD, after=gap)
    sheet.lines(*CAPTION, font=font, size=size, after=20)
    sheet.paragraph(prose(2))
    assert texts(sheet.read(), "caption") == [" ".join(("Figure 3.2", *CAPTION * is_caption))]


def test_a_theorem_in_italics_just_under_a_bare_label_is_no_caption(sheet):
    sheet.paragraph(prose(1), after=60)
    sheet.lines("Figure 3.2", font=BOLD)
    sheet.mixed(
        ("Theorem 4. ", BOLD, 10, 0), ("Every tide turns twice in a day, wherever the sea is open.", ITALIC, 10, 0)
    )
    sheet.paragraph(prose(2))
    assert texts(sheet.read(), "caption") == ["Figure 3.2"]


def test_a_function_s_power_is_no_footnote_mark(sheet):
    two = ("2", ROMAN, 7, 4)
    sheet.paragraph(prose(1))
    sheet.mixed("To write sin", two, " x for the height was thought a sin", two, " by some.")
    sheet.y = 600
    sheet.mixed(("2", ROMAN, 6, 3), ("They had their reasons.", ROMAN, 8, 0))
    assert texts(sheet.read())[1] == "To write sin^2 x for the height was thought a sin[^2] by some."


@pytest.mark.parametrize(
    ("raised", "rest", "kind"),
    [("14", "C dating gives the age.", "prose"), ("131", "I decays fast.", "prose"), ("1", "A rare case.", "footnote")],
)
def test_an_isotope_opens_no_footnote_in_the_text_s_own_size(sheet, raised, rest, kind):
    sheet.paragraph(prose(1))
    sheet.y = 600
    sheet.mixed((raised, ROMAN, 7, 4), rest)
    assert sheet.read().blocks[-1].kind == kind

from types import SimpleNamespace

import numpy as np
import pytest

from qacgen_resources.readers.pdf.fonts import describe_font
from qacgen_resources.readers.pdf.glyphs import compose_accents, mend_run
from qacgen_resources.readers.pdf.hyphens import LineJoiner
from qacgen_resources.readers.pdf.model import Font
from qacgen_resources.readers.pdf.right_to_left import turn_reversed_words
from tests.support.pdf_pages import BOLD, HEIGHT, ITALIC, LEFT, MONO, ROMAN, prose, texts, wrapped


def test_paragraphs_are_told_apart_by_space(sheet):
    for seed in range(3):
        sheet.paragraph(prose(seed))
    assert texts(sheet.read(), "prose") == [prose(seed) for seed in range(3)]


def test_paragraphs_are_told_apart_by_their_indent(sheet):
    for seed in range(3):
        first = wrapped(prose(seed), 345)[0]
        sheet.lines(first, x=LEFT + 15, after=0)
        sheet.paragraph(prose(seed)[len(first) + 1 :], after=0)
    assert texts(sheet.read(), "prose") == [prose(seed) for seed in range(3)]


def test_a_paragraph_is_joined_across_pages_and_each_character_keeps_its_page(sheet):
    lines = wrapped(prose(1, 8))
    sheet.lines(*lines[:3])
    sheet.turn()
    sheet.lines(*lines[3:])
    (block,) = sheet.read().blocks
    assert block.text == prose(1, 8)
    assert [(start.offset, start.page) for start in block.pages] == [(0, 1), (len(" ".join(lines[:3])) + 1, 2)]


def test_a_word_broken_over_the_page_is_mended_and_the_page_turns_inside_it(sheet):
    sheet.paragraph(prose(1))
    sheet.lines(
        wrapped(prose(2))[0], "and so the sand that the river has carried all the way from the hills settles as sedi-"
    )
    sheet.turn()
    sheet.lines("ment on the floor of the bay.")
    block = sheet.read().blocks[-1]
    assert block.text.endswith("settles as sediment on the floor of the bay.")
    assert block.text[block.pages[1].offset :].startswith("ment on")


@pytest.mark.parametrize(
    ("line", "following", "joined"),
    [
        ("a tidal es-", "tuary forms", "a tidal estuary forms"),
        ("a well-", "known case", "a well-known case"),
        ("the Navier-", "Stokes law", "the Navier-Stokes law"),
        ("both short-", "and long-lived", "both short- and long-lived"),
        ("pages 10-", "12 show", "pages 10-12 show"),
        ("a soft hy\u00ad", "phen", "a soft hyphen"),
        ("see https://example.org/a_", "b.html now", "see https://example.org/a_b.html now"),
        ("潮の満ち", "引きは", "潮の満ち引きは"),
    ],
)
def test_lines_are_joined_as_the_book_spells_the_word(line, following, joined):
    dropped, joint = LineJoiner(["It is well-known.", "A for-", "est, a forest."]).joint(line, following)
    assert line[: len(line) - dropped] + joint + following == joined


@pytest.mark.parametrize(
    ("raw", "font", "mended"),
    [
        ("e\ufb03cient \ufb02ow", Font("Times"), "efficient flow"),
        ("G¨odel’s th´eor`eme", Font("CMR"), "Gödel’s théorème"),
        ("6=", Font("CMSY", math=True), "≠"),
        ("0", Font("CMSY", math=True), "′"),
        ("m~a", Font("CMMI", math=True), "ma\u20d7"),
        ("\uf061\uf0b3", Font("SymbolMT", math=True), "α≥"),
        ("X", Font("CMEX", math=True, stretchy=True), "\ufffd"),
    ],
)
def test_glyphs_become_the_characters_they_show(raw, font, mended):
    assert compose_accents(mend_run(raw, font)) == mended


def test_raised_and_lowered_characters_keep_their_meaning(sheet):
    sheet.paragraph(prose(1))
    sheet.mixed("A tonne is 10", ("3", ROMAN, 7, 4), " kg of H", ("2", ROMAN, 7, -2), "O, as known since the 19",
                ("th", ROMAN, 7, 4), " century.")  # fmt: skip
    sheet.mixed("It decays as e", ("a+b", ROMAN, 7, 4), " does.")
    assert texts(sheet.read())[1:] == [
        "A tonne is 10^3 kg of H_2O, as known since the 19th century.",
        "It decays as e^(a+b) does.",
    ]


def test_a_superscript_drawn_apart_from_its_line_returns_to_it(sheet):
    end = sheet.put("The lake holds about 10")
    sheet.put(" litres in a wet year.", end + 3.5)
    sheet.y = 120
    sheet.paragraph(prose(1))
    sheet.put("9", end, 86, size=7)
    assert texts(sheet.read())[0] == "The lake holds about 10^9 litres in a wet year."


def test_a_stacked_fraction_is_marked_unreadable(sheet):
    sheet.paragraph(prose(1))
    end = sheet.put("The tide covers ")
    sheet.put("2", end + 1, sheet.y - 4, size=7)
    sheet.put("3", end + 1, sheet.y + 3.5, size=7)
    sheet.put(" of the flats at noon.", end + 6)
    block = sheet.read().blocks[-1]
    assert [block.text[span.start : span.end] for span in block.unreadable] == ["2/3"]


def test_bold_and_italic_words_are_terms(sheet):
    sheet.paragraph(prose(1))
    sheet.mixed("A ", ("spring tide", BOLD, 10, 0), " is higher than a ", ("neap", ITALIC, 10, 0), " tide.")
    block = sheet.read().blocks[-1]
    assert (block.text, block.terms) == ("A spring tide is higher than a neap tide.", ("spring tide", "neap"))


def test_a_drop_capital_joins_its_word(sheet):
    lines = wrapped(prose(1, 6), 330)
    sheet.put("T", y=102, size=28)
    sheet.lines(lines[0][1:], lines[1], x=LEFT + 20, after=0)
    sheet.lines(*lines[2:])
    assert texts(sheet.read()) == [prose(1, 6)]


def test_code_keeps_its_lines_and_indentation(sheet):
    sheet.paragraph(prose(1))
    for indent, line in [
        (0, "def tide(hour):"),
        (4, "if hour < 6:"),
        (8, "return 'low'"),
        (0, ""),
        (0, "print(tide(3))"),
    ]:
        sheet.lines(line, x=LEFT + 20 + 5.4 * indent, font=MONO, size=9, after=0)
    assert texts(sheet.read(), "code") == ["def tide(hour):\n    if hour < 6:\n        return 'low'\n\nprint(tide(3))"]


def test_list_items_are_blocks_and_their_lines_are_joined(sheet):
    sheet.paragraph(prose(1))
    for marker, seed in (("•", 2), ("•", 3), ("1.", 4), ("2.", 5)):
        sheet.put(marker)
        sheet.paragraph(prose(seed, 2), x=LEFT + 18, width=340, after=0)
    assert texts(sheet.read(), "list") == [
        f"- {prose(2, 2)}",
        f"- {prose(3, 2)}",
        f"1. {prose(4, 2)}",
        f"2. {prose(5, 2)}",
    ]


def test_a_simple_table_stays_a_table_even_where_a_cell_wraps(sheet):
    sheet.paragraph(prose(1))
    for row in (
        ["Port", "Range", "Remark"],
        ["Avon", "12.3", "among the highest\nin the world"],
        ["Malta", "0.2", "a | b"],
    ):
        for x, cell in zip((60, 160, 240), row, strict=True):
            for index, line in enumerate(cell.split("\n")):
                sheet.put(line, x, sheet.y + 12 * index)
        sheet.y += 16 + 12 * index
    assert texts(sheet.read(), "table") == [
        "| Port | Range | Remark |\n| --- | --- | --- |\n"
        "| Avon | 12.3 | among the highest in the world |\n| Malta | 0.2 | a \\| b |"
    ]


def test_a_space_narrowed_by_kerning_still_parts_two_words(sheet):
    sheet.paragraph(prose(1))
    sheet.put("AREAS are wet.", sheet.put("COASTAL") + 1.4)
    assert texts(sheet.read())[-1] == "COASTAL AREAS are wet."


def test_a_letter_that_a_browser_set_a_pixel_late_stays_in_its_word(sheet):
    sheet.paragraph(prose(1))
    sheet.put("sels cling to rocks.", sheet.put("Mus", size=8) + 1.05, size=8)
    assert texts(sheet.read())[-1] == "Mussels cling to rocks."


def test_watermarks_and_text_outside_the_page_are_left_out(sheet):
    sheet.paragraph(prose(1))
    sheet.put("printer's slug", y=HEIGHT + 30)
    sheet.canvas.rotate(40)
    sheet.put("DRAFT COPY", 300, 500, size=40)
    assert texts(sheet.read()) == [prose(1)]


def test_a_page_set_sideways_is_read_upright(sheet):
    sheet.canvas.translate(600, 0)
    sheet.canvas.rotate(90)
    sheet.y = 200
    sheet.paragraph(prose(1))
    sheet.paragraph(prose(2))
    assert texts(sheet.read()) == [prose(1), prose(2)]


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("ABCDEF+MinionPro-BoldIt", {"bold", "italic"}),
        ("CMBX12", {"bold"}),
        ("SourceCodePro-Regular", {"mono"}),
        ("CambriaMath", {"math"}),
        ("ArialUnicodeMS", set()),
        ("Eurostile", set()),
        ("STIXTwoText-Regular", set()),
    ],
)
def test_fonts_are_told_by_their_names(name, kinds):
    font = describe_font(name, 0, 400, None)
    assert {kind for kind in ("bold", "italic", "mono", "math") if getattr(font, kind)} == kinds


def test_a_listing_set_on_a_grid_in_the_text_s_typeface_is_code(sheet):
    sheet.paragraph(prose(1))
    for line in ("position = list(items)", "print(first item)"):
        # As TeX does it: one string, in which each letter is centred in a cell of 0.6 em.
        slack = [(600 - sheet.canvas.stringWidth(letter, ROMAN, 1000) * (letter != " ")) / 2 for letter in line]
        cells = " ".join(
            f"{-room} <{letter.strip().encode().hex()}> {-room}" for letter, room in zip(line, slack, strict=True)
        )
        sheet.canvas.addLiteral(f"BT {LEFT} {HEIGHT - sheet.y} Td [{cells}] TJ ET")
        sheet.y += 12
    (code,) = texts(sheet.read(), "code")
    assert [line.split() for line in code.splitlines()] == [["position", "=", "list(items)"], ["print(first", "item)"]]


@pytest.mark.parametrize(("given", "step"), [("دملا", 5), ("المد", -5)])
def test_an_arabic_word_starts_with_its_rightmost_letter(given, step):
    codes = np.array([ord(letter) for letter in given])
    placed = SimpleNamespace(boxes=lambda indices: np.array([(step * index, 10, 0, 0) for index in indices]))
    turn_reversed_words(codes, placed)
    assert "".join(map(chr, codes)) == "المد"


def test_the_words_after_a_large_lowered_bullet_are_no_superscript(sheet):
    sheet.paragraph(prose(1))
    for item in ("Springs follow the new moon.", "Neaps follow the half moon."):
        sheet.put(item, sheet.put("*", y=sheet.y + 4, size=13) + 5)
        sheet.y += 14
    assert texts(sheet.read())[1:] == ["- Springs follow the new moon.", "- Neaps follow the half moon."]


@pytest.mark.parametrize(
    ("base", "raised", "written"),
    [
        ("e", "st", "e^st"),
        ("e", "th", "e^th"),
        ("x", "rd", "x^rd"),
        ("21", "st", "21st"),
        ("(n + 1)", "st", "(n + 1)st"),
        ("k", "th", "kth"),
        ("François I", "er", "François Ier"),
        ("x", "2y", "x^(2y)"),
        ("e", "-2t", "e^(-2t)"),
        ("x", "23", "x^23"),
    ],
)
def test_a_power_is_told_from_an_ordinal_and_shows_where_it_ends(sheet, base, raised, written):
    sheet.paragraph(prose(1))
    sheet.mixed(f"Now we come to {base}", (raised, ROMAN, 7, 4), " in the list.")
    assert texts(sheet.read())[-1] == f"Now we come to {written} in the list."


@pytest.mark.parametrize("text", ["a 90˚ angle", "25˚C", "25 ˚C", "the 5´ end", "don´t", "it´s", "we´ll"])
def test_an_accent_used_as_a_degree_sign_prime_or_apostrophe_joins_no_letter(text):
    assert compose_accents(text) == text


def test_a_ring_or_an_acute_still_joins_its_own_letter():
    assert compose_accents("˚Angstr¨om, 5˚A, Poincar´e, Mili´c") == "Ångström, 5Å, Poincaré, Milić"


@pytest.mark.parametrize(
    ("rest", "opening"), [("marsh is", "A marsh is"), ("fter rain", "After rain"), ("long it", "Along it")]
)
def test_a_drop_capital_is_a_word_of_its_own_where_the_page_s_words_say_so(sheet, rest, opening):
    ending = f" wet. {prose(1, 6)} A long path runs along the marsh."
    lines = wrapped(rest + ending, 330)
    sheet.put("A", y=102, size=28)
    sheet.lines(*lines[:2], x=LEFT + 22, after=0)
    sheet.lines(*lines[2:])
    assert texts(sheet.read()) == [opening + ending]


@pytest.mark.parametrize("rest", ["round", "long"])
def test_a_drop_capital_does_not_part_a_common_word(sheet, rest):
    text = f"{rest} the coast it is wet. {prose(1, 6)} The stones are {rest} there."
    lines = wrapped(text, 330)
    sheet.put("A", y=102, size=28)
    sheet.lines(*lines[:2], x=LEFT + 22, after=0)
    sheet.lines(*lines[2:])
    assert texts(sheet.read()) == [f"A{text}"]

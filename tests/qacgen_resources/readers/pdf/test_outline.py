import re

import pytest

from qacgen_resources.readers.pdf.outline.numbering import split_number
from qacgen_resources.readers.pdf.reader import read_pdf
from tests.support.pdf_pages import BOLD, HEIGHT, ITALIC, READING, ROMAN, outline, prose, texts

CHAPTERS = {
    "Waves": ("Swell", "Surf"),
    "Tides": ("Springs", "Neaps"),
    "Currents": ("Gyres", "Eddies"),
    "Ice": ("Floes", "Bergs"),
}


def _write(sheet, chapter_heading, section_heading, new_pages=True, before=lambda number: None):
    for number, (chapter, sections) in enumerate(CHAPTERS.items(), 1):
        before(number)
        chapter_heading(number, chapter)
        sheet.paragraph(prose(number))
        for index, section in enumerate(sections, 1):
            section_heading(f"{number}.{index}", section)
            sheet.paragraph(prose(10 * number + index))
        if new_pages or number % 2 == 0:
            sheet.turn()
    return sheet.read()


def _expected(chapter_numbers=True, section_numbers=True):
    entries = []
    for number, (chapter, sections) in enumerate(CHAPTERS.items(), 1):
        entries.append((1, str(number) if chapter_numbers else None, chapter))
        entries += [
            (2, f"{number}.{index}" if section_numbers else None, title) for index, title in enumerate(sections, 1)
        ]
    return entries


def test_bookmarks_give_the_outline_and_the_page_gives_the_numbers(sheet):
    document = _write(
        sheet,
        lambda number, title: sheet.heading(f"{number} {title}", 18, title, depth=0),
        lambda number, title: sheet.heading(f"{number} {title}", 12, title, depth=1),
    )
    assert outline(document) == _expected()


@pytest.mark.parametrize("new_pages", [True, False])
@pytest.mark.parametrize("pattern", ["{0} {1}", "Chapter {0}: {1}", "Capítulo {0}. {1}", "{0}. Kapitel: {1}"])
def test_numbered_headings_are_found_without_bookmarks(sheet, pattern, new_pages):
    document = _write(
        sheet,
        lambda number, title: sheet.heading(pattern.format(number, title), 16),
        lambda number, title: sheet.heading(f"{number} {title}", 12),
        new_pages,
    )
    assert outline(document) == _expected()


@pytest.mark.parametrize("new_pages", [True, False])
def test_unnumbered_headings_are_found_by_their_sizes(sheet, new_pages):
    sheet.heading("The Restless Sea", 26)
    sheet.heading("An introduction", 15, font=ITALIC)
    sheet.turn()
    document = _write(
        sheet, lambda _, title: sheet.heading(title, 18), lambda _, title: sheet.heading(title, 12), new_pages
    )
    assert outline(document) == _expected(False, False)
    assert document.title == "The Restless Sea"


@pytest.mark.parametrize(("word", "size"), [("Chapter", 12), ("CHAPTER", 24), ("Sura", 14)])
def test_a_label_above_the_title_gives_the_number_in_any_language(sheet, word, size):
    def chapter(number, title):
        sheet.heading(f"{word} {number}", size)
        sheet.heading(title, 20)

    document = _write(sheet, chapter, lambda _, title: sheet.heading(title, 12))
    assert outline(document) == _expected(section_numbers=False)


def test_headings_in_the_type_of_the_text_are_found_by_their_numbers(sheet):
    document = _write(
        sheet,
        lambda number, title: sheet.heading(f"Chapter {number}: {title}", 10, font=ROMAN),
        lambda number, title: sheet.heading(f"{number} {title}", 10, font=ROMAN),
    )
    assert outline(document) == _expected()


def test_the_printed_contents_name_plain_headings_and_are_no_evidence(sheet):
    for page, (chapter, sections) in enumerate(CHAPTERS.items(), 2):
        for x, title in ((60, chapter), *((80, section) for section in sections)):
            sheet.put(title + " ." * 20, x)
            sheet.lines(str(page), x=410, after=2)
    sheet.turn()
    document = _write(sheet, *[lambda _, title: sheet.heading(title, 10, font=ROMAN)] * 2)
    assert outline(document) == _expected(False, False)
    listing = [block for block in document.blocks if block.pages[0].page == 1]
    assert listing
    assert all(block.unreadable[0].end == len(block.text) for block in listing)


@pytest.mark.parametrize("has_bookmarks", [True, False])
@pytest.mark.parametrize("pattern", ["Part {0}: {1}", "{1}"])
def test_parts_are_not_chapters(sheet, has_bookmarks, pattern):
    def part(number):
        if number % 2:
            sheet.heading(
                pattern.format("I" * (number // 2 + 1), "Motion" if number == 1 else "Mass"),
                24,
                depth=0 if has_bookmarks else None,
            )
            sheet.turn()

    document = _write(
        sheet,
        lambda number, title: sheet.heading(f"{number} {title}", 18, depth=1 if has_bookmarks else None),
        lambda _, title: sheet.heading(title, 12, depth=2 if has_bookmarks else None),
        before=part,
    )
    assert [title for level, _, title in outline(document) if level == 0] == ["Motion", "Mass"]
    assert [entry for entry in outline(document) if entry[0]] == _expected(section_numbers=False)


def test_a_bookmark_that_holds_the_whole_book_is_no_chapter(sheet):
    sheet.heading("The Restless Sea", 26, depth=0)
    sheet.turn()
    document = _write(
        sheet, lambda _, title: sheet.heading(title, 18, depth=1), lambda _, title: sheet.heading(title, 12, depth=2)
    )
    assert outline(document) == _expected(False, False)


@pytest.mark.parametrize("chapter_mark", ["scan_{0:03}.pdf", "{1}"])
def test_bookmarks_that_are_unsound_or_stop_at_chapters_are_made_good(sheet, chapter_mark):
    document = _write(
        sheet,
        lambda number, title: sheet.heading(f"{number} {title}", 18, chapter_mark.format(number, title), depth=0),
        lambda number, title: sheet.heading(f"{number} {title}", 12),
    )
    assert outline(document) == _expected()


def test_a_bookmark_whose_title_is_a_picture_still_opens_its_chapter(sheet):
    document = _write(
        sheet,
        lambda number, title: sheet.heading(
            "" if number == 2 else f"{number} {title}", 18, f"{number} {title}", depth=0
        ),
        lambda number, title: sheet.heading(f"{number} {title}", 12, depth=1),
    )
    assert outline(document) == _expected()


@pytest.mark.parametrize("opening_page", [True, False])
def test_a_bookmark_without_a_target_still_holds_its_sections(sheet, opening_page):
    def chapter(_, title):
        sheet.heading(title, 18, depth=0)
        if opening_page:
            sheet.turn()

    _write(sheet, chapter, lambda _, title: sheet.heading(title, 12, depth=1))
    data, count = re.subn(rb"/Dest( \[[^]]*\] /First)", rb"/None\1", sheet.path.read_bytes())
    assert count == len(CHAPTERS)
    sheet.path.write_bytes(data)
    assert outline(read_pdf(sheet.path, READING)) == _expected(False, False)


@pytest.mark.parametrize("marked", [("Surf", "Gyres"), ("Waves", "Swell", "Surf")])
@pytest.mark.parametrize("has_numbers", [True, False])
def test_a_few_bookmarks_do_not_hide_the_other_chapters(sheet, marked, has_numbers):
    def heading(size, depth):
        return lambda number, title: sheet.heading(
            f"{number} {title}" if has_numbers else title, size, depth=depth if title in marked else None
        )

    document = _write(sheet, heading(18, 0), heading(12, int("Waves" in marked)))
    assert outline(document) == _expected(has_numbers, has_numbers)


def test_bookmarks_added_after_the_outline_open_no_chapters(sheet):
    def section(number, title):
        sheet.canvas.bookmarkHorizontal(title, 0, HEIGHT - sheet.y)
        sheet.heading(f"{number} {title}", 12, depth=1)
        if title == "Bergs":
            sheet.canvas.addOutlineEntry("Read for Monday", "Neaps", 0)

    document = _write(sheet, lambda number, title: sheet.heading(f"{number} {title}", 18, depth=0), section)
    assert outline(document) == _expected()


def test_the_bookmarks_that_count_slides_are_no_chapters(sheet):
    titles = ("Spring tides", "Neap tides", "Deep currents")
    sheet.heading("Lecture 3: The Sea", 26, "Slide 1: Lecture 3: The Sea", depth=0)
    for number, title in enumerate(titles, 2):
        sheet.turn()
        sheet.heading(title, 18, f"Slide {number}: {title}", depth=0)
        sheet.paragraph(prose(number))
    assert outline(sheet.read()) == [(1, "3", "The Sea"), *((2, None, title) for title in titles)]


def test_examples_are_no_sections_and_smaller_prefaces_are_chapters(sheet):
    def section(number, title):
        sheet.heading(f"{number} {title}", 12)
        sheet.heading(f"Example {number}", 12)

    sheet.heading("Preface", 15)
    sheet.paragraph(prose(99))
    sheet.turn()
    document = _write(sheet, lambda number, title: sheet.heading(f"{number} {title}", 18), section)
    assert outline(document) == [(1, None, "Preface"), *_expected()]


def test_a_document_without_headings_has_no_outline(sheet):
    sheet.paragraph(prose(1))
    sheet.paragraph(prose(2))
    assert texts(sheet.read(), "heading") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C H A P T E R 4", ("chapter", "4", "")),
        ("3-2 Tidal range", (None, "3-2", "Tidal range")),
        ("B | Tables", (None, "B", "Tables")),
        ("A Sea Voyage", (None, None, "A Sea Voyage")),
        ("Figure 4", (None, None, "Figure 4")),
    ],
)
def test_numbers_are_taken_off_printed_headings(text, expected):
    assert split_number(text) == expected


@pytest.mark.parametrize("has_bookmarks", [True, False])
def test_a_label_may_stand_above_its_number_and_chapters_be_set_as_sections(sheet, has_bookmarks):
    def chapter(number, title):
        sheet.heading("CHAPTER", 10)
        sheet.heading(("ONE", "TWO", "THREE", "FOUR")[number - 1], 14)
        sheet.y += 20
        sheet.heading(title, 14, depth=0 if has_bookmarks else None)

    def section(number, title):
        sheet.heading(f"{number} {title}", 14, title, depth=1 if has_bookmarks else None)
        for page in range(3):
            sheet.paragraph(prose(3 * int(number.replace(".", "")) + page + 50))
            sheet.turn()

    assert outline(_write(sheet, chapter, section)) == _expected()


def test_large_labels_in_figures_do_not_discredit_bookmarks_of_chapters_that_are_set_as_sections(sheet):
    def section(number, title):
        sheet.heading(f"{number} {title}", 14, title, depth=1)
        sheet.paragraph(prose(int(number.replace(".", "")) + 50))
        sheet.heading(f"Gauge of {title}", 20, font="Helvetica")

    document = _write(sheet, lambda number, title: sheet.heading(title, 14, depth=0), section)
    assert [title for _, _, title in outline(document, 1)] == list(CHAPTERS)


def test_a_chapter_s_bookmark_does_not_take_the_section_of_the_same_name(sheet):
    sheet.heading("7 Ocean tides: Harbours, Estuaries and Reefs", 18, "Ocean tides", depth=0)
    for number, title in enumerate(("Causes", "Ocean tides", "Tables"), 1):
        sheet.heading(f"7.{number} {title}", 12, title, depth=1)
        sheet.paragraph(prose(number))
    assert [entry[:2] for entry in outline(sheet.read())] == [(1, "7"), (2, "7.1"), (2, "7.2"), (2, "7.3")]


_ACCOUNTS = ("Cash ........ 200", "Supplies ........ 500", "Rent expense ........ 900")


@pytest.mark.parametrize(
    ("lines", "page", "has_prose", "is_contents"),
    [
        (_ACCOUNTS, 1, True, False),
        (_ACCOUNTS, 22, False, False),
        ([f"and so for i = 1, 2, . . . , {last}" for last in (5, 6, 7)], 1, False, False),
        (("Map of the bay ........ 20", "A gauge ........ 50", "The old pier ........ 90"), 1, False, True),
    ],
)
def test_leaders_that_name_no_heading_are_contents_only_as_a_plain_list_at_the_front(
    sheet, lines, page, has_prose, is_contents
):
    for seed in range(1, page):
        sheet.paragraph(prose(seed))
        sheet.turn()
    for seed, line in enumerate(lines, 10):
        sheet.lines(line)
        if has_prose:
            sheet.paragraph(prose(seed))
    assert {bool(block.unreadable) for block in sheet.read().blocks} == {is_contents}


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (("Object-", "Oriented Design"), "Object-Oriented Design"),
        (("The right to self-", "determination"), "The right to self-determination"),
        (("THERMO-", "DYNAMICS"), "THERMODYNAMICS"),
        (("Tidal es-", "tuaries"), "Tidal estuaries"),
    ],
)
def test_a_heading_s_lines_are_joined_like_the_text_s(sheet, lines, title):
    for heading in (lines, ("Waves",)):
        sheet.lines(*heading, font=BOLD, size=18)
        sheet.paragraph(f"{prose(sheet.page, 8)} So much for self-determination.")
        sheet.turn()
    assert texts(sheet.read(), "heading") == [title, "Waves"]

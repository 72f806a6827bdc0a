import pytest

from qacgen_resources.readers.chapters import group_chapters
from tests.support.sources import PROSE, block, heading


def kinds(*chapters):
    """Each chapter is (number, title, paragraphs)."""
    blocks = [each for number, title, size in chapters for each in (heading(title, 1, number), block(PROSE * size))]
    return " ".join(chapter.kind for chapter in group_chapters(blocks, "Book"))


@pytest.mark.parametrize(
    ("chapters", "expected"),
    [
        ([(None, "Alkusanat", 5), ("1", "Meri", 50), ("2", "Kuu", 50), (None, "Hakemisto", 9)], "front body body back"),
        ([("0", "Preface", 5), ("1", "Sea", 50), ("A", "Tables", 9)], "front body back"),
        ([("0", "Preliminaries", 50), ("1", "Sea", 50), ("2", "Bibliography", 9)], "body body back"),
        ([(None, "Introduction", 20), ("I", "Sea", 50), (None, "Conclusion", 9)], "body body body"),
        ([("1", "Values", 50), ("2", "References", 50), ("3", "Solutions to the Wave Equation", 50)], "body body body"),
        ([(None, "Vorwort", 5), (None, "Meer", 50), (None, "Anhang", 9), (None, "Karten", 5)], "front body back back"),
        ([("1", "A", 50), ("2", "B", 50), ("3", "C", 50), ("1", "Tables", 9)], "body body body back"),
        ([(None, "Preface", 5)], "body"),
        ([("1", "Meer", 50), ("2", "Mond", 50), ("3", "Literaturverzeichnis und Quellen", 9)], "body body back"),
        ([(None, "Cells", 10), ("3", "Domains of life", 20), (None, "Genetics", 10)], "body body body"),
        ([(None, "Preface", 20), ("3", "Sea", 50), (None, "References", 20)], "front body back"),
        ([(None, "Alkusanat", 5), ("3", "Meri", 50), ("A", "Taulukot", 20)], "front body back"),
    ],
)
def test_names_numbers_and_position_tell_the_body(chapters, expected):
    assert kinds(*chapters) == expected


def test_a_part_is_no_chapter_and_keeps_its_text():
    blocks = [heading("Water", 0, "I"), block("About water."), heading("Sea", 1, "1"), block(PROSE)]
    (chapter,) = group_chapters(blocks, "Book")
    assert (chapter.number, chapter.title) == ("1", "Sea")
    assert [each.text for each in chapter.blocks] == ["Water", "About water.", "Sea", PROSE]


def test_a_document_without_chapters_is_one_chapter_named_as_the_book():
    (chapter,) = group_chapters([block(PROSE), heading("Causes", 2), heading("Moon", 3), block(PROSE)], "Book")
    assert (chapter.kind, chapter.title, chapter.sections[0].title) == ("body", "Book", "Causes")
    assert chapter.blocks[-1].heading_path == ("Book", "Causes", "Moon")


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ([("Preface", 5)], "front"),
        ([("About this book", 5), ("Acknowledgements", 2)], "front front"),
        ([("Copyright", 50)], "body"),
        ([("Copyright", 15)], "body"),
        ([("Copyright", 1)], "front"),
        ([("Notation", 5)], "body"),
    ],
)
def test_a_numbered_preface_is_front_matter_though_it_has_sections(opening, expected):
    blocks = []
    for number, (title, size) in enumerate([*opening, ("Sea", 50), ("Moon", 50)], 1):
        blocks += [heading(title, 1, str(number))]
        blocks += [each for part in "12" for each in (heading("Aims", 2, f"{number}.{part}"), block(PROSE * size))]
    assert " ".join(chapter.kind for chapter in group_chapters(blocks, "Book")) == f"{expected} body body"

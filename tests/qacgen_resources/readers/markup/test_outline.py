import pytest

from tests.support.sources import PROSE, outline, read


def outline_of(folder, *headings):
    return outline(read(folder, "a.md", "".join(f"{heading}\n\n{PROSE * 9}\n\n" for heading in headings)))


@pytest.mark.parametrize("chapter", ["# Chapter {}", "# {}"])
@pytest.mark.parametrize("endings", [("Summary", "Exercises"), ("Key Terms", "Test")])
def test_a_section_that_repeats_its_chapter_s_number_is_no_chapter(tmp_path, chapter, endings):
    chapters = {"1": "Tides", "2": "Waves", "3": "Winds"}
    headings = []
    for number, title in chapters.items():
        headings += [f"{chapter.format(number)} {title}", *(f"## Chapter {number} {ending}" for ending in endings)]
    sections = [(None, ending) for ending in endings]
    assert outline_of(tmp_path, *headings) == [("body", *each, sections) for each in chapters.items()]


@pytest.mark.parametrize("chapters_in_the_first_part", [1, 2])
def test_a_part_with_a_bare_number_keeps_its_first_chapter(tmp_path, chapters_in_the_first_part):
    headings = ["## Chapter 1 Tides", "## Chapter 2 Waves", "## Chapter 3 Winds"]
    headings.insert(chapters_in_the_first_part, "# 2 Air")
    found = outline_of(tmp_path, "# 1 Water", *headings)
    assert [(number, title) for _, number, title, _ in found if number] == [
        ("1", "Tides"),
        ("2", "Waves"),
        ("3", "Winds"),
    ]


def test_summaries_do_not_outrank_unnumbered_chapters(tmp_path):
    found = outline_of(tmp_path, "# Tides", "## Chapter 1 Summary", "# Waves", "## Chapter 2 Summary")
    assert [title for _, _, title, _ in found] == ["Tides", "Waves"]

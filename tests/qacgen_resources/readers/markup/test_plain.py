import textwrap

import pytest

from tests.support.sources import PROSE, outline, read, texts

PARAGRAPH = (PROSE * 4).strip()


@pytest.mark.parametrize(("paragraph", "gap"), [(textwrap.fill(PARAGRAPH), "\n\n"), (PARAGRAPH, "\n")])
def test_typed_headings_give_the_outline_whether_lines_are_wrapped_or_not(tmp_path, paragraph, gap):
    lines = [
        "Preface",
        paragraph,
        "Chapter 1",
        "Tides",
        paragraph,
        "1.1 The Moon",
        paragraph,
        "Chapter 2: Waves",
        paragraph,
    ]
    book = read(tmp_path, "a.txt", gap.join(lines))
    assert outline(book) == [
        ("front", None, "Preface", []),
        ("body", "1", "Tides", [("1.1", "The Moon")]),
        ("body", "2", "Waves", []),
    ]
    assert texts(book) == [("prose", PARAGRAPH)] * 4


def test_a_typed_list_of_contents_makes_no_chapters(tmp_path):
    listed = "Contents\n\nChapter 1: Tides\n\n1.1 Moon\n\nChapter 2: Waves\n\n2.1 Wind\n\n"
    body = f"Chapter 1: Tides\n\n1.1 Moon\n\n{PARAGRAPH}\n\nChapter 2: Waves\n\n2.1 Wind\n\n{PARAGRAPH}"
    assert [entry[1] for entry in outline(read(tmp_path, "a.txt", listed + body)) if entry[0] == "body"] == ["1", "2"]


def test_unnumbered_lines_are_sections_of_one_chapter(tmp_path):
    book = read(tmp_path, "sea.txt", f"Tides\n\n{PARAGRAPH}\n\nExercises\n\nWhy?\n\nWaves\n\n{PARAGRAPH}")
    assert outline(book) == [("body", None, "sea", [(None, "Tides"), (None, "Exercises"), (None, "Waves")])]


@pytest.mark.parametrize(
    "lines",
    [
        ["Chapter 1 Loops", PARAGRAPH, "# count up", "x = 1", "# count down", "Chapter 2 Lists", PARAGRAPH],
        ["Chapter 1 Loops", "Chapter 2 Lists", "# 1 Loops", PARAGRAPH, "Chapter 2 is next.", "# 2 Lists", PARAGRAPH],
    ],
    ids=["comments", "markdown"],
)
def test_comments_in_code_are_told_from_markdown_headings(tmp_path, lines):
    book = read(tmp_path, "a.txt", "\n\n".join(lines))
    assert [entry[1:3] for entry in outline(book) if entry[0] == "body"] == [("1", "Loops"), ("2", "Lists")]

import pytest

from qacgen_resources.readers.numbering import split_heading


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Chapter 3: Tides", ("chapter", "3", "Tides")),
        ("CHAPTER XIV", ("chapter", "XIV", "")),
        ("Chapter Two — Waves", ("chapter", "2", "Waves")),
        ("PART I. THE SEA", ("part", "I", "THE SEA")),
        ("Apéndice B Tablas", ("appendix", "B", "Tablas")),
        ("দ্বিতীয় অধ্যায় জোয়ার", ("chapter", "2", "জোয়ার")),
        ("১.২ জোয়ার", (None, "1.2", "জোয়ার")),
        ("第十二章 潮汐", ("chapter", "12", "潮汐")),
        ("3.1. Causes", (None, "3.1", "Causes")),
        ("A.2 Units", (None, "A.2", "Units")),
        ("A Little Logic", (None, None, "A Little Logic")),
        ("1984 and After", (None, None, "1984 and After")),
        ("3D Printing", (None, None, "3D Printing")),
        ("Part of Speech", (None, None, "Part of Speech")),
        ("E. coli in the Gut", (None, None, "E. coli in the Gut")),
        ("Unit Vectors", (None, None, "Unit Vectors")),
    ],
)
def test_a_heading_splits_into_label_number_and_title(text, expected):
    assert split_heading(text) == expected

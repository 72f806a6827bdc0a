import pytest

from qacgen_assets.automation.chapter_selection import exact_name, select_chapters
from qacgen_resources.errors import InputError
from tests.support.outlines import chapter, outline

BOOK = outline(
    chapter("preface", title="Preface", kind="front"),
    chapter("air", number="1", title="Air, Pressure and Heat"),
    chapter("water", number="2", title="Water in the Air"),
    chapter("self", number="3", title="Self-Interest"),
    chapter("wind", number="৪", title="Wind"),
)


@pytest.mark.parametrize(
    ("selection", "keys"),
    [
        ("2", ["water"]),
        (" 3 , 01,", ["air", "self"]),
        ("1-3", ["air", "water", "self"]),
        ("3–4", ["self", "wind"]),
        ("air, pressure and heat,wind", ["air", "wind"]),
        ("self-interest", ["self"]),
        ("Pressure", ["air"]),
    ],
)
def test_chapters_are_named_by_number_range_or_title(selection, keys):
    assert [chosen.key for chosen in select_chapters(selection, BOOK)] == keys


@pytest.mark.parametrize(
    ("selection", "cause"),
    [("9", "no such chapter"), ("3-1", "no such"), ("2-9", "no such"), ("Preface", "front matter"), (",", "names no")],
)
def test_an_unknown_chapter_is_refused_with_the_choice(selection, cause):
    with pytest.raises(InputError, match=f"(?s){cause}.*Choose from: 1, 2, 3"):
        select_chapters(selection, BOOK)


def test_a_book_without_numbers_is_counted_from_its_first_body_chapter():
    book = outline(chapter("preface", kind="front"), chapter("one thing"), chapter("other thing"))
    assert [chosen.key for chosen in select_chapters("2", book)] == ["other thing"]
    with pytest.raises(InputError, match="fits several"):
        select_chapters("thing", book)


@pytest.mark.parametrize("selection", ["4,9-10", "iv, IX-X", "4,9-x"])
def test_roman_numbers_may_be_typed_as_figures(selection):
    book = outline(*(chapter(f"part-{number}", number=number) for number in ("III", "IV", "IX", "X")))
    assert [chosen.number for chosen in select_chapters(selection, book)] == ["IV", "IX", "X"]


def test_a_title_names_all_of_its_chapters_and_an_exact_name_only_one():
    book = outline(*(chapter(key, title="Uses") for key in ("uses", "uses-2")), chapter("1", title="1"))
    assert [chosen.key for chosen in select_chapters("uses", book)] == ["uses", "uses-2"]
    for each in book.chapters:
        assert select_chapters(exact_name(each.key), book) == [each]


def test_a_lettered_chapter_is_no_roman_number():
    book = outline(*(chapter(f"part-{number}", number=number) for number in ("1", "I")))
    assert [chosen.number for chosen in select_chapters("1", book)] == ["1"]


def test_a_long_book_has_many_chapters_named_at_once_by_their_keys():
    book = outline(*(chapter(f"part-{n}", number=str(n), title=f"The {n}th part, retold") for n in range(1, 151)))
    keys = [each.key for each in book.chapters[1:]]
    assert [chosen.key for chosen in select_chapters(",".join(keys), book)] == keys

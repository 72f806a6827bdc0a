import pytest

from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import routed
from qacgen_assets.course import Course
from qacgen_assets.quizzes.commission import commission
from qacgen_resources.lake.home import Lake

pytestmark = pytest.mark.slow


def shares(home, text):
    """Each place's count, with its numbered sections."""
    orders = commission(Course(Lake(home.settings), "default"), routed(text)).orders
    return [
        (count, " ".join(sorted({each.section for each in place.passages if (each.section or "x")[0].isdigit()})))
        for order in orders
        for place, count in order.shares
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 questions on chapters one and three", [(2, "1.1 1.2 1.3"), (1, "3.1 3.2 3.3")]),
        ("2 questions on chapters II-III", [(1, "2.1 2.2 2.3"), (1, "3.1 3.2 3.3")]),
        ("2 questions on chapters I and III", [(1, "1.1 1.2 1.3"), (1, "3.1 3.2 3.3")]),
        ("2 questions on chapter I", [(2, "1.1 1.2 1.3")]),
        ("2 questions on chapters I-III except II", [(1, "1.1 1.2 1.3"), (1, "3.1 3.2 3.3")]),
        ("3 questions from sections 1.3 to 2.2", [(1, "1.3"), (1, "2.1"), (1, "2.2")]),
        ("3 questions from sections 1.1 to 2.2", [(1, "1.1"), (1, "1.2"), (0, "1.3"), (1, "2.1"), (0, "2.2")]),
        ("2 questions on Rain, Snow and Hail", [(2, "2.3")]),
        ("2 questions on the chapter about water in the air", [(2, "2.1 2.2 2.3")]),
        ("2 questions on the dew point in section 2.2 of the sample book", [(2, "2.2")]),
        ("2 questions each on section 1.1 and huricanes", [(2, "1.1"), (2, "3.3")]),
        ("3 questions on the whole book", [(1, "1.1 1.2 1.3"), (1, "2.1 2.2 2.3"), (1, "3.1 3.2 3.3")]),
        ("3 questions on chapter 1 to chapter 3", [(1, "1.1 1.2 1.3"), (1, "2.1 2.2 2.3"), (1, "3.1 3.2 3.3")]),
        ("4 questions on chapters 1-3 but not chapter 2", [(2, "1.1 1.2 1.3"), (2, "3.1 3.2 3.3")]),
        ("4 questions on chapters 1-3 except 2", [(2, "1.1 1.2 1.3"), (2, "3.1 3.2 3.3")]),
        ("4 questions on the whole book except chapter 3", [(2, "1.1 1.2 1.3"), (2, "2.1 2.2 2.3")]),
        ("2 questions on chapter 1 without section 1.2", [(2, "1.1 1.3")]),
        ("4 questions on chapters 1-2 and chapter 2", [(2, "1.1 1.2 1.3"), (2, "2.1 2.2 2.3")]),
    ],
)
def test_topics_chapters_and_sections_share_the_count(published, text, expected):
    assert shares(published, text) == expected


@pytest.mark.parametrize("topic", ["the whole book except hurricanes", "chapter 1 except chapter 1"])
def test_what_cannot_be_left_out_is_asked_back(published, topic):
    with pytest.raises(Declined, match="left out") as raised:
        shares(published, f"2 questions on {topic}")
    assert raised.value.fields["status"] == "clarify"


def test_a_topic_is_not_found_outside_the_chapter_that_it_is_asked_of(published):
    with pytest.raises(Declined, match=r"hurricanes in section 1\.1") as raised:
        shares(published, "2 questions on hurricanes in section 1.1")
    assert raised.value.fields["nearest_topics"][0].title.startswith("Wind and Storms")

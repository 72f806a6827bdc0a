from types import SimpleNamespace

import pytest

from qacgen_assets.exam_topics.syllabus import syllabus_entries


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Week 1: Clouds", "Clouds"),
        ("- 2.3. Fronts", "Fronts"),
        ("Unit 4-5 Storms", "Storms"),
        ("Unit testing", "Unit testing"),
        ("Week 6: 3D printing", "3D printing"),
        ("3D printing", "3D printing"),
    ],
)
def test_an_entry_loses_its_place_in_the_schedule_and_none_of_its_subject(line, entry):
    assert [each.text for each in syllabus_entries([SimpleNamespace(text=line)])] == [entry]


@pytest.mark.parametrize(
    "text", ["Week 1: Clouds Week 2: Warm fronts Week 3: El Niño", "Clouds – Warm fronts - El Niño"]
)
def test_topics_that_run_together_in_a_paragraph_are_entries_of_their_own(text):
    entries = [each.text for each in syllabus_entries([SimpleNamespace(text=text)])]
    assert entries[-3:] == ["Clouds", "Warm fronts", "El Niño"]


def test_what_is_not_examined_is_no_entry():
    block = SimpleNamespace(text="Week 1: Clouds\nNot examinable: hurricanes, hail and fog.")
    assert [each.text for each in syllabus_entries([block])] == ["Clouds"]

import pytest

from qacgen_assets.hard_negatives.people import find_people, form_of
from tests.support.indexed_books import chapter_chunks


def people_in(*texts):
    return set(find_people(chapter_chunks(texts)[2:]))


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("General Alvar took the fort, and Alvar held it.", {"General Alvar", "Alvar"}),
        ("It was drawn by Ines K. Roth, and copied by Ines Varga.", {"Ines K. Roth", "Ines Varga"}),
        ("The chemist Tomas Brandt found it.", {"Tomas Brandt"}),
        ("As Nadia Oduya wrote, it sank under Olaf III.", {"Nadia Oduya", "Olaf III"}),
        ("Then Karel van Dorn (1801–1870) left.", {"Karel van Dorn"}),
    ],
)
def test_a_person_is_known_by_a_title_an_initial_a_role_or_a_deed(text, people):
    assert people_in(text) == people


@pytest.mark.parametrize(
    "text",
    [
        "The delegates of South Marland said no.",
        "They met in Port Alvar, and Port Alvar said yes.",
        "It lies in G. Furthermore, it is finite by H. Conversely, it is not.",
        "This part is long; see Part II for the rest.",
        "It was left to the General Assembly and to U.S. Senators.",
        "A fern unrolls (credit: Ines K. Roth).",
        "Experience says otherwise.",
    ],
)
def test_places_bodies_variables_and_picture_credits_are_not_people(text):
    assert people_in(text) == set()


def test_names_of_one_form_have_the_same_title_or_none():
    names = ["General Alvar", "General Ines Roth", "Captain Roth", "Ines Roth", "I. K. Roth", "Roth", "Olaf III"]
    assert [[form_of(each) for each in names].index(form_of(name)) for name in names] == [0, 0, 2, 3, 3, 5, 6]

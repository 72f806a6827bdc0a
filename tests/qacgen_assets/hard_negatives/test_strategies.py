from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.hard_negatives.drafts import Draft, Subject
from qacgen_assets.hard_negatives.sameness import may_mean_the_same
from qacgen_assets.hard_negatives.strategies import STRATEGIES
from qacgen_assets.hard_negatives.strategies.amounts import written_like
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from qacgen_assets.hard_negatives.wrong_answers import rated, rounds
from qacgen_resources.settings import load_settings
from tests.support.answered_items import accepted_item
from tests.support.indexed_books import WordEmbedder, chapter_chunks

ALIKE = SimpleNamespace(embed=lambda texts: np.ones((len(texts), 1)))
"""An embedder that leaves every choice to the rules."""
HALF_ALIKE = SimpleNamespace(embed=lambda texts: np.hstack([np.ones((len(texts), 1)), np.eye(len(texts), 64)]) / 2**0.5)


def drafts(strategy, answer, question="Why?", *, book=(), language="en", embedder=None, **fields):
    toolkit = SimpleNamespace(language=language, embedder=embedder or WordEmbedder(dimensions=512))
    item = accepted_item(question, answer, language=language, **fields)
    subject = Subject(item, (answer,), Vocabulary(chapter_chunks(book), toolkit), toolkit)
    return [draft.text for each in STRATEGIES if each.name == strategy for draft in each.drafts(subject)]


@pytest.mark.parametrize(
    ("answer", "wrong"),
    [
        ("Warm air has a higher humidity.", ["Warm air has a lower humidity."]),
        ("a stable orbit", ["an unstable orbit"]),
        ("A stable orbit.", ["An unstable orbit."]),
        ("Vitamin A decreases the risk.", ["Vitamin A increases the risk."]),
        ("Increasing the load.", ["Decreasing the load."]),
        ("Heat flows from the sea to the land.", ["Heat flows from the land to the sea."]),
        ("A tuple cannot grow.", ["A tuple can grow."]),
        ("The skin gains heat by day and then loses it.", ["The skin loses heat by day and then gains it."]),
        ("It grows more or less evenly.", []),
        ("Mass decides how large the push must be.", []),
        ("Atoms gain or lose electrons.", []),
        ("Sizes range from tiny to huge.", []),
        ("It does not bend, nor does it break.", []),
    ],
)
def test_a_relation_is_inverted_only_where_that_makes_a_sound_and_false_sentence(answer, wrong):
    assert drafts("relation_inversion", answer) == wrong


def test_two_compared_things_change_places():
    wrong = drafts(
        "relation_inversion", "Veins have valves, while arteries have muscle.", "How do veins and arteries differ?"
    )
    assert wrong == ["Arteries have valves, while veins have muscle."]


def test_a_spanish_denial_goes_before_the_pronoun():
    assert drafts("relation_inversion", "Una lista se puede ordenar.", language="es") == [
        "Una lista no se puede ordenar."
    ]


def test_the_questions_own_words_and_numbers_are_left_alone():
    assert drafts("relation_inversion", "Higher ground catches wind.", "Why is higher ground windy?") == []
    assert drafts("number_change", "CO2 rose after 1950", "What rose after 1950?") == []


def test_a_number_keeps_its_sort():
    assert sorted(drafts("number_change", "1781")) == ["1769", "1774", "1778", "1785", "1790"]
    assert sorted(drafts("number_change", "80%")) == ["20%", "40%", "60%"]
    assert drafts("number_change", "Two chambers") == ["Three chambers", "Four chambers", "Five chambers"]


def test_a_magnitude_gives_way_to_another():
    assert drafts("number_change", "Trillions") == ["Billions", "Millions", "Thousands"]


def test_a_defined_term_gives_way_to_its_siblings_but_not_to_its_class_or_a_kind_of_it():
    entries = {
        "anaphase": "the stage of mitosis in which chromatids part",
        "metaphase": "the stage of mitosis in which chromatids line up",
        "stage": "a step of mitosis in which chromatids move",
        "late anaphase": "the anaphase in which chromatids reach the poles of mitosis",
        "superanaphase": "a moment of mitosis in which chromatids part fast",
        "sonnet": "a poem with fourteen rhymed lines",
    }
    book = [{"text": "\n\n".join(map(": ".join, entries.items())), "kind": "glossary", "terms": tuple(entries)}]
    assert set(drafts("entity_swap", "Anaphase", "When do chromatids part?", book=book)) == {"Metaphase"}


def test_a_measure_of_four_digits_is_no_year():
    numbers = sorted(int(text.split()[0]) for text in drafts("number_change", "1013 hectopascals"))
    assert numbers == [253, 506, 760, 1520, 2026, 3039]


@pytest.mark.parametrize(
    ("answer", "numbers"),
    [
        ("In 1914 Germany invaded.", [1902, 1907, 1911, 1918, 1923]),
        ("the 1200 metre race", [300, 600, 900, 1800, 2400, 3600]),
        ("in 1200 seconds", [300, 600, 900, 1800, 2400, 3600]),
    ],
)
def test_a_year_may_stand_before_a_name(answer, numbers):
    assert sorted(int(text.split()[1]) for text in drafts("number_change", answer)) == numbers


def test_the_size_of_a_share_is_no_year():
    assert "one in 3000 Americans" in drafts("number_change", "one in 1000 Americans")


def test_a_definition_is_borrowed_from_a_neighbouring_term_but_not_from_the_things_class():
    glossary = "\n\n".join(
        [
            "barometer: an instrument that measures air pressure",
            "hygrometer: an instrument that measures air humidity (see below)",
            "instrument: a device that measures air or anything else",
            "sonnet: a poem with fourteen rhymed lines",
        ]
    )
    book = [{"text": glossary, "kind": "glossary", "terms": ("barometer", "hygrometer", "instrument", "sonnet")}]
    answer = "A barometer is an instrument that measures air pressure."
    wrong = drafts("misattribution", answer, "What is a barometer?", book=book)
    assert wrong == ["A barometer is an instrument that measures air humidity."]


def test_a_reason_is_borrowed_only_from_another_fact():
    book = [
        "Deserts cool fast at night because dry air holds little heat.",
        "Coasts stay mild in winter because ocean currents bring warm water.",
        "Ice floats because it weighs less than water.",
    ]
    answer = "Coasts stay mild because the sea warms the land."
    wrong = drafts("misattribution", answer, "Why do coasts stay mild in winter?", book=book, embedder=HALF_ALIKE)
    assert wrong == ["Coasts stay mild because dry air holds little heat."]


def test_a_fact_about_the_same_things_is_offered_as_a_reason_only_turned_into_its_opposite():
    book = ["Mild coasts have a high humidity in winter.", "Mild coasts provide food in winter months."]
    answer = "Because the sea warms the land."
    assert drafts("misattribution", answer, "Why are coasts mild in winter?", book=book, embedder=HALF_ALIKE) == [
        "Because mild coasts have a low humidity in winter."
    ]


def test_a_borrowed_action_takes_the_form_of_the_answers_verb():
    book = [{"text": "Roots absorb minerals from the soil. Ask the roots. Dig the roots.", "terms": ("roots",)}]
    for answer, wrong in [
        ("A leaf feeds a plant by trapping sunlight.", "A leaf feeds a plant by absorbing minerals from the soil."),
        ("A leaf produces sugar.", "A leaf absorbs minerals from the soil."),
    ]:
        assert drafts("misattribution", answer, "How does a leaf feed a plant?", book=book, embedder=HALF_ALIKE) == [
            wrong
        ]


def test_a_verb_is_denied_with_do_but_a_noun_that_looks_like_one_is_not():
    assert drafts("relation_inversion", "Salt melts ice because it lowers the freezing point.") == [
        "Salt melts ice because it does not lower the freezing point."
    ]
    assert drafts("relation_inversion", "Climate changes") == []


def test_an_edit_must_touch_the_words_that_do_the_answering():
    question = "Why do large lakes freeze late?"
    answer = "Large lakes often freeze late because they hold more heat (about 40 units). Some are 300 m deep."
    toolkit = SimpleNamespace(language="en", embedder=HALF_ALIKE)
    subject = Subject(accepted_item(question, answer), (answer,), Vocabulary([], toolkit), toolkit, False)
    toolkit.settings = load_settings()
    assert [wrong.text for found in rounds(subject, True) for wrong in found if " not " not in wrong.text] == [
        answer.replace("more", "less")
    ]


def test_two_definitions_are_exchanged_once():
    answer = "A vein is a vessel to the heart. An artery is a vessel with muscle."
    wrong = drafts("relation_inversion", answer, "How does a vein differ from an artery?", question_type="comparison")
    assert [text for text in wrong if " not " not in text] == [
        "A vein is a vessel with muscle. An artery is a vessel to the heart."
    ]


def test_the_ends_of_a_dna_strand_are_no_numbers():
    assert drafts("number_change", "from 5' to 3'") == []


def test_a_bound_is_changed_only_in_the_direction_that_makes_it_false():
    assert sorted(drafts("number_change", "at least 40 days")) == [f"at least {n} days" for n in (120, 60, 80)]


def test_what_is_denied_of_an_amount_is_not_denied_of_a_larger_one():
    wrong = drafts("number_change", "40 birds cannot share a nest")
    assert wrong
    assert all(int(each.split()[0]) < 40 for each in wrong)


def test_a_number_that_the_evidence_has_too_is_not_used():
    beside_another = drafts("number_change", "40 m", quote="It is 40 m deep, or 80 m in spring.")
    assert set(drafts("number_change", "40 m")) - set(beside_another) == {"80 m"}


def test_a_calculation_gets_the_results_of_real_slips():
    fields = {"answer": "The speed is 4 m/s.", "expression": "12 m / 3 s"}
    assert drafts("operator_error", **fields) == ["The speed is 36 m/s."]
    assert drafts("formula_inversion", **fields) == ["The speed is 0.25 m/s."]
    assert drafts("unit_change", **fields) == ["The speed is 4 km/h."]


def test_a_slip_that_gives_the_same_result_is_no_wrong_answer():
    assert drafts("operator_error", "4", expression="2 * 2") == ["1"]


def test_a_stated_formula_is_turned_over():
    assert drafts("formula_inversion", "a = F / m") == ["a = m / F"]
    assert drafts("operator_error", "a = F / m") == ["a = F × m"]


@pytest.mark.parametrize(
    ("model", "value", "language", "written"),
    [("1,200", 2400, "en", "2,400"), ("2,5", 1.5, "es", "1,5"), ("3.0 × 10^8", 1.5e9, "en", "1.5 × 10^9"),
     ("2", 0.004, "en", "0.004"), ("40.000.000", 8e7, "es", "80.000.000"), ("1,000,000", 2e6, "es", "2,000,000"),
     ("1,234.5", 2469, "es", "2,469.0"), ("1.234,5", 2469, "es", "2.469,0"), ("−273.15", -546.3, "en", "−546.30"),
     ("3.141 592", 6.283184, "en", "6.283184")],
)  # fmt: skip
def test_a_new_number_is_written_like_the_old(model, value, language, written):
    assert written_like(model, value, language) == written


def test_a_term_gives_way_to_a_rival_but_not_to_its_other_name_or_its_plural():
    first = "Blood leaves by an artery. It returns by a vein. The vein and the artery are side by side."
    book = [
        {"text": first, "terms": ("artery", "vein", "vena", "valves")},
        "A vein, or vena, is thin. A surgeon may tie the vena and the vein. He sees the vena.",
        "The valves and the vein are linked. Blood passes the valves.",
    ]
    assert drafts("entity_swap", "a vein", book=book, embedder=ALIKE) == ["an artery"]
    for still_true in ("It does not enter a vein.", "vessels such as a vein"):
        assert drafts("entity_swap", still_true, book=book, embedder=ALIKE) == []


@pytest.mark.parametrize(
    ("right", "other", "same"),
    [
        ("the cell membrane", "membranes", True),
        ("granite", "pink granite", True),
        ("ATP", "adenosine triphosphate", True),
        ("haemoglobin", "hemoglobin", True),
        ("it dissolves", "it does not dissolve", False),
        ("granite", "basalt", False),
    ],
)
def test_rules_catch_the_right_answer_in_other_words(right, other, same):
    assert may_mean_the_same(right, other, 0.5, "en") is same


PIECES = [
    "0",
    "1",
    "1e999",
    "1,5",
    "1.2.3",
    "-3",
    "10^400",
    "%",
    " km",
    " = ",
    " / ",
    " not ",
    " is ",
    "more",
    ". ",
    "İ",
    " ",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1).map("".join),
    st.sampled_from(["en", "es", "bn"]),
    st.sampled_from([None, "1 / 0", "3 - 3", "6 / 2", "("]),
)
def test_no_answer_breaks_a_rule_or_comes_back_unchanged(answer, language, expression):
    for strategy in STRATEGIES:
        if not strategy.asks_model:
            assert answer not in drafts(strategy.name, answer, language=language, expression=expression)


@pytest.mark.parametrize(
    ("bound", "false_ones"),
    [
        *((text, (60, 80, 120)) for text in ("{} or more", "{} days or more", "no less than {}", "mass ≥ {}")),
        *((text, (60, 80, 120)) for text in ("a minimum of {}", "more than about {}", "It exceeds {}")),
        *((text, (10, 20, 30)) for text in ("no more than {}", "It cannot exceed {}", "{}% or less", "mass < {}")),
        ("It is not {}", ()),
    ],
)
def test_a_bound_is_known_in_other_words_and_when_denied(bound, false_ones):
    assert set(drafts("number_change", bound.format(40))) == set(map(bound.format, false_ones))


def test_before_and_after_bound_a_year():
    assert sorted(drafts("number_change", "after 1950")) == ["after 1954", "after 1959"]
    assert sorted(drafts("number_change", "before 1950")) == ["before 1938", "before 1943", "before 1947"]


@pytest.mark.parametrize(
    ("answer", "wrong"),
    [
        ("at least 40 km", []),
        ("at least 40 m", ["at least 40 km"]),
        ("less than 5 mm", ["less than 5 µm"]),
        ("5 years or more", []),
        ("over 30 m/s", []),
        ("above 30 °C", []),
        ("−40 °C", []),
        ("−10 °C", ["−10 °F"]),
    ],
)
def test_a_unit_is_changed_only_where_that_makes_the_answer_false(answer, wrong):
    assert drafts("unit_change", answer) == wrong


@pytest.mark.parametrize(("answer", "wrong"), [("(3 × 10^8)", "(7.5 × 10^7)"), ("3 × 10⁻⁸ m", "7.5 × 10⁻⁹ m")])
def test_a_power_of_ten_is_changed_as_one_number(answer, wrong):
    assert wrong in drafts("number_change", answer)


@pytest.mark.parametrize(
    "answer",
    ["It does not need more than 40 days.", "Water does not boil at 50 °C.", "A frog's heart never has four chambers."],
)
def test_no_amount_is_changed_under_a_denial(answer):
    assert drafts("number_change", answer) == drafts("unit_change", answer) == []


def test_no_opposite_is_put_under_a_denial_but_one_is_after_its_clause():
    assert drafts("relation_inversion", "The mass does not increase.") == ["The mass does increase."]
    assert "It does not float as it is lighter." in drafts("relation_inversion", "It does not float as it is heavier.")


@pytest.mark.parametrize(
    ("answer", "expression", "right", "wrong"),
    [
        ("4 m/s", "12 m / 3 s", "14.4 km/h", "14.4 m/s"),
        ("4 m/s (14.4 km/h)", "12 m / 3 s", "4 m/s (28.8 km/h)", "8 m/s (28.8 km/h)"),
        ("It rises by 4.", "12 / 3", "It rises by 4.0.", "It falls by 4."),
        ("1.5 km", None, "1500 metres", "150 metres"),
        ("0.75", None, "3/4", "2/3"),
    ],
)
def test_the_right_amount_in_another_form_is_no_wrong_answer(answer, expression, right, wrong):
    toolkit = SimpleNamespace(language="en", embedder=HALF_ALIKE)
    subject = Subject(accepted_item("How much?", answer, expression=expression), (), Vocabulary([], toolkit), toolkit)
    kept = [text for text in (right, wrong) if rated(subject, Draft(text, "old", "new", text), "misconception", True)]
    assert kept == [wrong]


def test_a_new_number_keeps_the_digits_of_the_books_script():
    assert written_like("২.৫", 7.5, "bn") == "৭.৫"


@pytest.mark.parametrize(
    ("language", "answer", "wrong"),
    [
        ("en", "When the price rises, the quantity demanded falls.",
         "When the price rises, the quantity demanded rises."),
        ("en", "As price increases, demand decreases.", "As price increases, demand increases."),
        ("en", "Demand falls when the market price rises.", "Demand falls when the market price falls."),
        ("en", "The larger the orbit, the smaller the pull.", "The larger the orbit, the larger the pull."),
        ("es", "Cuando el precio aumenta, la demanda total disminuye.",
         "Cuando el precio aumenta, la demanda total aumenta."),
        ("es", "A mayor altitud del lugar, menor presión.", "A mayor altitud del lugar, mayor presión."),
    ],
)  # fmt: skip
def test_of_two_things_that_vary_together_only_one_is_turned(language, answer, wrong):
    assert drafts("relation_inversion", answer, language=language)[:1] == [wrong]


@pytest.mark.parametrize(
    ("language", "answer", "wrong"),
    [
        ("en", "They permitted trade.", ["They prohibited trade."]),
        ("en", "The empire expanded.", ["The empire contracted."]),
        ("en", "They contracted malaria.", []),
        ("en", "The quantity demanded", []),
        ("en", "Giving rise to cells", []),
        ("en", "When atoms gain or lose electrons", []),
        ("es", "Trabaja bajo presión.", []),
        ("es", "Un precio bajo.", ["Un precio alto."]),
        ("es", "La función lo devuelve.", ["La función no lo devuelve."]),
        ("es", "Se lo devuelve.", ["No se lo devuelve."]),
        ("es", "La función que lo devuelve.", []),
    ],
)
def test_a_turned_sentence_keeps_its_grammar_and_its_set_phrases(language, answer, wrong):
    assert drafts("relation_inversion", answer, language=language) == wrong


@pytest.mark.parametrize(
    ("language", "answer", "wrong"),
    [
        ("en", "On June 28", {"On June 7", "On June 14", "On June 21"}),
        ("es", "El 14 de julio", {f"El {day} de julio" for day in (4, 7, 10, 21, 28)}),
        ("en", "1066 AD", {f"{year} AD" for year in (1054, 1059, 1063, 1070, 1075)}),
        ("en", "10:30", {"8:30", "9:30", "11:30", "12:30", "13:30", "10:15", "10:22", "10:45"}),
    ],
)
def test_a_date_or_a_time_stays_one(language, answer, wrong):
    assert set(drafts("number_change", answer, language=language)) == wrong

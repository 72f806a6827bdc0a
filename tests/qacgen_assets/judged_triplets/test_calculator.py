import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.judged_triplets.calculator import CalculationError, evaluate, matches_result


@pytest.mark.parametrize(
    ("expression", "value"),
    [("100,000 × 2", 200_000), ("2^10", 1024), ("sqrt(9) + 1e2", 103), ("36 km / 2 h", 18), ("−3 · (1 + 1)", -6)],
)
def test_arithmetic_is_read_as_books_write_it(expression, value):
    assert evaluate(expression) == pytest.approx(value)


@pytest.mark.parametrize(
    "expression",
    ["__import__('os')", "(1).real", "9**9**9", "1/0", "2 m + 3 s", "2 blorps", "(-8)**0.5", "1+" * 500 + "1", ""],
)
def test_anything_else_is_refused(expression):
    with pytest.raises(CalculationError):
        evaluate(expression)


@pytest.mark.parametrize(
    ("answer", "matches"), [("18 km/h", True), ("5 m/s", True), ("18 m/s", False), ("18 kg", False), ("19 km/h", False)]
)
def test_a_result_must_agree_in_value_and_unit(answer, matches):
    assert matches_result("36 km / 2 h", answer, "en") is matches


def test_a_result_may_be_rounded_or_a_percentage():
    assert matches_result("10 / 3", "about 3.3", "en")
    assert matches_result("1 / 4", "25%", "en")
    assert not matches_result("1 / 4", "0", "en")


@given(st.text(alphabet="0123456789+-*/^(). mkgse,x[]'%", max_size=20))
def test_any_text_gives_a_number_or_the_one_error(text):
    try:
        assert isinstance(evaluate(text), float)
    except CalculationError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("expression", "value"),
    [("6 × 10²³", 6e23), ("5 × 10⁻³", 0.005), ("200 * 15% + 3", 33), ("20% × 50", 10), ("7 % 4", 3), ("7 % -4", -1)],
)
def test_raised_digits_are_one_power_and_a_percentage_is_no_remainder(expression, value):
    assert evaluate(expression) == pytest.approx(value)


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("300 / 200", "150%", "15%"),
        ("1 / 200 * 100", "0.5%", "50%"),
        ("20 + 15", "35%", "0.35%"),
        ("1 / 4 * 100%", "25%", "0.25%"),
        ("3e8 * 2", "6 × 10⁸", "6 × 10⁻⁸"),
        ("2 m * 3 m", "6 square meters", "6 cubic meters"),
        ("10 m/s / 2 s", "5 meters per second squared", "5 meters per second"),
        ("2 m * 3", "6 m", "6 ½"),
        ("1990 + 5", "1995", "1999"),
        ("333 * 3", "about 1,000", "1,001"),
    ],
)
def test_a_right_result_is_told_from_a_wrong_one_however_it_is_written(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")

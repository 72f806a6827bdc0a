from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.judged_triplets.agreement import agreement
from qacgen_assets.judged_triplets.arithmetic import CalculationError, evaluate
from qacgen_assets.judged_triplets.calculator import matches_result, worked_out


@pytest.mark.parametrize(
    ("expression", "value"),
    [("100,000 × 2", 200_000), ("2^10", 1024), ("sqrt(9) + 1e2", 103), ("36 km / 2 h", 18), ("−3 · (1 + 1)", -6)],
)
def test_arithmetic_is_read_as_books_write_it(expression, value):
    assert evaluate(expression) == pytest.approx(value)


@pytest.mark.parametrize(
    "expression",
    ["__import__('os')", "(1).real", "9**9**9", "1/0", "2 m + 3 s", "2 * blorps", "(-8)**0.5", "1+" * 500 + "1", ""],
)
def test_anything_else_is_refused(expression):
    with pytest.raises(CalculationError):
        evaluate(expression)


@pytest.mark.parametrize(
    ("answer", "matches"), [("18 km/h", True), ("5 m/s", True), ("18 m/s", False), ("18 kg", False), ("19 km/h", False)]
)
def test_a_result_must_agree_in_value_and_unit(answer, matches):
    assert matches_result("36 km / 2 h", answer, "en") is matches


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("(3 * 1 + 5 * 2 + 2 * 4) pets / (10 households)", "2.1 pets", "21 pets"),
        ("5 apples/box * 3 boxes", "15 apples", "8 apples"),
        ("12 dollars/hour * 3 hours", "$36", "$15"),
        ("120 people / 2 hours", "60 people per hour", "60 kg"),
    ],
)
def test_things_that_are_counted_are_no_units(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("2 Hours + 30 Minutes", "32 minutes"),
        ("pi * 4 squared", "12.57"),
        ("10 Newtons * 2", "20 kg"),
        ("5 dollars + 50 cents", "55 dollars"),
        ("2 pies + 6 pulgadas", "8 pies"),
        ("2 lakh + 50000", "50,002"),
        ("2 dozens * 3", "6"),
    ],
)
def test_a_word_that_changes_an_amount_is_not_passed_over(expression, answer):
    assert not matches_result(expression, answer, "en")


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


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("1500000 * 2", "3 million", "3 billion"),
        ("1.5 million * 2", "3,000,000", "3 thousand"),
        ("1.5 * 2", "3 million", "4 million"),
        ("1500000 km * 2", "3 million km", "3 million m"),
        ("1 / 2 + 1 / 4", "3/4", "3/5"),
        ("1 / 2 + 1 / 4", "¾", "3/0"),
        ("3 / 2", "1 1/2", "1 1/3"),
        ("3 / 2", "1½", "½"),
        ("12 / 4", "3", "3/4"),
        ("3 h / 4", "3/4 hour", "3/4 minute"),
        ("3 - 8", "–5", "5"),
        ("3 - 8", "minus 5", "5"),
        ("1 / 4", "It is .25.", "It is .52."),
        ("8 - 3", "$5", "-$5"),
        ("8 - 3", "It leaves 5.", "It is –5."),
        ("2 * 5", "10", "10³"),
        ("1 + 1", "2 g of CO2", "44 g of CO2"),
        ("$200 * 3", "$600", "$200"),
        ("2 kg * 3 m/s", "6 kg m/s", "6 kg"),
        ("2 kg * 3", "6 kg in all", "6 kg m/s"),
        ("6 m / 2 s", "3 m s⁻¹", "3 m s"),
        ("2 m * 3", "a 6-meter rope", "6 m / s"),
        ("2 N * 3 m", "**6** Joules", "6 Watts"),
    ],
)
def test_an_amount_is_read_whole(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("12 m / 3 s", "4 metros por segundo", "4 kilómetros por hora"),
        ("12 metros / 3 segundos", "4 m/s", "4 km/h"),
        ("2 m * 3 m", "6 metros cuadrados", "6 metros cúbicos"),
        ("2 g * 3", "6000 miligramos", "6 kilogramos"),
        ("1500000 km * 2", "3 millones de kilómetros", "3 mil millones de kilómetros"),
    ],
)
def test_spanish_units_are_known(expression, right, wrong):
    assert matches_result(expression, right, "es")
    assert not matches_result(expression, wrong, "es")


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("12 / 3", "12 / 3 = 4", "12 / 4 = 3"),
        ("12 m / 3 s", "v = 12 m / 3 s = 4 m/s", "v = 4 m/s × 3 = 12 m/s"),
        ("16 / 4", "The 4 boxes hold 4 each.", "The 4 boxes hold 7 each."),
        ("12 / 3", "It is 4, not 5.", "It is 5, not 4."),
        ("2 * 2", "2 × 2 = 4, so the answer is 4.", "2 × 2 = 4, so the answer is 8."),
        ("(2 + 4 + 9) / 3", "The mean is 5, as the sum is 15.", "The mean is 5 or 7."),
        ("200 * 3", "There will be 600 in 2030.", "There will be 200 in 2030."),
        ("1 / 3", "1/3, which is 0.33, or 33%", "1/3, which is 0.25"),
    ],
)
def test_the_result_must_be_what_the_answer_concludes(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


@pytest.mark.parametrize(
    ("other", "agrees"),
    [("12 km / 3 h", 0), ("12 kg / 3", 0), ("12 / 4", 0), ("12 / 3", 1), ("14.4 km / 1 h", 1), ("1 / 0", 0)],
)
def test_two_calculations_agree_only_in_value_and_unit(other, agrees):
    written, answered = Draft("How fast?", "4 m/s", (), (), "12 m / 3 s"), Draft("How fast?", "", (), (), other)
    assert agreement(written, answered, None, SimpleNamespace(language="en")) == agrees


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("120 / 2", "It is 60 km/h, or about 37 mph.", "It is 60 km/h, or about 70 km/h."),
        ("2 * 45", "It takes 90 minutes, or 1.5 hours.", "It takes 90 minutes, or 3 hours."),
        ("100 * 1.05", "$105, since the rate is 5%.", "Since 105 is near, the answer is 110."),
        ("pi * 2 ** 2", "12.57 (π ≈ 3.14)", "12.57 or 6.28"),
        ("2 m * 3", "6 m por lado", "6 m por segundo"),
        ("2 m * 3", "6 m per side", "6 m per square second"),
    ],
)
def test_another_unit_or_a_reason_after_the_result_is_no_second_result(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("3.0 × 10^8 m/s * 2 s", 6e8),
        ("1.5 × 10^-3 kg * 2", 0.003),
        ("10^3 m * 2", 2000),
        ("3 * 10**(-2) m * 2", 0.06),
        ("3.0 × 10^8 / 5.0 × 10^14", 6e-7),
        ("3×10⁸/5×10¹⁴", 6e-7),
        ("6 / 2.0 * 10**3", 3000),
        ("1/2 × 10^2", 50),
        ("2 / 500 × 10^6", 4000),
        ("2^3 × 10^2", 800),
        ("2^-1 × 10^2", 50),
        ("2 × 10^0.5", 6.324555),
    ],
)
def test_scientific_notation_is_one_number_but_code_keeps_its_precedence(expression, value):
    assert evaluate(expression) == pytest.approx(value)


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("1990+5", "1995", "2000"),
        ("1776 + 11", "In 1787 in Philadelphia.", "In 1790 in Philadelphia."),
        ("1914 + 4", "In 1918 after the armistice.", "In 1920 after the armistice."),
        ("1250 + 1348", "About 2600 kJ.", "About 2700 kJ."),
        ("1914+4", "In 1918.", "In 1920."),
        ("1000*1.05**2", "$1,102.50", "$1,107.50"),
        ("1000*1.05**2", "$1,100", "$1,200"),
        ("100/3", "33.33", "33.49"),
        ("100/3", "33", "34"),
        ("1234 * 1.04**3", "$1,382.08", "$1,398.08"),  # by way of 1.12
        ("72 * 9.81", "705.6 N", "709.6 N"),
        ("37 * 54", "2000 J", "2100 J"),
        ("48210 + 51650", "100,000", "101,000"),
    ],
)
def test_a_result_may_be_off_only_by_what_rounding_explains(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("3.2-2.5", "The real rate is 0.7%", "70%"),
        ("5-4", "1%", "100%"),
        ("(5/500)*100/2", "0.5%", "50%"),
        ("1 - 0.3", "70%", "0.7%"),
        ("1.25 - 1", "25%", "0.25%"),
        ("5 * 100 / 2000", "25%", "0.25%"),
    ],
)
def test_a_sum_of_percentages_is_told_from_a_share(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


@pytest.mark.parametrize(
    ("expression", "answer", "rest"),
    [
        ("120 km / 2 h", "It is 60 km/h. Galileo proved this in 1850.", "60 km/h"),
        ("120 km / 2 h", "120 km / 2 h = 60 km/h, or 16.7 m/s.", "60 km/h = 16.7 m/s"),
        ("120 / 2", "It is 60 km/h, or 16.7 m/s.", "60 km/h = 16.7 m/s"),
        ("(30 m - 10 m) / 5 s", "It moves 20 m, so its speed is 4 m/s.", "4 m/s, by way of 20 m"),
        ("1 / 4", "25% of them", "25%"),
        ("2 * 3", "6 million people", "6 × 1,000,000"),
    ],
)
def test_a_sum_is_worked_out_with_only_the_amounts_that_it_accounts_for(expression, answer, rest):
    assert worked_out(expression, answer, "en") == f"{expression} = {rest}"


@pytest.mark.parametrize(
    ("expression", "right", "wrong"),
    [
        ("(30 - 10) m/s / 5 s", "4 m/s²", "4 m/s"),
        ("(120 / 2) km/h", "60 km/h", "60 m/s"),
        ("100 m / (2 + 3) s", "20 m/s", "20 m"),
        ("10 N * cos(60°)", "5 N", "-9.52 N"),
        ("100 g * 4.18 J/(g*°C) * 10 °C", "4180 J", "418 J"),
        ("4180 J / 4.18 J/(g·°C) / 100 g", "10 °C", "10 g"),
        ("25 °C - 10 °C", "15 °C", "288 K"),
        ("ln(2)/0.1", "6.93 s", "3.01 s"),
        ("-log(0.001)", "The pH is 3.", "The pH is 6.91."),
        ("10 N * cos(60)", "5 N", "-9.52 N"),
        ("sin(1.5)", "0.997", "0.026"),
    ],
)
def test_units_after_brackets_and_degrees_and_logarithms_are_read(expression, right, wrong):
    assert matches_result(expression, right, "en")
    assert not matches_result(expression, wrong, "en")


def test_a_temperature_in_celsius_does_not_stand_for_kelvins():
    assert not matches_result("2 mol * 8.314 J/(mol*K) * 25 °C", "415.7 J", "en")

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from qacgen_assets.formulas import outside_formulas, with_formulas, with_tex_brackets


def parsed(text):
    return html.fragment_fromstring(f"<p>{with_formulas(text)}</p>")


def test_latex_becomes_mathml():
    shown = parsed(r"So $\frac{a}{\pi} < 1$, and $$x^2$$ too.")
    assert [part.text_content() for part in shown.find(".//mfrac")] == ["a", "π"]
    assert [math.get("display") for math in shown.iter("math")] == ["inline", "block"]
    assert shown.text_content() == "So aπ<1, and x2 too."


def test_a_paragraph_of_tex_alone_is_a_displayed_formula():
    shown = parsed("Write \\frac for a fraction.\n\n\\frac{a}{b} = c\n\nSo x^{2} grows.")
    assert [(math.get("display"), math.text_content()) for math in shown.iter("math")] == [("block", "ab=c")]


def test_the_readers_raised_and_lowered_characters_are_raised_and_lowered():
    assert with_formulas("x^2+1, Ca^2+ ions") == "x<sup>2</sup>+1, Ca<sup>2+</sup> ions"
    assert with_formulas("H_2O, 10^−3 m, e^(a+b), v_x") == (
        "H<sub>2</sub>O, 10<sup>−3</sup> m, e<sup>a+b</sup>, v<sub>x</sub>"
    )


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5, not $10.",
        "$5-$10",
        "call print_twice or item_2",
        "`x_1 ^ $y$`",
        "a word.[^1]",
        r"$\frac{$ x",
        "$x^$",
    ],
)
def test_prices_code_and_broken_formulas_stay_as_written(text):
    assert parsed(text).text_content() == text


def test_a_macro_is_not_expanded():
    text = r"$\newcommand{\a}{\a\a}\a$"
    assert parsed(text).text_content() == text


_PIECES = ["$", "$$", "{", "}", r"\text{", r"\href{javascript:x}", r"\style{color:red}", r"\class{a}", "^", "_", "x"]
_PIECES += ["<script>", "</math>", "<img src=x onerror=y>", "&lt;b&gt;", "&#x3c;i>", '"', r"\color{", r"\hspace{"]


@given(st.lists(st.sampled_from(_PIECES), max_size=8).map("".join), st.sampled_from(["{}", "${}$", r"$\text{{{}}}$"]))
def test_no_text_becomes_a_tag_or_attribute_of_its_own(text, frame):
    for element in parsed(frame.format(text)).iterdescendants():
        assert element.tag in ("sub", "sup") or element.tag.startswith("m")
        assert not {"href", "style", "class", "onerror", "src"} & set(element.attrib)


def test_a_range_is_widened_to_whole_formulas():
    assert outside_formulas("so $a + b$ holds", 5, 16) == (3, 16)


def test_tex_brackets_take_the_place_of_dollars():
    assert with_tex_brackets("$x$ costs $5; $$y$$") == r"\(x\) costs $5; \[y\]"

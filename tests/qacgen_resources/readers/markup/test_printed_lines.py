import pytest

from qacgen_resources.readers.markup.html import parse_html
from qacgen_resources.readers.markup.printed_lines import tree_lines, typed_lines


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>The 1<sup>st</sup> is 10<sup><b>3</b> </sup>of H<sub>2</sub>O", ["The 1st is 10^3 of H_2O"]),
        ("<p>Add 2<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cups", ["Add 2 1/2 cups"]),
        ("<p>So <math><mi>x</mi><mo>=</mo><mspace></mspace><mn>2</mn></math>.", ["So x = 2."]),
        ("<p>1. Say why. <sup>[5]</sup><p>2. Why? <sub>(5 marks)</sub>", ["1. Say why. [5]", "2. Why? (5 marks)"]),
        ("<p>1.<sup>º</sup> Explique f<sup>(2)</sup>. <sup>(3)</sup>", ["1.º Explique f^((2)). (3)"]),
        ("<ol type=a><li>Ebb<li value=5>Flood<li>Neap</ol>", ["a. Ebb", "e. Flood", "f. Neap"]),
    ],
)
def test_a_page_s_lines_keep_their_values_and_labels(source, expected):
    assert [line.text for line in tree_lines(parse_html(source)[0])] == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("10<sup>3</sup> and 2**3", "10^3 and 2**3"),
        ("2**3 and x**2 and (a)**(b)", "2**3 and x**2 and (a)**(b)"),
        ("**1.** Is 2 ** 3 ***not*** the 1<sup>st</sup> in H<sub>2</sub>O?", "1. Is 2 ** 3 not the 1st in H_2O?"),
        ("**Find 2**3 and *x* now**", "Find 2**3 and x now"),
        ("**Q1.**Find it.**[2]**", "Q1.Find it.[2]"),
        ("**1. Say why", "1. Say why"),
        ("tides rise.**", "tides rise."),
        ("Write `f(**a)`", "Write f(**a)"),
        ("1.<sup>º</sup> Explique.<sup>[5]</sup>", "1.º Explique.[5]"),
        ("Find *f*(x), _g_(2) and *v*<sub>0</sub>", "Find f(x), g(2) and v_0"),
        ("(a)*Explain* it", "(a)Explain it"),
        ("1.<sup>a</sup> Explique 2<sup>a</sup>", "1.ª Explique 2^a"),
        ("a*b and (a)*b*(c)", "a*b and (a)*b*(c)"),
        ("Explain **the cell", "Explain the cell"),
        ("wall** in detail.", "wall in detail."),
        ("Q1**(a)** Explain. Define**(5 marks)**", "Q1(a) Explain. Define(5 marks)"),
        ("**1**(a) Say why", "1(a) Say why"),
        ("**(a)**Say why**[2]**", "(a)Say why[2]"),
    ],
)
def test_a_typed_line_loses_its_emphasis_but_not_its_powers(source, expected):
    assert [line.text for line in typed_lines(source)] == [expected]

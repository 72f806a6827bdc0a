import pytest

from tests.support.sources import PROSE, outline, read, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "<nav>Home</nav><script>x</script><p hidden>no</p><p>Se<!-- c -->as&nbsp;ri&shy;se.",
            [("prose", "Seas rise.")],
        ),
        ("<p>Seas<span class=pagenum>[7]</span> rise<sup><a href='#n'>2</a></sup>.", [("prose", "Seas rise.")]),
        ("<p>The 3<sup>rd</sup> is 10<sup>−6</sup> ﬁne", [("prose", "The 3rd is 10^−6 fine")]),
        ("<title/><p>One<br>line.<br><br>Next.", [("prose", "One line."), ("prose", "Next.")]),
        ("<p>潮汐是\n海水的涨落。", [("prose", "潮汐是海水的涨落。")]),
        ("<pre>if a:<br>  <b>b</b> &lt; 1</pre>", [("code", "if a:\n  b < 1")]),
        (
            "<dl><dt>neap</dt><dd><p>a weak tide</p></dd></dl><p>Next.",
            [("prose", "neap: a weak tide"), ("prose", "Next.")],
        ),
        ("<p><img src=a.png></p><p>The Bay at Noon</p>", [("caption", "The Bay at Noon")]),
        ("<table><tr><td><p>Only layout.</p></td></tr></table>", [("prose", "Only layout.")]),
        (
            "<table><tr><td rowspan=2>a<td>x<sub>1</sub><tr><td>p|q</table>",
            [("table", "| a | x_1 |\n| --- | --- |\n| a | p\\|q |")],
        ),
        (
            "<math display=block><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msup><mi>r</mi><mn>2</mn></msup>"
            "</mfrac><annotation>tex</annotation></math>",
            [("equation", "(a + 1)/r^2")],
        ),
        ("<ol type=i start=0><li>ebb<li>flood</ol>", [("list", "0. ebb\ni. flood")]),
        ("<ol type=a><li>ebb<li>flood</ol>", [("list", "a. ebb\nb. flood")]),
        ("<ol><li value=5>ebb<ol type=i start=4><li>low</ol><li>flood</ol>", [("list", "5. ebb\n  iv. low\n6. flood")]),
        (
            "<table><tr><td rowspan=2 colspan=2>a<td>b<tr><td>c</table>",
            [("table", "| a | b |\n| --- | --- |\n| a | c |")],
        ),
        ("<font>" * 900 + "Deep.", [("prose", "Deep.")]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_page_is_read_as_a_browser_shows_it(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.html", source)) == expected


def test_a_class_that_the_stylesheet_sets_in_bold_marks_a_term(tmp_path):
    book = read(tmp_path, "a.html", "<style>.c3 {font-weight: bold}</style><p>A <span class=c3>neap</span> is weak.")
    assert book.chapters[0].blocks[0].terms == ("neap",)


def test_a_title_page_and_a_gutenberg_licence_make_no_chapters(tmp_path):
    page = (
        "<title>The Project Gutenberg eBook of The Sea, by A. Writer</title>"
        "<pre>*** START OF THIS PROJECT GUTENBERG EBOOK ***</pre><h1>THE SEA</h1><h3>BY</h3><h2>A. WRITER</h2>"
        f"<h2>CHAPTER I</h2><h3>TIDES</h3><h3>The Moon</h3><p>{PROSE * 9}</p>"
        "<pre>*** END OF THIS PROJECT GUTENBERG EBOOK ***</pre><p>Licence terms."
    )
    book = read(tmp_path, "a.html", page)
    assert book.title == "The Sea"
    assert outline(book) == [("front", None, "Front matter", []), ("body", "I", "TIDES", [(None, "The Moon")])]
    assert texts(book)[-1] == ("prose", (PROSE * 9).strip())


def test_text_is_never_dropped_silently_from_a_page_nested_too_deeply(tmp_path):
    book = read(tmp_path, "a.html", "<p>Start.</p>" + "<div>" * 3000 + "End.")
    assert texts(book)[-1] == ("prose", "End.") or "the rest was not read" in book.warnings[0]


def test_a_run_in_heading_leaves_its_paragraph(tmp_path):
    book = read(tmp_path, "a.html", "<h1>1 Tides</h1><h2>Moon</h2><p><b>The Neap.</b>&mdash;It is weak.")
    last = book.chapters[0].blocks[-1]
    assert (last.text, last.heading_path) == ("It is weak.", ("Tides", "Moon", "The Neap"))


HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"<math><mn>2</mn>{HALF}</math>", "2 1/2"),
        (f"2<math>{HALF}</math>", "2 1/2"),
        (f"<math><mrow>{HALF}</mrow><mi>x</mi><mo>+</mo>{HALF}</math>", "(1/2)x + 1/2"),
        (f"<math><msup>{HALF}<mn>3</mn></msup></math>", "(1/2)^3"),
        ("<math><mfrac><mi>F</mi><mrow><mn>2</mn><mi>a</mi></mrow></mfrac></math>", "F/(2a)"),
        ("<math><mn>3</mn><msqrt><mn>2</mn><mi>x</mi></msqrt></math>", "3√(2x)"),
        ("<math><msqrt><mn>2</mn></msqrt><mi>x</mi></math>", "(√2)x"),
        ("<math><mn>2</mn><mroot><mn>5</mn><mn>3</mn></mroot></math>", "2(5^(1/3))"),
        ("<math><mo>(</mo><mfrac linethickness=0><mi>n</mi><mi>k</mi></mfrac><mo>)</mo></math>", "(n; k)"),
        ("x<sup>2y</sup> or x<sup>2</sup>y", "x^(2y) or x^2y"),
        ("<math><mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts></math>", "^14_6C"),
        (
            "2<math><mmultiscripts><mi>H</mi><mn>2</mn><none/><mprescripts/><none/><mn>3</mn></mmultiscripts></math>",
            "2 ^3H_2",
        ),
        ("<script type='math/tex'>a<b^2</script>", "$a<b^2$"),
        ("<span class=MathJax>y</span><script type='math/tex'>y</script>", "y"),
    ],
)
def test_a_formula_keeps_its_value_on_one_line(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.html", f"<p>It is {source} now.")) == [("prose", f"It is {expected} now.")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r'<p>It lags by <img class=math alt="\pi/2"> here.', ("prose", r"It lags by $\pi/2$ here.")),
        ('<p>It lags by <img alt="$t_0$"> here.', ("prose", "It lags by $t_0$ here.")),
        ('<p>It lags by <img alt="$a t + dx$"> here.', ("prose", "It lags by $a t + dx$ here.")),
        (r'<p>It lags by <img alt="$\mbox{all $t$}$"> here.', ("prose", r"It lags by $\mbox{all $t$}$ here.")),
        ('<p>It lags by <img alt="$sin x$"> here.', ("prose", "It lags by $sin x$ here.")),
        ('<p>It rises by <img alt="$2 cm$"> here.', ("prose", "It rises by $2 cm$ here.")),
        ('<p>It costs <img alt="$5 or 7$"> here.', ("prose", "It costs […] here.")),
        ('<p>It costs <img alt="$$$"> here.', ("prose", "It costs […] here.")),
        ('<p>It lags. <img alt="$h$ against $t$"> Ships wait.', ("prose", "It lags. Ships wait.")),
        ('<div class=math><p><img alt="h = a t"></p></div>', ("equation", "h = a t")),
        ('<p>It lags by <img class=math alt="eq12.png"> here.', ("prose", "It lags by […] here.")),
        ('<p>It lags by <img alt="Image"> here.', ("prose", "It lags by […] here.")),
        ('<p>It lags <img align=left alt="A pier">by an hour.', ("prose", "It lags by an hour.")),
        ('<p>It lags <img class=emoji alt="🌊"> by an hour.', ("prose", "It lags by an hour.")),
        ("<p>It lags <img width=1 height=1> by an hour.", ("prose", "It lags by an hour.")),
        ('<div class=math-book><p><img alt="A. Pier, 1753">It lags.', ("prose", "It lags.")),
        ('<p>It lags by <math><mi>t</mi></math><img class=math alt="t"> here.', ("prose", "It lags by t here.")),
        ('<p>It lags. <img alt="A pier"> Ships wait.', ("prose", "It lags. Ships wait.")),
    ],
)
def test_a_picture_in_a_sentence_leaves_its_formula_or_a_gap(tmp_path, source, expected):
    book = read(tmp_path, "a.html", source)
    assert texts(book) == [expected]
    assert bool(book.chapters[0].blocks[0].unreadable) == ("[…]" in expected[1])


def test_the_title_of_a_tip_does_not_head_the_text_after_its_box(tmp_path):
    source = f"<h1>1 Sea</h1><h2>1.1 Tides</h2><div class=tip><h3>Boots</h3><p>Wear them.</p></div><p>{PROSE}"
    assert read(tmp_path, "a.html", source).chapters[0].blocks[-1].heading_path == ("Sea", "Tides")


def test_a_longer_number_makes_a_subsection_though_its_tag_is_that_of_sections(tmp_path):
    sections = "".join(f"<h2>{title}</h2><p>{PROSE}" for title in ("1.1. Tides", "1.1.1. Neaps", "1.2. Waves"))
    (chapter,) = read(tmp_path, "a.html", f"<h1>Chapter 1. Sea</h1>{sections}").chapters
    assert [section.number for section in chapter.sections] == ["1.1", "1.2"]


def test_the_headings_under_such_a_subsection_move_down_with_it(tmp_path):
    source = f"<h1>Chapter 1. Sea</h1><h2>1.1 Tides</h2><p>{PROSE}<h2>1.1.1 Neaps</h2><h3>Causes</h3><p>{PROSE}"
    assert read(tmp_path, "a.html", source).chapters[0].blocks[-1].heading_path == ("Sea", "Tides", "Neaps", "Causes")


def test_a_box_of_key_terms_keeps_its_heading(tmp_path):
    source = f"<h1>1 Sea</h1><h2>1.1 Tides</h2><div class=important><h3>Key Terms</h3><p>{PROSE}</div>"
    assert read(tmp_path, "a.html", source).chapters[0].blocks[-1].heading_path[-1] == "Key Terms"


def test_the_chapters_of_a_sphinx_book_on_one_page_are_read(tmp_path):
    source = f'<div class="toctree-wrapper compound"><section><p>{PROSE}</p><ul><li>Ebb</ul></section></div>'
    assert [kind for kind, _ in texts(read(tmp_path, "a.html", source))] == ["prose", "list"]


def test_the_links_to_a_chapter_s_pages_are_not_read(tmp_path):
    source = '<p>Seas rise.</p><div class="toctree-wrapper compound"><ul><li><a href=b.html>Tides</a></ul></div>'
    assert texts(read(tmp_path, "a.html", source)) == [("prose", "Seas rise.")]


def test_paragraphs_parted_by_line_breaks_have_their_own_terms(tmp_path):
    source = "A <b>neap</b> is weak.<br> <br>A neap is no <b>spring tide.<br><br></b>Seas rise."
    assert [block.terms for block in read(tmp_path, "a.html", source).chapters[0].blocks] == [
        ("neap",),
        ("spring tide",),
        (),
    ]

import pytest

from tests.support.sources import PROSE, outline, read, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A *wrapped*\n[line](http://x.org) &amp; `a*b`.", [("prose", "A wrapped line & a*b.")]),
        ("10<sup>3</sup> m², H~2~O, x₁ and 2^n+1^", [("prose", "10^3 m^2, H_2O, x_1 and 2^(n+1)")]),
        ("It is $5 or $10, and $a_1 * b_2 * c$.", [("prose", "It is $5 or $10, and $a_1 * b_2 * c$.")]),
        ("\x1b[32mSeas\x1b[0m in a cafe&#769;", [("prose", "Seas in a café")]),
        ("Use List<String> here.", [("prose", "Use List<String> here.")]),
        ("$$\nE = mc^2\n$$", [("equation", "E = mc^2")]),
        ("```c\nif (a) {\n\tb(); {: .x}\n}\n```", [("code", "if (a) {\n\tb(); {: .x}\n}")]),
        ("3. one\n4. two\n   * deep", [("list", "3. one\n4. two\n  - deep")]),
        ("a | b\n--|--\n1 | **2**", [("table", "| a | b |\n| --- | --- |\n| 1 | 2 |")]),
        ("neap\n: a weak tide\n^\n", [("prose", "neap: a weak tide")]),
        ("Seas rise.[^a]\n\n[^a]: Slowly.", [("prose", "Seas rise."), ("footnote", "Slowly.")]),
        (
            '![A photo](a.png "The bay."){: #f}\n\nSeas ([\\[link\\]](#f)) rise.',
            [("caption", "The bay."), ("prose", "Seas rise.")],
        ),
        ('<div markdown="1">\nA **bay**{: data-type="term"} fills.\n</div>', [("prose", "A bay fills.")]),
        (
            "<table><tr><td>a</td><td>b</td></tr>\n\n      <tr><td>1</td><td>2</td></tr></table>",
            [("table", "| a | b |\n| --- | --- |\n| 1 | 2 |")],
        ),
    ],
)
def test_markup_leaves_the_wording_alone(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.md", source)) == expected


def test_emphasised_words_are_terms_and_a_lost_reference_is_unreadable(tmp_path):
    (block,) = read(tmp_path, "a.md", "[](#f) shows a **spring tide** and a _neap_.").chapters[0].blocks
    assert block.terms == ("spring tide", "neap")
    assert [block.text[span.start : span.end] for span in block.unreadable] == ["[…]"]


@pytest.mark.parametrize(
    "headings",
    [
        ["# Sea", "# 1 Tides", "## 1.1 Moon", "# 2 Waves"],
        ["# Sea", "## Chapter 1: Tides", "### 1.1 Moon", "## Chapter 2: Waves"],
        ["# Sea", "# Part I: Water", "## 1. Tides", "### 1.1 Moon", "## 2. Waves"],
        ["---\ntitle: Sea\n---\n# Water", "## 1 Tides", "### 1.1 Moon", "# Air", "## 2 Waves"],
        ["Sea\n===", "## Chapter 1\n### Tides", "## 1.1 Moon {#moon}", "## Chapter 2\n\nWaves"],
    ],
)
def test_the_outline_does_not_depend_on_the_heading_levels_chosen(tmp_path, headings):
    source = "\n\n".join(f"{line}\n\n{PROSE * 9}" if "1" in line or "2" in line else line for line in headings)
    book = read(tmp_path, "a.md", source)
    assert book.title == "Sea"
    assert outline(book) == [("body", "1", "Tides", [("1.1", "Moon")]), ("body", "2", "Waves", [])]


def test_a_heading_over_numbered_sections_is_a_chapter(tmp_path):
    book = read(tmp_path, "a.md", f"# Tides\n\n## 3.1 Moon\n\n{PROSE}\n\n## 3.2 Sun\n\n{PROSE}")
    assert outline(book) == [("body", "3", "Tides", [("3.1", "Moon"), ("3.2", "Sun")])]


def test_a_gap_in_the_chapter_numbers_is_a_warning(tmp_path):
    assert "skip 2." in read(tmp_path, "a.md", f"# 1 Tides\n\n{PROSE}\n\n# 3 Waves\n\n{PROSE}").warnings[0]


def test_an_attribute_is_taken_off_a_heading_even_before_a_stray_space(tmp_path):
    book = read(tmp_path, "a.md", f"# Preface {{-}} \n\n{PROSE}\n\n# Tides {{#t}}\n\n{PROSE * 9}")
    assert outline(book) == [("front", None, "Preface", []), ("body", None, "Tides", [])]


@pytest.mark.parametrize(
    "sentence",
    [
        *(f"Each page has a <{tag}> element in it." for tag in ("title", "script", "select", "button", "table")),
        "<script> elements hold code.",
        "<title> names the page.",
        "When a<b and c>d holds, stop.",
        r"Both $x^n+y^n=z^n$ and $a^2^ \frac{.a}{b}$ are TeX.",
        "So x^n+y^n is odd.",
    ],
)
def test_what_only_looks_like_markup_is_text(tmp_path, sentence):
    code = "<title>A</title><script>b</script>"
    book = read(tmp_path, "a.md", f"{sentence}\n\nIt <b>ends</b>.\n\n```\n{code}\n```")
    assert texts(book) == [("prose", sentence), ("prose", "It ends."), ("code", code)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('Seas <a name="s">rise<button>Copy</button>.', [("prose", "Seas rise.")]),
        ("Seas <i>rise.\n\nThey</i> fall.", [("prose", "Seas rise."), ("prose", "They fall.")]),
        ("Tides: <ul><li>ebb<li>flood</ul>", [("prose", "Tides:"), ("list", "- ebb\n- flood")]),
        ("<script>\na()\n\nb()\n</script>\n\nSeas rise.", [("prose", "Seas rise.")]),
        ("$$\nx^n+y^n=z^n\n$$", [("equation", "x^n+y^n=z^n")]),
        ("Pay $5 per m^2^ or $9 per x^2^y.", [("prose", "Pay $5 per m^2 or $9 per x^2y.")]),
        ("Seas rise.\n\nTable: Of $x$\n\n", [("prose", "Seas rise."), ("caption", "Of $x$")]),
    ],
)
def test_real_markup_is_still_markup(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.md", source)) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("So:\n$$\na = b\n+ c\n$$\nholds.", [("prose", "So:"), ("equation", "a = b + c"), ("prose", "holds.")]),
        ("> So:\n> $$\n> a\n> + c\n> $$", [("prose", "So:"), ("equation", "a + c")]),
        ("So $$\na\n$$\nand $$b$$", [("prose", "So $a$ and $b$")]),
        ("So:\n\\[\na \\\\[2pt]\n+ c\n\\]", [("prose", "So:"), ("equation", r"a \\[2pt] + c")]),
        (r"\[E = mc^2\]", [("equation", "E = mc^2")]),
        (
            r"So \(E = mc^2\), \(a*b*c^2^\) and \[ \{x\} \].",
            [("prose", r"So \(E = mc^2\), \(a*b*c^2^\) and \[ \{x\} \].")],
        ),
        (r"A \[link\], \[1\], \[ \], \[H^+^\] \(see above\).", [("prose", "A [link], [1], [ ], [H^+] (see above).")]),
        (r"Rain \[ see note \] falls.", [("prose", "Rain [ see note ] falls.")]),
        (r"\[ rate times time = distance \]", [("equation", "rate times time = distance")]),
        ("Use `\\(a\\)`.\n\n    \\[ a = b \\]", [("prose", r"Use \(a\)."), ("code", r"\[ a = b \]")]),
    ],
)
def test_tex_is_read_whole_in_dollars_or_brackets(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.md", source)) == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("| $|x|$ | $P(A|B)$ |", r"| $\|x\|$ | $P(A\|B)$ |"),
        (r"| \(|x|\) | $P(A\|B)$ |", r"| \(\|x\|\) | $P(A\|B)$ |"),
        ("| $5 | $6 |", "| $5 | $6 |"),
        ("|5$|6$|", "| 5$ | 6$ |"),
    ],
)
def test_a_bar_in_a_formula_cuts_no_cell(tmp_path, row, expected):
    head = "| a | b |\n| --- | --- |\n"
    assert texts(read(tmp_path, "a.md", head + row)) == [("table", head + expected)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It lags by ![](t.png) here.", "It lags by […] here."),
        ("It lags by ![$t_0$](t.png) here.", "It lags by $t_0$ here."),
        ("![](a.png) ![](b.png)\n\nSeas rise", "Seas rise"),
        ("Seas ~~fall~~ rise.", "Seas rise."),
    ],
)
def test_pictures_and_deletions_are_read_as_in_html(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.md", source)) == [("prose", expected)]


def test_the_title_of_a_callout_does_not_head_the_text_after_it(tmp_path):
    source = f"# 1 Sea\n\n## Tides\n\n::: {{.callout-tip}}\n## Tip\n\nWear boots.\n:::\n\n{PROSE}"
    assert read(tmp_path, "a.md", source).chapters[0].blocks[-1].heading_path == ("Sea", "Tides")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The energy is\n$$K=mv^2/2$$\nwhere m is mass.", ("prose", "The energy is $K=mv^2/2$ where m is mass.")),
        ("The energy is\n$$\nK=1\n$$\nat rest.", ("prose", "The energy is $K=1$ at rest.")),
        ("It is\n    $$K=mv^2/2$$", ("prose", "It is $K=mv^2/2$")),
        ("1. First\n$$x=1$$\n1. Second\n$$y=1$$\n1. Third", ("list", "1. First $x=1$\n2. Second $y=1$\n3. Third")),
    ],
)
def test_a_display_does_not_cut_its_sentence_or_list(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.md", f"{PROSE}\n\n{source}"))[1:] == [expected]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Take \(a\) or \(b\) \(1914-18\) \(see p. 4\).", "Take (a) or (b) (1914-18) (see p. 4)."),
        (r"Half \(50%\) \(Fig. 2\) \(**ATP**\) \(CO~2~\).", "Half (50%) (Fig. 2) (ATP) (CO_2)."),
        (r"Take \(a\) from \(a = 2b\).", r"Take \(a\) from \(a = 2b\)."),
    ],
)
def test_escaped_parentheses_are_tex_only_in_a_document_with_a_clear_formula(tmp_path, source, expected):
    assert texts(read(tmp_path, "a.md", source)) == [("prose", expected)]

import pytest

from qacgen_resources.readers import read_book
from tests.support.sources import PROSE, READING, outline, texts, write_zip

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
STRICT = 'xmlns:w="http://purl.oclc.org/ooxml/wordprocessingml/main" xmlns:m="http://purl.oclc.org/ooxml/officeDocument/math"'
# As a Spanish Word writes them: local ids, English names, and the numbering in the style.
STYLES = "".join(
    f'<w:style w:styleId="Ttulo{rank}"><w:name w:val="heading {rank}"/>'
    f'<w:pPr><w:numPr><w:ilvl w:val="{rank - 1}"/><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    for rank in (1, 2)
)
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="Capítulo %1"/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>'
    '<w:abstractNum w:abstractNumId="5"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>'
    '<w:abstractNum w:abstractNumId="6"><w:lvl w:ilvl="0"><w:lvlText w:val="%1."/></w:lvl><w:lvl w:ilvl="1">'
    '<w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2."/></w:lvl></w:abstractNum>'
    '<w:num w:numId="3"><w:abstractNumId w:val="6"/></w:num>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="5"/></w:num>'
)


def run(text, setting=""):
    return f"<w:r><w:rPr>{setting}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, style=None, setting=""):
    style = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{style}{setting}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def read_docx(folder, *body, spaces=SPACES):
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "styles": STYLES,
        "numbering": NUMBERING,
        "footnotes": f'<w:footnote w:id="2">{paragraph("A note.")}</w:footnote>',
    }
    members = {f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>" for name, xml in parts.items()}
    return read_book(write_zip(folder / "sea.docx", members), READING)


@pytest.mark.parametrize("spaces", [SPACES, STRICT], ids=["usual", "strict"])
def test_headings_get_the_numbers_that_word_shows(tmp_path, spaces):
    headings = [("Mareas", 1), ("Luna", 2), ("Sol", 2), ("Olas", 1), ("Viento", 2)]
    body = [paragraph(title, f"Ttulo{rank}") + paragraph(PROSE) for title, rank in headings]
    book = read_docx(tmp_path, paragraph("El mar", "Title"), paragraph("Mareas 1", "toc 1"), *body, spaces=spaces)
    assert book.title == "El mar"
    assert outline(book) == [
        ("body", "1", "Mareas", [("1.1", "Luna"), ("1.2", "Sol")]),
        ("body", "2", "Olas", [("2.1", "Viento")]),
    ]


def test_runs_are_read_as_shown_with_changes_accepted(tmp_path):
    runs = [
        run("A "), run("spring t", "<w:b/>"), run("ide", "<w:b/>"), run(" moves 10", '<w:b w:val="0"/>'),
        run("9", '<w:vertAlign w:val="superscript"/>'), f"<w:del>{run(' cups')}</w:del>",
        f"<w:ins>{run(' tonnes.')}</w:ins>", run("hidden", "<w:vanish/>"), '<w:r><w:footnoteReference w:id="2"/></w:r>',
    ]  # fmt: skip
    book = read_docx(tmp_path, paragraph("".join(runs)))
    assert texts(book) == [("prose", "A spring tide moves 10^9 tonnes."), ("footnote", "A note.")]
    assert book.chapters[0].blocks[0].terms == ("spring tide",)


def test_lists_code_tables_and_equations_keep_their_shape(tmp_path):
    bullet = '<w:numPr><w:numId w:val="2"/></w:numPr>'
    rows = "".join(f"<w:tr><w:tc>{paragraph(a)}</w:tc><w:tc>{paragraph(b)}</w:tc></w:tr>" for a, b in ("AB", "12"))
    fraction = "<m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    book = read_docx(
        tmp_path,
        *(paragraph(item, setting=bullet) for item in ("ebb", "flood")),
        *(paragraph(line, "SourceCode") for line in ("if a:", "    b()")),
        f"<w:tbl>{rows}</w:tbl>",
        paragraph(f"<m:oMathPara><m:oMath>{fraction}</m:oMath></m:oMathPara>"),
    )
    assert texts(book) == [
        ("list", "- ebb\n- flood"),
        ("code", "if a:\n    b()"),
        ("table", "| A | B |\n| --- | --- |\n| 1 | 2 |"),
        ("equation", "(a+1)/2"),
    ]


def test_bold_lines_stand_in_for_heading_styles(tmp_path):
    body = [paragraph(run(title, "<w:b/>")) + paragraph(PROSE) for title in ("1 Tides", "The Moon", "2 Waves")]
    assert outline(read_docx(tmp_path, *body)) == [
        ("body", "1", "Tides", [(None, "The Moon")]),
        ("body", "2", "Waves", []),
    ]


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def over(top, bottom, setting=""):
    return f"<m:f><m:fPr>{setting}</m:fPr><m:num>{top}</m:num><m:den>{bottom}</m:den></m:f>"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (math("2") + over(math("1"), math("2")), "2 1/2"),
        (f"<m:sPre><m:sub>{math('6')}</m:sub><m:sup>{math('14')}</m:sup><m:e>{math('C')}</m:e></m:sPre>", "^14_6C"),
        (f"<m:bar><m:barPr><m:pos m:val='top'/></m:barPr><m:e>{math('A+B')}</m:e></m:bar>", "(A+B)\u0305"),
        (f"<m:bar><m:e>{math('x')}</m:e></m:bar>", "x\u0332"),
        (over(math("F"), math("2a")), "F/(2a)"),
        (f"<m:rad><m:deg/><m:e>{math('2')}</m:e></m:rad>{math('x')}", "(√2)x"),
        (f"<m:rad><m:deg/><m:e>{math('2x')}</m:e></m:rad>", "√(2x)"),
        ("<m:d><m:e>" + over(math("n"), math("k"), '<m:type m:val="noBar"/>') + "</m:e></m:d>", "(n; k)"),
        (f"{math('x=')}<w:del>{math('2')}</w:del><w:ins>{math('3')}</w:ins>", "x=3"),
        (math("x") + over(*[f"<w:del>{math('2')}</w:del>"] * 2, "<m:ctrlPr><w:del/></m:ctrlPr>"), "x"),
    ],
)
def test_an_equation_keeps_its_value_on_one_line(tmp_path, formula, expected):
    assert texts(read_docx(tmp_path, paragraph(f"<m:oMath>{formula}</m:oMath>"))) == [("equation", expected)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (run("m", '<w:rFonts w:ascii="Symbol"/>') + run("m"), "μm"),
        (run("\uf061\uf0b3\uf0e5", '<w:rFonts w:ascii="Symbol"/>'), "α≥∑"),
        ('<w:r><w:sym w:font="Symbol" w:char="F057"/><w:sym w:font="Wingdings" w:char="F057"/></w:r>', "Ω\ufffd"),
        ("<w:r><w:object/></w:r>", "[…]"),
    ],
)
def test_symbols_are_read_as_shown_and_an_embedded_object_leaves_a_mark(tmp_path, content, expected):
    book = read_docx(tmp_path, paragraph(run("It is 10 ") + content + run(" wide.")))
    assert texts(book) == [("prose", f"It is 10 {expected} wide.")]


def test_the_lines_of_one_display_stay_apart(tmp_path):
    lines = "".join(f"<m:oMath>{math(line)}</m:oMath>" for line in ("x=1", "2y=4"))
    assert texts(read_docx(tmp_path, paragraph(f"<m:oMathPara>{lines}</m:oMathPara>"))) == [("equation", "x=1; 2y=4")]


@pytest.mark.parametrize(
    ("depths", "expected"), [((0, 1, 1, 0), "1. ebb\n  a. ebb\n  b. ebb\n2. ebb"), ((1, 1), "a. ebb\nb. ebb")]
)
def test_a_list_keeps_its_levels_and_labels(tmp_path, depths, expected):
    setting = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="3"/></w:numPr>'
    items = [paragraph("ebb", setting=setting.format(depth)) for depth in depths]
    assert texts(read_docx(tmp_path, *items)) == [("list", expected)]


def test_a_cell_merged_downwards_is_repeated_in_each_row(tmp_path):
    rows = "".join(
        f"<w:tr><w:tc><w:tcPr><w:vMerge {merge}/></w:tcPr>{first}</w:tc><w:tc>{paragraph(second)}</w:tc></w:tr>"
        for merge, first, second in [('w:val="restart"', paragraph("A"), "1"), ("", "<w:p/>", "2"), ("", "<w:p/>", "3")]
    )
    assert texts(read_docx(tmp_path, f"<w:tbl>{rows}</w:tbl>")) == [
        ("table", "| A | 1 |\n| --- | --- |\n| A | 2 |\n| A | 3 |")
    ]

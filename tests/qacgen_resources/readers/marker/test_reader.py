"""The JSON here is written by hand, in the shape that marker 2.0's renderer gives."""

import json

import pytest

from qacgen_resources.errors import InputError
from qacgen_resources.readers import read_book
from qacgen_resources.readers.marker import reader
from tests.support.pdf_pages import READING, Sheet, outline, prose

THROUGH_MARKER = READING.model_copy(update={"parser": "marker"})


def _block(kind, html, children=None):
    return {"id": f"/page/0/{kind}/1", "block_type": kind, "html": html, "children": children, "bbox": [0, 0, 1, 1]}


def _group(kind, *children):
    return _block(kind, "".join(f"<content-ref src='{child['id']}'></content-ref>" for child in children), children)


def _text(text, attributes=""):
    return _block("Text", f'<p block-type="Text"{attributes}>{text}</p>')


def _heading(text, rank):
    return _block("SectionHeader", f"<h{rank}><b>{text}</b></h{rank}>")


def _output(*pages, first=0):
    children = [_group("Page", *blocks) | {"id": f"/page/{n}/Page/9"} for n, blocks in enumerate(pages, first)]
    return {"block_type": "Document", "children": children}


def _read(tmp_path, content, settings=READING):
    path = tmp_path / "book.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return reader.read_marker_json(path, settings)


def test_json_gives_chapters_with_the_pages_of_the_pdf(tmp_path):
    pages = [
        [_heading(f"{n} {title}", 1), _heading(f"{n}.1 Causes", 3), _text(prose(n))]
        for n, title in ((1, "Waves"), (2, "Tides"))
    ]
    path = tmp_path / "book.json"
    path.write_text(json.dumps(_output(*pages, first=10)), encoding="utf-16")
    assert [(c.number, c.title, c.page, c.sections[0].number) for c in read_book(path, READING).chapters] == [
        ("1", "Waves", 11, "1.1"),
        ("2", "Tides", 12, "2.1"),
    ]


def test_each_kind_of_block_keeps_its_kind(tmp_path):
    table = _block("Table", "<table><tr><th>Port</th><th>Range</th></tr><tr><td>Avon</td><td>12</td></tr></table>",
                   [_block("TableCell", "<th>Port</th>")])  # fmt: skip
    page = [
        _block("PageHeader", "<p>Coasts 12</p>"),
        _text("A <b>tonne</b> is 10<sup>3</sup> kg."),
        _group("ListGroup", _block("ListItem", '<li block-type="ListItem">Spring tides</li>')),
        _block("Code", "<pre>if x &lt; 1:\n    pass</pre>"),
        _block("Equation", '<p><math display="block">h = \\frac{a}{b}</math></p>'),
        _group("TableGroup", _block("Caption", "<p>Table 1: Ranges.</p>"), table),
        _group("FigureGroup", _block("Figure", "<p>0 1 2 3</p>")),
    ]
    blocks = _read(tmp_path, _output(page)).blocks
    assert [(block.kind, block.text) for block in blocks] == [
        ("prose", "A tonne is 10^3 kg."),
        ("list", "- Spring tides"),
        ("code", "if x < 1:\n    pass"),
        ("equation", "$h = \\frac{a}{b}$"),
        ("caption", "Table 1: Ranges."),
        ("table", "| Port | Range |\n| --- | --- |\n| Avon | 12 |"),
    ]
    assert blocks[0].terms == ("tonne",)


def test_an_equation_that_marker_did_not_recognise_is_unreadable(tmp_path):
    (block,) = _read(tmp_path, _output([_block("Equation", "<p>h = a b</p>")])).blocks
    assert [(span.start, span.end) for span in block.unreadable] == [(0, 7)]


def test_a_paragraph_is_joined_over_the_page_and_past_a_footnote(tmp_path):
    first = [_text("Sand settles as sedi-", ' class="has-continuation"'), _block("Footnote", "<p>Or as silt.</p>")]
    paragraph, note = _read(tmp_path, _output(first, [_text("ment in the bay.")])).blocks
    assert (paragraph.text, note.kind) == ("Sand settles as sediment in the bay.", "footnote")
    assert [(start.offset, start.page) for start in paragraph.pages] == [(0, 1), (20, 2)]


@pytest.mark.parametrize("elsewhere", ["Tides are well-known.", "It is known that sand drains well."])
def test_a_hyphen_at_the_page_s_end_stays_where_the_book_s_spelling_says_so(tmp_path, elsewhere):
    _, paragraph = _read(tmp_path, _output([_text(elsewhere), _text("It is a well-")], [_text("known bay.")])).blocks
    assert (paragraph.text, paragraph.pages[1].offset) == ("It is a well-known bay.", 13)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"children": [', "not valid JSON"),
        ('{"name": "x"}', "not marker's"),
        ("[1]", "not marker's"),
        ("[" * 10**5, "not valid JSON"),
    ],
    ids=["truncated", "other object", "list", "nested"],
)
def test_other_json_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        _read(tmp_path, content)


def test_json_over_the_page_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="over the limit"):
        _read(tmp_path, _output([_text("One.")], first=READING.max_pages))


@pytest.fixture
def pdf(tmp_path):
    sheet = Sheet(tmp_path / "book.pdf")
    for number, title in ((1, "Waves"), (2, "Tides")):
        sheet.put(str(number + 30), 235, 640)
        sheet.heading(f"{number} {title}", 18, depth=0)
        sheet.paragraph(prose(number))
        sheet.turn()
    return sheet.save()


def test_a_pdf_keeps_its_own_outline_and_page_numbers_under_marker_s_text(pdf, monkeypatch):
    pages = [_heading("Chapter 1", 4), _heading("Waves", 2), _text(prose(1)), _heading("Note", 1)], [_text(prose(2))]
    monkeypatch.setattr(reader, "_run_marker", lambda path, settings: _output(*pages))
    document = reader.read_pdf(pdf, THROUGH_MARKER)
    assert outline(document, 3) == [(1, "1", "Waves"), (3, None, "Note"), (1, "2", "Tides")]
    assert [(block.text, block.pages[0].label) for block in document.blocks if block.kind == "prose"] == [
        (prose(1), "31"),
        (prose(2), "32"),
    ]


def test_without_the_extra_the_message_says_how_to_install_it(pdf, monkeypatch):
    monkeypatch.setattr(reader, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install '\.\[marker\]'"):
        read_book(pdf, THROUGH_MARKER)

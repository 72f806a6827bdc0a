"""Any text in an item reads back from each format as that text, and adds nothing to the file's structure."""

import csv
import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from xml.etree import ElementTree

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.exports.bundle import Bundle, Entry
from qacgen_assets.exports.formats import FORMATS
from tests.support.written_versions import CHOICE, publish

MARKS = [
    *"<>&\"'\\{}~=#:%[],;+-@\t\n\r\x00\x1f\x85\u2028 ", "\n\n", "<b>", "</text>", "]]>", "<!--", "&amp;", "&#60;", "::",
    "//", "####", "->", "%50%", "[html]", "[sound:a]", "{{Answer}}",
]  # fmt: skip
# Formulas are meant to change, and have their own property in test_formulas.py.
LETTERS = st.text(st.characters(codec="utf-8", exclude_characters="$^_()"), max_size=3)
TEXTS = st.lists(st.sampled_from(MARKS) | LETTERS, max_size=6).map(lambda pieces: "".join(pieces) + "é")
ITEMS = st.builds(
    lambda question, options, reasons: CHOICE.model_copy(
        update={"question": question, "options": options, "answer": options[2], "option_reasons": reasons}
    ),
    TEXTS,
    st.tuples(TEXTS, TEXTS, TEXTS, TEXTS),
    st.tuples(TEXTS, TEXTS, TEXTS, TEXTS),
)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Gives the first file of an export of one item."""
    version = publish(tmp_path_factory.mktemp("home"))
    return lambda name, item: next(iter(FORMATS[name].files(Bundle([version], [Entry(item, version)], list)).values()))


def visible(text):
    """A page keeps neither the spacing nor the control characters."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]", "", text)


def parsed(markup):
    return lxml.html.fromstring(f"<div>{markup}</div>")


def shown(markup):
    return parsed(markup).text_content()


def from_moodle(content):
    (question,) = ElementTree.fromstring(content).findall("question[@type='multichoice']")
    return [shown(text.text) for text in (question.find("questiontext/text"), *question.findall("answer/text"))]


def from_qti(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    quiz = ElementTree.fromstring(archive.read(next(name for name in archive.namelist() if "/" in name)))
    return [shown(text.text) for text in quiz.findall(".//{*}presentation//{*}mattext")]


def from_gift(content):
    """By GIFT's rules: a blank line ends a question, and its marks count unless a backslash comes first."""
    text = r"(?:\\.|[^\\:#={}~])*"
    feedback = rf"(?:#{text})?"
    _, question = re.split(r"\n\s*\n", re.sub(r"(?m)^//.*\n", "", content.decode()))
    # At an option's start, a percent sign begins a weight and a bracket a format.
    options = "".join(rf"\s*{sign}(?!\s*[%\[])({text}){feedback}" for sign in "~~=~")
    found = re.fullmatch(rf"::{text}::\[html\]({text})\{{{options}\}}\n", question)
    return [shown(re.sub(r"\\(.)", r"\1", part)) for part in found.groups()]


def from_anki(content):
    with closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(zipfile.ZipFile(io.BytesIO(content)).read("collection.anki2"))
        ((fields,),) = collection.execute("SELECT flds FROM notes")
    front, _, _ = fields.split("\x1f")
    assert not re.search(r"(?<!\\)\[sound:", fields)
    return [shown(front.partition("<ol")[0]), *(option.text_content() for option in parsed(front).iter("li"))]


def from_exam(content):
    page = lxml.html.fromstring(content.decode())
    (question,) = page.find_class("question")
    return [question.text_content(), *(option.text_content()[1:] for option in page.find_class("option"))]


@pytest.mark.parametrize(
    ("name", "read"),
    [("moodle", from_moodle), ("qti", from_qti), ("gift", from_gift), ("anki", from_anki), ("exam", from_exam)],
)
@given(item=ITEMS)
def test_a_quiz_shows_the_question_and_its_four_options_as_written(written, name, read, item):
    assert [*map(visible, read(written(name, item)))] == [*map(visible, (item.question, *item.options))]


@given(item=ITEMS)
def test_a_spreadsheet_has_the_text_in_its_cells_and_none_is_a_formula(written, item):
    (row,) = csv.DictReader(io.StringIO(written("csv", item).decode("utf-8-sig"), newline=""))
    cells = [row[column] for column in ("question", "option_a", "option_b", "option_c", "option_d")]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)
    assert [cell.removeprefix("'") for cell in cells] == [item.question, *item.options]


@pytest.mark.parametrize(("name", "keys"), [("jsonl", ("question", "answer")), ("ragas", ("user_input", "reference"))])
@given(item=ITEMS)
def test_json_lines_have_one_line_of_ascii_for_an_item(written, name, keys, item):
    (row,) = map(json.loads, written(name, item).decode("ascii").splitlines())
    assert [row[key] for key in keys] == [item.question, item.answer]

"""Moodle XML, with a category for each chapter."""

import re
from itertools import groupby
from xml.etree.ElementTree import Element

from qacgen_assets.exports import quiz_html as quiz
from qacgen_assets.exports.bundle import Bundle, Entry
from qacgen_assets.exports.teaching import chapter_name, marks_of, one_line, tasks_of
from qacgen_assets.exports.xml_tree import element, xml_bytes

_LONGEST_ID = 100
_LONGEST_CATEGORY = 120


def encode(bundle: Bundle) -> bytes:
    questions = []
    for path, entries in groupby(bundle.entries, category_of):
        questions.append(element("question", _plain("category", f"$course$/top/{path}"), type="category"))
        questions += map(_question, entries)
    return xml_bytes(element("quiz", *questions))


def category_of(entry: Entry) -> str:
    """Without the characters that a category's path, or GIFT, gives a meaning."""
    names = (entry.version.manifest.title, chapter_name(entry))
    return "/".join(one_line(re.sub(r"[/\\${}<>]", " ", name))[:_LONGEST_CATEGORY] or "-" for name in names)


def _question(entry: Entry) -> Element:
    item = entry.item
    if item.options:
        kind, feedback = "multichoice", quiz.sources_html(entry, tasks_of(item)[0])
        own = [element("single", "true"), element("shuffleanswers", "true"), element("answernumbering", "abc")]
        for place, option in enumerate(item.options):
            text, reason = element("text", quiz.html(option)), _html("feedback", quiz.reason_html(item, place))
            own.append(element("answer", text, reason, fraction=str(100 * (place == item.answer_index)), format="html"))
    elif spellings := quiz.typed_answers(item):
        kind, feedback = "shortanswer", quiz.answer_html(entry)
        own = [element("usecase", "0"), *(element("answer", element("text", s), fraction="100") for s in spellings)]
    else:
        kind, feedback = "essay", quiz.answer_html(entry)
        lines = element("responsefieldlines", "20" if item.parts else "5")
        own = [element("responseformat", "editor"), lines, _html("graderinfo", feedback)]
    return element(
        "question",
        _plain("name", quiz.name_of(item)),
        _html("questiontext", quiz.question_html(item)),
        _html("generalfeedback", feedback),
        element("defaultgrade", str(marks_of(item))),
        element("idnumber", item.id[-_LONGEST_ID:]),
        *own,
        element("tags", *(_plain("tag", tag) for tag in quiz.tags_of(item))),
        type=kind,
    )


def _plain(tag: str, text: str) -> Element:
    return element(tag, element("text", text))


def _html(tag: str, html: str) -> Element:
    return element(tag, element("text", html), format="html")

import io
import re
import zipfile
from xml.etree import ElementTree

import lxml.html
import pytest

from qacgen_assets.exports.exporting import download, export
from qacgen_assets.exports.quiz_html import html, typed_answers
from qacgen_assets.exports.selection import Selection
from qacgen_resources.lake.versions import Version
from tests.support.consumers import loaded_by
from tests.support.written_versions import AWKWARD, CHOICE, ESSAY, ITEMS, OPTIONS, PASSAGES, TERM, TITLE, item, publish

SCENARIO = "A gardener keeps a fern in the dark.(a) What builds sugar? (1 mark)(b) What joins amino acids? (3 marks)"
STEMS = [TERM.question, SCENARIO, CHOICE.question, ESSAY.question]
SPELLINGS = ["The mitochondria", "mitochondria", "a mitochondria", "an mitochondria"]
PAGE = "Chapter 2, Rocks, § 1.1, p. 4 (PDF page 14)"


def shown(markup):
    """What a browser shows of it."""
    return lxml.html.fromstring(f"<div>{markup.replace('<br>', chr(10))}</div>").text_content().replace("\xa0", " ")


def test_moodle_keeps_options_key_and_feedback(exported):
    (question,) = loaded_by("moodle", exported("moodle"))
    # This parser decodes the HTML's entities by itself.
    assert question["text_pre_parse"] == CHOICE.question
    assert [(o["answer"], o["score_fraction"], o["feedback"]) for o in question["options"]] == list(
        zip(OPTIONS, [0, 0, 100, 0], CHOICE.option_reasons, strict=True)
    )
    assert PAGE in question["general_feedback"]


def test_moodle_has_a_type_marks_and_a_category_for_each_item(exported):
    quiz = ElementTree.parse(exported("moodle")).getroot()
    questions = [question for question in quiz if question.get("type") != "category"]
    assert [
        (q.get("type"), q.findtext("defaultgrade"), shown(q.findtext("questiontext/text"))) for q in questions
    ] == list(zip(["shortanswer", "essay", "multichoice", "essay"], "1412", STEMS, strict=True))
    assert [answer.text for answer in questions[0].findall("answer/text")] == SPELLINGS
    assert shown(questions[3].findtext("graderinfo/text")).startswith(ESSAY.answer)
    assert [text.text.split("/")[3:] for text in quiz.findall("*/category/text")] == [
        ["Chapter 1, Cells"],
        ["Chapter 2, Rocks"],
    ]


def test_gift_keeps_its_own_marks_as_text(exported):
    def unescaped(text):
        return shown(re.sub(r"\\([\\:#={}~])", r"\1", text))

    path = exported("gift")
    questions = loaded_by("gift", path)
    assert [question["kind"] for question in questions] == ["Short", "Essay", "MultipleChoiceRadio", "Essay"]
    # The parser undoes the escapes in a stem but for the backslash's, and none elsewhere.
    assert [shown(q["text"].replace("\\\\", "\\")) for q in questions] == [f"[html]{stem}" for stem in STEMS]
    texts, shares, feedback = zip(*questions[2]["options"], strict=True)
    assert (tuple(map(unescaped, texts)), shares) == (OPTIONS, (0, 0, 1, 0))
    assert unescaped(feedback[0]) == CHOICE.option_reasons[0]
    assert PAGE in unescaped(feedback[2])
    assert questions[2]["category"].endswith("/Chapter 2, Rocks")
    assert f"// Answer: Because {AWKWARD} and so on." in path.read_text(encoding="utf-8")


def test_qti_keeps_stems_choices_marks_and_the_key(exported):
    path = exported("qti", name="quiz.zip")
    questions = loaded_by("qti", path)
    kinds = ["short_answer_question", "essay_question", "multiple_choice_question", "essay_question"]
    assert [(q["question_type"], q["points_possible"], shown(q["stem"])) for q in questions] == list(
        zip(kinds, "1412", STEMS, strict=True)
    )
    assert sorted(questions[0]["right"]) == sorted(SPELLINGS)
    assert tuple(map(shown, questions[2]["choices"].values())) == OPTIONS
    assert tuple(map(shown, questions[2]["feedback"][1:])) == CHOICE.option_reasons
    assert shown(questions[3]["feedback"][0]).startswith(ESSAY.answer)
    # The parser takes a choice with feedback for a right one, so the key is read from the condition that scores.
    (quiz,) = path.with_suffix("").glob("*/*.xml")
    scored = ElementTree.parse(quiz).findall(".//{*}item")[2].findall(".//{*}respcondition[{*}setvar]//{*}varequal")
    assert [shown(questions[2]["choices"][condition.text]) for condition in scored] == [CHOICE.answer]


def test_anki_imports_cards_and_updates_them_from_a_later_version(exported, tmp_path):
    first = exported("anki", name="first.apkg")
    later = publish(tmp_path / "home", [TERM.model_copy(update={"answer": "A mitochondrion"}), *ITEMS[1:]])
    export([later], "anki", tmp_path / "later.apkg")
    cards = loaded_by("anki", first, tmp_path / "later.apkg")
    assert [shown(card["front"]) for card in cards] == [
        TERM.question,
        "A gardener keeps a fern in the dark.What builds sugar?",
        "A gardener keeps a fern in the dark.What joins amino acids?",
        CHOICE.question + "".join(OPTIONS),
        ESSAY.question,
    ]
    assert shown(cards[0]["back"]).startswith(f"{TERM.question}A mitochondrion")
    assert f"C. {CHOICE.answer}{PASSAGES[3]}\n{TITLE}, {PAGE}" in shown(cards[3]["back"])
    assert (cards[4]["deck"], cards[4]["sounds"]) == (f"{TITLE}::Chapter 2, Rocks", 0)
    assert cards[4]["tags"] == ["advanced", "reasoning", "understand"]


def test_the_paper_gives_nothing_away_and_its_key_cites_pages(exported):
    folder = exported("exam")
    paper, key = (lxml.html.parse(folder / name).getroot() for name in ("paper.html", "key.html"))

    def texts(page, kind):
        return [element.text_content() for element in page.find_class(kind)]

    asked = [CHOICE.question, TERM.question, ESSAY.question, "What builds sugar?", "What joins amino acids?"]
    assert texts(paper, "question") == texts(key, "asked") == asked
    assert texts(paper, "option") == [letter + option for letter, option in zip("ABCD", OPTIONS, strict=True)]
    assert texts(key, "answer") == [f"C. {CHOICE.answer}", TERM.answer, ESSAY.answer, "Chloroplasts", "Ribosomes"]
    assert texts(key, "source")[0] == f"{TITLE}, {PAGE}"
    source = (folder / "paper.html").read_text(encoding="utf-8")
    assert not any(secret in source for secret in ("itochondria", "Chloroplasts", "crystals", "PDF page"))
    assert texts(paper, "about")[0].endswith("Total: 8 marks")
    assert texts(paper, "about")[0].partition("·")[2] == texts(key, "about")[0].partition("·")[2]
    assert not paper.findall(".//script") + key.findall(".//script")


def test_a_spanish_book_gets_a_spanish_paper_with_formulas(tmp_path):
    version = publish(tmp_path, [item("a", r"¿Cuánto es $\frac{1}{2}$?", "0,5", PASSAGES[:1], language="es")])
    paper = export([version], "exam", tmp_path / "examen.html").files[0].read_text(encoding="utf-8")
    assert all(part in paper for part in ("Nombre", "[1 punto]", "<mfrac>"))


def test_platforms_get_formulas_in_brackets_and_no_control_characters():
    assert html("Is $a<b$ worth $5 or $10?\x0c\x00") == r"Is \(a&lt;b\) worth $5 or $10?"


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        ("1917.", ["1917"]),
        ("-2.5", ["-2.5"]),
        ("A cell", ["A cell", "cell", "the cell", "an cell"]),
        ("Ice", ["Ice", "the Ice", "a Ice", "an Ice"]),
        ("Los Angeles", ["Los Angeles", "the Los Angeles", "a Los Angeles", "an Los Angeles"]),
        ("−40", ["−40", "-40"]),
        ("1,000", ["1,000", "1000"]),
        ("3,5", ["3,5"]),
        ("a*b", []),
        ("It cools very slowly", []),
    ],
)
def test_only_a_term_or_a_number_is_marked_by_the_platform(answer, spellings):
    assert typed_answers(item("a", "What?", answer, PASSAGES[:1])) == spellings


@pytest.mark.parametrize(
    ("language", "passage", "answer", "typed", "is_accepted"),
    [
        ("en", "The tRNA enters the A site.", "A site", "site", False),
        ("en", "The tRNA enters the A site.", "A site", "the A site", True),
        ("en", "It is small. A cell divides.", "A cell", "cell", True),
        ("en", "It is known a priori.", "a priori", "priori", False),
        ("es", "Con un radio de 0.5, el perímetro es 3.142.", "3.142", "3142", False),
        ("es", "La Figura 2.1 muestra 3.142 casos.", "3.142", "3142", True),
        ("es", "En la versión 2.7 hay 3.142.000 casos.", "3.142.000", "3142000", True),
    ],
)
def test_the_passage_tells_what_may_be_left_out_of_an_answer(language, passage, answer, typed, is_accepted):
    asked = item("a", "What?", answer, PASSAGES[:1], language=language)
    asked = asked.model_copy(update={"context": [asked.context[0].model_copy(update={"text": passage})]})
    assert (typed in typed_answers(asked)) == is_accepted


def test_a_download_is_one_file(version):
    name, content = download([version], "exam")
    assert (name, zipfile.ZipFile(io.BytesIO(content)).namelist()) == (
        "science-v1-exam.zip",
        ["paper.html", "key.html"],
    )
    assert download([version], "moodle")[0] == "science-v1-moodle.xml"


@pytest.mark.slow
def test_chapters_whose_numbers_start_again_in_each_part_are_told_apart(published):
    version = published.book().latest_version
    first, second = version.manifest.chapters[:2]
    own = [item.id for item in version.items() if item.chapter == second.chapter and item.answerable]

    class Renumbered(Version):
        manifest = version.manifest.model_copy(
            update={"chapters": (first, second.model_copy(update={"chapter": first.chapter}))}
        )

        def items(self):
            return [item.model_copy(update={"chapter": first.chapter}) for item in version.items()]

    _, content = download([Renumbered(version.lake, version.folder)], "moodle", Selection(chapters=second.title))
    quiz = ElementTree.fromstring(content)
    assert [text.text.split("/")[-1] for text in quiz.findall("*/category/text")] == [f"Chapter 1, {second.title}"]
    assert len(quiz.findall("*/questiontext")) == len(own)


@pytest.mark.parametrize(
    ("language", "answer", "typed"),
    [
        ("zh", "氧气。", ["氧气"]),
        ("ja", "ミトコンドリア", ["ミトコンドリア"]),
        ("zh", "为了减少水分的散失", []),
        ("hi", "ऑक्सीजन", ["ऑक्सीजन"]),
    ],
)
def test_a_term_is_told_from_a_clause_in_any_script(language, answer, typed):
    assert typed_answers(item("a", "?", answer, PASSAGES[:1], language=language)) == typed

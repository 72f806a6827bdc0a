import pytest

from qacgen_assets.exam_topics.rows import Family, Paper, PaperQuestion, Place
from qacgen_assets.exam_topics.weights import ranked_topics
from qacgen_resources.errors import InputError


def paper(name, year, examiner=None):
    unknown = dict.fromkeys(("pages", "marks", "stated_marks", "confidence"))
    return Paper(paper=name, file=name, year=year, examiner=examiner, warnings=(), **unknown)


def asked(source, number, family, marks, parent=None, confidence=1.0):
    return PaperQuestion(
        id=f"{source.paper}/{number}", paper=source.paper, year=source.year, paper_section=None, number=number,
        parent_id=parent and f"{source.paper}/{parent}", text="", marks=marks, page=2, confidence=confidence,
        counted_marks=marks if family else None, family_id=family,
    )  # fmt: skip


def families_of(questions, syllabus=None):
    """A family's id is its section, unless that starts with a question mark."""
    for name in dict.fromkeys(question.family_id for question in questions if question.family_id):
        own = [question for question in questions if question.family_id == name]
        place = Place(book="b", chapter_key="c", chapter="C", section=name, section_id=name, title=name, page=1)
        yield Family(
            id=name,
            label=name,
            question_ids=tuple(question.id for question in own),
            years=tuple(sorted({question.year for question in own} - {None})),
            place=None if name.startswith("?") else place,
            syllabus=syllabus and syllabus[name],
        )


OLD, NEW = paper("old", 2017, "Dr. Ash"), paper("new", 2020, "Birch")
QUESTIONS = [
    asked(OLD, "1", None, 10), asked(OLD, "1(a)", "wind", 4, "1"), asked(OLD, "1(b)", "wind", 6, "1"),
    asked(OLD, "2", "rain", 5, confidence=0.8), asked(NEW, "1", "wind", 10),
]  # fmt: skip


def test_a_weight_is_the_sum_of_its_six_parts():
    families = list(families_of(QUESTIONS, {"wind": 1, "rain": 0.5}))
    wind, rain = ranked_topics([OLD, NEW], QUESTIONS, families, "dr ash")
    assert (wind.weight, wind.years, wind.marks) == (1, (2017, 2020), 20)
    assert dict(rain.parts) == {
        "frequency": 0.5,
        "recency": 0.5,
        "marks": 0.25,
        "syllabus": 0.5,
        "examiner": 1,
        "confidence": 0.8,
    }
    assert rain.weight == pytest.approx(0.3 * 0.5 + 0.2 * 0.5 + 0.2 * 0.25 + 0.15 * 0.5 + 0.1 + 0.05 * 0.8)
    assert [(e.year, e.number, e.marks, e.page) for e in wind.evidence] == [
        (2017, "1(a)", 4, 2),
        (2017, "1(b)", 6, 2),
        (2020, "1", 10, 2),
    ]


def test_another_examiner_has_other_topics():
    _, rain = ranked_topics([OLD, NEW], QUESTIONS, list(families_of(QUESTIONS)), "Birch")
    assert rain.parts.examiner == 0


def test_what_cannot_be_computed_is_null_and_the_rest_renormalise():
    undated = paper("undated", None)
    questions = [
        asked(undated, "1", "wind", None),
        asked(undated, "2", "wind", None),
        asked(undated, "3", "rain", None),
    ]
    _, rain = ranked_topics([undated], questions, list(families_of(questions)))
    assert [name for name, value in rain.parts if value is None] == ["recency", "marks", "syllabus", "examiner"]
    assert rain.weight == pytest.approx((0.3 * 0.5 + 0.05) / 0.35, abs=1e-4)


def test_unmapped_parts_of_one_question_are_one_topic():
    questions = [
        asked(OLD, "1", None, 5),
        asked(OLD, "1(a)", "?x", 2, "1"),
        asked(OLD, "1(b)", "?y", 3, "1"),
        asked(OLD, "2", "?z", 1),
    ]
    topics = ranked_topics([OLD], questions, list(families_of(questions)))
    assert [(topic.place, topic.family_ids, topic.marks) for topic in topics] == [
        (None, ("?x", "?y"), 5),
        (None, ("?z",), 1),
    ]


def test_an_unknown_examiner_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"Its examiners are: Birch, Dr\. Ash\."):
        ranked_topics([OLD, NEW], QUESTIONS, list(families_of(QUESTIONS)), "Cedar")

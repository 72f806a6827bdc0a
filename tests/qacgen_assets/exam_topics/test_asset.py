"""Papers, a syllabus and a query log beside the sample book, through the command line."""

from collections import Counter

import pytest

from qacgen_assets.concept_graph import building
from qacgen_assets.concept_graph.papers import papers_graph
from qacgen_assets.concept_graph.reader import graph_of
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.stored import topics_of
from qacgen_resources.lake.home import Lake
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.slow

SOURCES = {
    "june_2019.md": """1. Explain how a hurricane forms over warm ocean water. [8]
        2. Describe how hailstones grow inside a cloud. [4]
        3. Discuss the causes of the French Revolution. [5]""",
    "june_2022.md": """1. Storms can be violent.
        (a) How does a hurricane form over a warm ocean? [6]
        (b) What causes lightning and thunder in a thunderstorm? [6]""",
    "plan.md": "# Weather\n\nOffice hours: Friday\n\n- Week 1: Thunderstorms and hurricanes\n- Week 2: Air pressure",
}


@pytest.fixture(scope="module")
def course(first_run, tmp_path_factory):
    with ScriptedServer(author) as server, pytest.MonkeyPatch.context() as patch:
        patch.delattr(building, "book_graph")  # the book's part of the graph must be reused
        home = first_run.copy_to(tmp_path_factory.mktemp("papers"), server)
        for name, text in SOURCES.items():
            (home.folder / name).write_text("\n".join(line.strip() for line in text.split("\n")))
        home.json("run", home.folder / "plan.md", "--kind", "syllabus")
        home.json(
            "run", home.folder / "june_2019.md", home.folder / "june_2022.md", "--kind", "paper", "--examiner", "Ash"
        )
        patch.undo()
        yield home


def sections_asked(home):
    """An unanswerable item is of no section."""
    book = home.book()
    sections = {chunk.id: chunk.section for chunk in book.all_chunks()}
    accepted = [item for item in book.judged() if item.status == "accepted"]
    return Counter(sections[item.evidence[0].chunk_id] for item in accepted if item.answerable)


def test_topics_are_ranked_with_their_evidence_and_the_unmapped_are_shown(course):
    report = course.json("topics")
    storms, *others = report["topics"]
    assert (storms["place"]["section"], storms["years"], storms["marks"]) == ("3.3", [2019, 2022], 20)
    assert (storms["weight"], storms["parts"]["syllabus"], storms["parts"]["examiner"]) == (1, 1, None)
    assert {topic["place"] and topic["place"]["section"]: topic["parts"]["syllabus"] for topic in others} == {
        "2.3": 0,
        None: 0,
    }
    assert [family["question_ids"] for family in report["families"] if len(family["years"]) > 1] == [
        ["june_2019/1", "june_2022/1(a)"]
    ]
    assert [(q["number"], q["marks"]) for q in report["papers"][1]["questions"]] == [
        ("1", 12),
        ("1(a)", 6),
        ("1(b)", 6),
    ]
    assert not course.server.requests


def test_the_listing_shows_each_part_and_says_that_it_predicts_nothing(course):
    listing = course.command("topics", "--examiner", "ash").stdout
    assert "1. 3.3 Thunderstorms and Hurricanes (sample, page " in listing
    assert "syllabus 1.00, examiner 1.00" in listing and "2022, june_2022: 1(a) [6 marks], 1(b) [6 marks]" in listing
    assert "Not found in the course's books: Discuss the causes of the French Revolution." in listing
    assert listing.endswith("They predict no future exam.\n")


def test_the_graph_gains_the_papers_and_what_each_question_examines(course):
    graph = graph_of(Course(Lake(course.settings), "default"))
    assert {node.kind for node in graph.nodes.values()} >= {"course", "book", "topic", "paper", "question", "family"}
    [hurricane] = graph.topics_in("hurricane")
    asking = [edge.start for edge in graph.edges_at(hurricane.id, "examines")]
    assert asking == ["question:june_2019/1", "question:june_2022/1(a)"]


def test_a_question_that_only_its_family_places_examines_its_section_as_surely_as_the_others(course):
    opened = Course(Lake(course.settings), "default")
    exams = topics_of(opened)
    placed = next(question for question in exams.questions if question.match and question.family_id)
    follower = placed.model_copy(update={"id": "follower", "match": None})
    _, edges = papers_graph(exams.model_copy(update={"questions": (placed, follower)}), graph_of(opened))
    [confidence] = {edge.confidence for edge in edges if edge.kind == "examines"}
    assert confidence > 0


@pytest.mark.parametrize("command", [["topics"], ["run", "--weight-by", "exams"]])
def test_without_papers_the_remedy_is_named(first_run, command):
    result = first_run.command(*command)
    assert result.exit_code == 2 and "--kind paper" in result.stderr


def test_questions_move_to_what_the_papers_stress(course, fresh):
    home = course.copy_to(fresh.folder, fresh.server)
    assert sections_asked(home)["3.3"] == 1
    home.json("run", "--book", "sample", "--weight-by", "exams", "--questions", "10")
    assert Counter(item["chapter"] for item in home.items()) == {"3": 7, "2": 3}
    assert sections_asked(home) == {"3.3": 4, "3.1": 1, "2.3": 2}


def test_questions_follow_the_topics_of_a_log_and_its_style(published):
    log = published.folder / "log.csv"
    log.write_text(
        "query,n\nwhy does air pressure fall with height,6\nwhy do clouds form when air rises,2\nreset my password,5"
    )
    result = published.command("run", "--book", "sample", "--like", log, "--questions", "8")
    assert result.exit_code == 0, result.stderr
    assert "8 of 13 queries are about this book; 5 are off the course" in result.stderr
    assert Counter(item["chapter"] for item in published.items()) == {"1": 6, "2": 2}
    assert sections_asked(published).most_common(1)[0][0] == "1.2" and sections_asked(published)["2.2"]
    style = next(iter(published.book().request.steering.values())).style
    assert (style.type_shares, style.examples[0]) == ({"reasoning": 1}, "why does air pressure fall with height")


def test_a_paper_that_was_added_twice_counts_once(course, tmp_path):
    home, before = course.copy_to(tmp_path, course.server), topics_of(Course(Lake(course.settings), "default"))
    (copy := tmp_path / "june_2019 (1).md").write_bytes((course.folder / "june_2019.md").read_bytes())
    home.json("run", copy, "--kind", "paper")
    after = topics_of(Course(Lake(home.settings), "default"))
    assert after.questions == before.questions
    assert ["same file as june_2019" in "".join(paper.warnings) for paper in after.papers] == [False, True, False]

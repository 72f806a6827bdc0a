import pytest

from qacgen_assets.automation.raw_watch import look_at_raw
from qacgen_assets.course import Course
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import kind_called
from qacgen_resources.lake.names import BookId

pytestmark = pytest.mark.slow

PAPER = """Weather, final examination

1. Explain why the zeppelin sinks when warm air rises. [4 marks]

2. Describe how clouds form from water vapour. [6 marks]
"""


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "final.txt").write_text(PAPER)
    return tmp_path / "final.txt"


def test_kinds_go_by_their_usual_names():
    words = ["Textbook", "lecture notes", "note", "Syllabi", "exam", "past-paper", "Past_Papers", "exam-paper", "novel"]
    assert list(map(kind_called, words)) == ["book", "notes", "notes", "syllabus", *["paper"] * 4, None]


def test_a_paper_alone_is_added_without_any_model_and_is_remembered(fresh, paper):
    report = fresh.json("run", paper, "--course", "met", "--kind", "exam", "--year", 2019, "--examiner", " Board  A ")
    details = {"book": "final", "course": "met", "kind": "paper", "year": 2019, "examiner": "Board A"}
    assert (report["datasets"], report["sources"], report["errors"]) == ([], [details], [])
    assert fresh.json("run", "--questions", 5)["sources"] == [details]
    assert not fresh.server.requests and not fresh.server.embedding_requests
    assert "met/final (paper of 2019, set by Board A): current" in fresh.command("status").stdout
    assert "only papers or a syllabus" in fresh.command("search", "zeppelin").stderr


def test_a_syllabus_may_be_nothing_but_headings(fresh, tmp_path):
    (file := tmp_path / "plan.md").write_text("# Weather 101\n\n## Week 1: Air pressure\n\n## Week 2: Clouds\n")
    assert fresh.json("run", file, "--kind", "syllabus")["sources"][0]["kind"] == "syllabus"
    assert "Clouds" in fresh.book("plan").blocks()[-1].text


def test_a_paper_stales_no_item_and_is_never_found(published, paper):
    published.json("run", paper, "--kind", "paper")
    status = published.json("status")
    assert [(book["kind"], book["state"]) for book in status["books"]] == [("paper", "current"), ("book", "current")]
    assert [(course["corpus_version"], course["stale"]) for course in status["courses"]] == [(2, [])]
    assert published.json("search", "zeppelin", "--mode", "keyword")["results"] == []
    assert not published.json("run")["datasets"][0]["new"] and not published.server.requests
    (source,) = Course(Lake(published.settings), "default").sources("paper")
    assert "zeppelin" in " ".join(block.text for block in source.blocks())


def test_a_query_log_moves_the_items_and_is_remembered(published, tmp_path):
    log = tmp_path / "queries.txt"
    log.write_text("how do clouds form\nwhat is the dew point\nwhy does warm air hold more water vapour\n")
    before = published.snapshot()
    (estimate,) = published.json("run", "--like", log, "--questions", 4, "--dry-run")["estimate"]["books"]
    assert (estimate["chapters"], estimate["items"], published.snapshot()) == ({"2": 4}, 4, before)
    published.json("run", "--like", log, "--questions", 4)
    log.unlink()
    assert {item["chapter"] for item in published.items()} == {"2"}
    assert [(book["like"], book["state"]) for book in published.json("status")["books"]] == [("queries.txt", "current")]
    assert published.json("run", "--dry-run")["estimate"]["items"] == 0
    by_size = published.json("run", "--weight-by", "size", "--dry-run")["estimate"]["books"][0]["chapters"]
    assert list(by_size) == ["1", "2", "3"]


def test_a_folder_in_raw_gives_its_files_their_kind(published, paper):
    lake, folder = Lake(published.settings), published.path / "raw/default/Past papers"
    folder.mkdir()
    paper.rename(folder / paper.name)
    (published.path / "raw/default/sample.pdf").rename(folder / "sample.pdf")
    changed = look_at_raw(lake, look_at_raw(lake, {}, 0).memory, 60).changed
    assert changed == [BookId("default", "final"), BookId("default", "sample")]
    assert published.book("final").kind == "paper"
    assert published.json("run", "--dry-run")["estimate"]["books"][1]["requested"] == 0
    assert "Move it up a folder" in published.command("run", "--book", "final", "--kind", "notes").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sample", "--kind", "novel"], "Choose from book, notes, syllabus, paper."),
        (["--sample", "--year", "19"], "give the year in full"),
        (["--kind", "paper"], "Name its file"),
        (["--sample", "--weight-by", "exams"], "has no past paper"),
        (["--sample", "--like", "missing.txt"], "missing.txt"),
        (["--sample", "--index-only", "--questions", "3"], "--index-only writes no items"),
    ],
)
def test_a_bad_description_of_a_source_is_refused_and_writes_nothing(fresh, arguments, message):
    result = fresh.command("run", *arguments)
    assert (result.exit_code, message in result.stderr, fresh.snapshot()) == (2, True, None), result.stderr


def test_formats_for_a_whole_course_leave_an_indexed_source_without_items(fresh):
    assert fresh.command("run", "--sample", "--index-only").exit_code == 0
    assert "only indexed" in fresh.command("run", "--formats", "open,mcq", "--dry-run").output
    assert "3 of 3 items to write" in fresh.command("run", "--questions", "3", "--dry-run").output


def test_two_folders_that_would_be_one_course_are_refused(fresh):
    for folder in ("C++", "C#"):
        (fresh.path / "raw" / folder).mkdir(parents=True)
        (fresh.path / "raw" / folder / "notes.txt").write_text(PAPER)
    result = fresh.command("run")
    assert (result.exit_code, "`C#` and `C++` would both be the course `C`" in result.stderr) == (2, True)

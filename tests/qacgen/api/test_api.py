import asyncio
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import qacgen
from qacgen_assets.course import Course
from qacgen_assets.exported_dataset.lookup import course_versions
from qacgen_resources.lake.home import Lake
from qacgen_resources.settings import load_settings
from tests.support import written_versions

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
pytestmark = pytest.mark.slow


@pytest.fixture
def at_home(published, monkeypatch):
    monkeypatch.setenv("QACGEN_HOME", str(published.path))
    monkeypatch.setenv("QACGEN_CONFIG", str(published.config))
    return published


def test_importing_the_package_and_its_api_loads_nothing_slow():
    slow = "{'dagster', 'lancedb', 'pandas', 'openai', 'ragas', 'llama_index'}"
    script = f"""import sys, qacgen
assert 'pydantic' not in sys.modules
[getattr(qacgen, name) for name in qacgen.__all__]
print({slow} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_run_works_inside_an_event_loop_and_gives_its_dataset(at_home):
    async def notebook():
        dataset = qacgen.run(book="sample", chapters=[1, 2], per_chapter=5)
        contexts = {item.question: item.context for item in dataset}
        return dataset, qacgen.evaluate(dataset, contexts.get, compare="bm25", thresholds={"mrr": 1})

    dataset, evaluation = asyncio.run(notebook())
    assert (dataset.version, [item.id for item in dataset]) == ("v2", [row["id"] for row in at_home.items()])
    assert (len(dataset), len(qacgen.load("sample", 1))) == (10, 15)
    assert (evaluation.passed, evaluation.metrics["ndcg@10"], list(evaluation.to_dict()["comparisons"])) == (
        True,
        1,
        ["bm25"],
    )


def test_every_format_is_asked_and_scored_and_baselines_need_the_index(tmp_path):
    written_versions.publish(tmp_path)
    dataset, scenario = qacgen.load("science", home=tmp_path), written_versions.STRUCTURED
    by_question = {item.question: item for item in dataset if not item.stimulus}
    by_question[f"{scenario.stimulus}\n\n{scenario.question}"] = scenario

    def knows_all(question):
        return by_question[question].answer, by_question[question].context

    evaluation = qacgen.evaluate(dataset, knows_all, thresholds={"ndcg@10": 1, "exact_match": 1, "abstention": 1})
    assert evaluation and not qacgen.evaluate(dataset, lambda _: "", thresholds={"token_f1": 0.1})
    evaluation.write_html(tmp_path / "out" / "report.html")
    assert "knows_all on Cells &amp; &lt;Rocks&gt;" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    with pytest.raises(qacgen.InputError, match="baselines need the book's whole index"):
        qacgen.evaluate(dataset, "bm25")


@pytest.mark.parametrize("other", [42, "ftp://127.0.0.1/ask", "missing.jsonl"])
def test_no_system_is_asked_while_another_is_unusable(tmp_path, other):
    written_versions.publish(tmp_path)
    asked = []
    with pytest.raises(qacgen.InputError):
        qacgen.evaluate(qacgen.load("science", home=tmp_path), asked.append, compare=other)
    assert asked == []


def test_a_paper_is_added_without_a_dataset_and_is_no_part_of_its_courses_export(tmp_path):
    home, paper = tmp_path / "home", tmp_path / "june.md"
    paper.write_text("# June exam\n\n1. Explain why granite has large crystals, and basalt has small ones. [4 marks]\n")
    qacgen.add(paper, kind="paper", year=2019, examiner="Board A", home=home)
    source = Course(Lake(load_settings(home)), "default").source("june")
    assert (source.kind, source.year, source.examiner) == ("paper", 2019, "Board A")
    with pytest.raises(qacgen.InputError, match="june is a paper, which has no dataset"):
        qacgen.load("june", home=home)
    with pytest.raises(qacgen.InputError, match=r"qacgen\.add"):
        qacgen.run(paper, kind="paper", home=home)
    version = written_versions.publish(home)
    versions, warnings = course_versions(version.lake, "default")
    assert ([each.folder for each in versions], warnings) == ([version.folder], [])


def test_lineage_is_the_commands_document(at_home):
    item = qacgen.load("sample")[0]
    assert qacgen.lineage(item) == qacgen.lineage(item.id) == at_home.json("lineage", item.id)


def test_a_lost_card_is_not_said_to_come_back_with_a_run(published):
    (published.book().latest_version.folder / "README.md").unlink()
    with pytest.raises(qacgen.QacgenError, match="Restore it from a copy"):
        _ = qacgen.load("sample", home=published.path).card


def test_errors_keep_their_kinds(at_home):
    with pytest.raises(qacgen.InputError, match="no such book"):
        qacgen.load("other")
    with pytest.raises(qacgen.InputError, match="99"):
        qacgen.run(book="sample", chapters=99)
    with pytest.raises(qacgen.BudgetExceeded):
        qacgen.run(book="sample", chapters=1, per_chapter=9, max_calls=0)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("explore_a_dataset", ["sample.pdf", "Attempt 1"]),
        ("evaluate_llamaindex", ["against 512 tokens", "FAILED 1 of 3"]),
    ],
)
def test_a_notebook_runs(at_home, monkeypatch, name, shown):
    for variable in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(at_home.folder / "jupyter"))
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": NOTEBOOKS}}).execute()
    printed = "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", []))
    assert [text for text in shown if text not in printed] == [] and "failed on" not in printed

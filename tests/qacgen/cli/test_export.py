import hashlib
import json
import shutil

import pytest

from qacgen_assets.quizzes.rows import QuizPart
from qacgen_assets.quizzes.shelf import PART, shelve
from qacgen_assets.reviews.desk import Desk
from qacgen_resources.lake.versions import DATASET
from tests.support.written_versions import CHOICE, ESSAY, ITEMS, STRUCTURED, TERM, UNANSWERABLE, publish


@pytest.fixture
def home(fresh):
    publish(fresh.path)
    return fresh


def ids_in(path):
    return [json.loads(line)["id"] for line in path.read_text().splitlines()]


def exported_ids(home, *arguments):
    home.json("export", *arguments, "--format", "jsonl", "--out", home.folder / "out")
    return ids_in(home.folder / "out")


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (["--chapters", "rocks"], [CHOICE, ESSAY]),
        (["--types", "Reasoning, unanswerable"], [UNANSWERABLE, ESSAY]),
        (["--types", "factoid", "--types", "application", "--chapters", "1"], [TERM, STRUCTURED]),
        (["--difficulties", "advanced"], [ESSAY]),
        (["--levels", "remember", "--answerable-only", "--item-formats", "open,mcq"], [TERM, CHOICE]),
        (["--reviewed-only"], [ESSAY]),
    ],
)
def test_an_item_must_pass_every_filter(home, filters, expected):
    assert exported_ids(home, "science", *filters) == [item.id for item in expected]


def test_a_limit_draws_by_the_seed_from_what_the_format_can_hold(home):
    draws = {tuple(exported_ids(home, "science", "--limit", 2, "--seed", seed)) for seed in range(6)}
    assert len(draws) > 1
    assert {len(draw) for draw in draws} == {2}
    report = home.json("export", "science", "--format", "gift", "--out", home.folder, "--limit", 4)
    assert (report["items"], report["left_out"]) == (4, {"unanswerable": [UNANSWERABLE.id]})


def test_an_item_keeps_its_split_under_any_filter(home):
    def sides(*filters):
        out = home.folder / "splits"
        home.json("export", "science", "--format", "ragas", "--out", out, "--split", "50/50", *filters)
        return {item_id: path.stem for path in out.iterdir() for item_id in ids_in(path)}

    whole = sides()
    for chapter in "12":
        assert sides("--chapters", chapter).items() < whole.items()


def test_a_name_that_starts_with_a_tilde_is_a_file_name(home, monkeypatch):
    monkeypatch.chdir(home.folder)
    home.json("export", "science", "--format", "jsonl", "--out", "~draft.jsonl")
    assert len(ids_in(home.folder / "~draft.jsonl")) == 5


def test_a_course_is_the_latest_version_of_each_current_book_and_of_no_other_course(home):
    def renamed(book):
        return [TERM.model_copy(update={"id": f"{book}-1", "book": book})]

    publish(home.path, ITEMS[:1])
    for book, course in (("atlas", "default"), ("retired", "default"), ("secret", "other")):
        publish(home.path, renamed(book), book, course)
    (home.path / "raw/default/retired.md").unlink()
    report = home.json("export", "--course", "default", "--format", "jsonl", "--out", home.folder / "out")
    assert ids_in(home.folder / "out") == ["atlas-1", TERM.id]
    assert [(d["book"], d["version"]) for d in report["datasets"]] == [("atlas", "v1"), ("science", "v2")]
    assert report["warnings"] == ["retired is left out: it is retired."]
    assert len(exported_ids(home, "science", "--version", "1")) == 5


def test_a_quiz_is_exported_in_place_of_the_dataset(home):
    version = publish(home.path, [ESSAY])
    part = QuizPart(request="an essay", books=("science",), wants=(), reused=(), shortfalls=(), corrected={})
    files = {DATASET: version.load(DATASET), PART: part.model_dump_json().encode()}
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    shelve(version.lake, version.manifest.model_copy(update={"version": "q1", "files": hashes}), files)
    publish(home.path)
    assert exported_ids(home, "--quiz", "q1") == [ESSAY.id]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["science", "--format", "docx"], "--format docx: not known. Choose from jsonl, "),
        (["science", "--format", "csv", "--types", "essay"], "--types essay: not known. Choose from factoid, "),
        (["science", "--format", "csv", "--chapters", "7"], "--chapters 7: no such chapter"),
        (["science", "--format", "csv", "--levels", "create"], "None of the 5 items passes the filters"),
        (["science", "--format", "exam", "--types", "unanswerable"], "can hold none of these items (1 unanswerable)"),
        (["science", "--format", "exam", "--split", "1/1"], "do not apply to exam"),
        (["science", "--format", "csv", "--version", "9"], "has no version 9"),
        (["science", "--format", "csv", "--corpus", "absent.jsonl"], "absent.jsonl: cannot be read"),
        (["science", "--format", "csv", "--quiz", "q1"], "Give --quiz without BOOK and --version"),
        (["history", "--format", "csv"], "history: no such book"),
        (["--course", "law", "--format", "csv"], "law: no such course"),
    ],
)
def test_bad_input_gets_its_cause_and_writes_nothing(home, arguments, message):
    result = home.command("export", *arguments, "--out", home.folder / "out")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not (home.folder / "out").exists()


def test_an_old_versions_corpus_outlives_the_books_receipts_but_not_its_tables(first_run, tmp_path):
    home = first_run.copy_to(tmp_path, first_run.server)
    home.book().forget("semantic_chunks")
    home.json("export", "sample", "--format", "beir", "--out", tmp_path / "beir")
    corpus = {row["_id"]: row["text"] for row in map(json.loads, (tmp_path / "beir/corpus.jsonl").open())}
    contexts = [passage for item in home.items() for passage in item["context"] + item["pooled_positives"]]
    assert contexts
    assert all(corpus[passage["chunk_id"]] == passage["text"] for passage in contexts)
    shutil.rmtree(home.book().folder / "semantic_chunks")
    result = home.command("export", "sample", "--format", "beir", "--out", tmp_path / "beir")
    assert (result.exit_code, "is lost" in result.stderr) == (1, True)


def test_the_card_of_an_export_has_the_baselines_scores(first_run, tmp_path):
    home = first_run.copy_to(tmp_path, first_run.server)
    home.json("export", "sample", "--format", "hf", "--out", tmp_path / "hf")
    bm25 = json.loads((home.path / "reports/default/sample/v1/baselines.json").read_text())["bm25"]
    figures = " | ".join(f"{bm25[metric]:.2f}" for metric in ("recall@1", "recall@5", "mrr", "ndcg@10"))
    assert f"| bm25 | {figures} |" in (tmp_path / "hf/README.md").read_text()


def test_reviews_count_once_they_are_published_and_are_a_warning_until_then(published):
    kept, discarded = (item["id"] for item in published.items()[:2])
    desk = Desk(published.book())
    desk.accept(kept, 0)
    desk.discard(discarded, 0)
    export = ("export", "sample", "--format", "jsonl", "--out", published.folder / "out")
    assert "review decisions are not in v1 yet (2)" in published.json(*export)["warnings"][0]
    assert "No item of this version is reviewed" in published.command(*export, "--reviewed-only").stderr
    published.json("run")
    assert published.json(*export, "--reviewed-only")["warnings"] == []
    assert ids_in(published.folder / "out") == [kept]

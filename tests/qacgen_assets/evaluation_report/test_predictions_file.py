import json

import pytest

from qacgen_assets.evaluation_report import predictions_file
from qacgen_assets.evaluation_report.predictions import Prediction
from qacgen_assets.evaluation_report.predictions_file import read_predictions, to_jsonl
from qacgen_assets.exports.formats.csv import _row as csv_row
from qacgen_resources.errors import InputError
from tests.support.scored_items import item

ITEMS = [item(id="book-1"), item(id="book-2")]
ROWS = [{"id": "book-1", "answer": "Café", "contexts": ["one\u2028line", "two"]}, {"id": "book-2", "answer": "No"}]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]
READ = {"book-1": Prediction("Café", ("one\u2028line", "two")), "book-2": Prediction("No")}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "p.jsonl").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_predictions(path, ITEMS)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n \r\n",
        "\r".join(LINES),
        "\n".join(LINES).encode("utf-16"),
        f"\ufeff{LINES[0]}\n\ufeff{LINES[1]}\n{LINES[0]}",
        json.dumps(ROWS, indent=2),
        "\n".join(LINES).replace('"answer"', '"Response"').replace('"contexts"', '"retrievedContexts"'),
    ],
    ids=["bom, crlf and blank lines", "cr", "utf-16", "joined files", "array", "other tools' keys"],
)
def test_a_file_is_read_as_people_save_it(read, content):
    assert read(content).predictions == READ


def test_values_are_read_as_other_tools_write_them(read):
    rows = '{"id": " book-1", "answer": 1781, "contexts": [{"text": "a", "score": 1}, ["b", 0.5], null]}\n'
    rows += '{"id": "book-2", "answer": NaN, "contexts": "c", "error": null}'
    assert read(rows).predictions == {"book-1": Prediction("1781", ("a", "b", "")), "book-2": Prediction(None, ("c",))}


def test_in_a_copy_of_the_dataset_the_systems_fields_outrank_the_gold_ones(read):
    row = item({"Gold.": ["Gold."]}).model_dump() | {"response": "Mine.", "contexts": None}
    run = read(json.dumps(row))
    assert run.predictions == {"book-1": Prediction("Mine.")} and "copies of items" in run.notes[0]


@pytest.mark.parametrize(
    ("row", "prediction"),
    [
        ({"contexts": "['a', 'b']"}, Prediction(contexts=("a", "b"))),
        ({"contexts": "[1] a"}, Prediction(contexts=("[1] a",))),
        ({"contexts": [{"text": None, "content": "a"}, {"text": None}]}, Prediction(contexts=("a", ""))),
        ({}, Prediction(error="gave neither an answer nor contexts")),
        ({"answer": None, "contexts": None}, Prediction(error="gave neither an answer nor contexts")),
        ({"answer": ""}, Prediction("")),
        ({"abstained": True}, Prediction(abstained=True)),
    ],
)
def test_a_row_counts_for_what_it_holds(read, row, prediction):
    assert read(json.dumps({"id": "book-1"} | row)).predictions == {"book-1": prediction}


@pytest.mark.parametrize("keys", [{"expected_output": "Gold."}, {"retrieval_context": None}])
def test_a_deepeval_row_is_known_by_its_name_and_its_gold_context_is_not_scored(read, keys):
    row = {"name": "book-1", "actual_output": "Mine.", "context": ["Gold."]} | keys
    assert read(json.dumps(row)).predictions == {"book-1": Prediction("Mine.")}


def test_unknown_ids_are_reported_with_their_lines(read):
    run = read(f'{LINES[0]}\n\n{{"id": "book-9", "answer": "x"}}\n')
    assert (list(run.predictions), run.unknown_ids) == (["book-1"], ("book-9",))
    assert "'book-9' (line 3)" in run.notes[0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"id": "book-2", "answer": "cut', "not valid JSON"),
        ("{'id': 'book-2'}", "not valid JSON"),
        ('"text"', "not a JSON object"),
        ('{"answer": "x"}', "has no `id`"),
        ('{"id": "book-1", "answer": "other"}', "book-1 has another prediction on line 1"),
        ('{"id": "book-2", "contexts": [17]}', "has a number without text among its contexts"),
        ('{"id": "book-2", "answer": ["a"]}', "has a list as its answer"),
        ('{"id": "book-2", "reply": "x"}', "has neither `answer` nor `contexts`"),
    ],
)
def test_a_bad_row_is_refused_by_its_line(read, row, message):
    with pytest.raises(InputError, match=f"p.jsonl, line 3: {message}"):
        read(f"{LINES[0]}\r\n\r\n{row}\r\n{LINES[1]}")


def test_a_file_with_nothing_to_score_is_refused(read, monkeypatch):
    with pytest.raises(InputError, match="holds no predictions"):
        read("\n\n")
    with pytest.raises(InputError, match="line 1: 'q1' is no item of this dataset, nor is any other id"):
        read('{"id": "q1", "answer": "x"}')
    monkeypatch.setattr(predictions_file, "MAX_MEGABYTES", 0)
    with pytest.raises(InputError, match="larger than 0 MB"):
        read(LINES[0])


def test_saved_predictions_read_back(read):
    run = read(f'{LINES[0]}\n{{"id": "book-2", "error": "HTTP 500"}}')
    assert read(to_jsonl(run)).predictions == {"book-1": READ["book-1"], "book-2": Prediction(error="HTTP 500")}


@pytest.mark.parametrize(
    ("own", "contexts"), [({}, None), ({"context": "Found."}, ("Found.",)), ({"contexts": ["Gold."]}, ("Gold.",))]
)
def test_the_gold_columns_of_a_csv_export_are_not_scored_beside_a_response(tmp_path, own, contexts):
    asked = item({"Gold.": ["Gold."]})
    (path := tmp_path / "p.jsonl").write_text(json.dumps(csv_row(asked) | {"response": "Mine."} | own))
    assert read_predictions(path, [asked]).predictions == {asked.id: Prediction("Mine.", contexts)}


def test_a_response_that_is_passed_over_is_pointed_out(read):
    assert not read('{"id": "book-1", "answer": "Same", "response": "Same"}').notes
    run = read('{"id": "book-1", "answer": "Gold", "response": "Mine"}')
    assert run.predictions["book-1"].answer == "Gold" and "different `response`" in run.notes[0]


def test_a_perfect_find_counts_where_the_system_filled_in_the_context_column(tmp_path):
    asked = [item({"Gold.": ["Gold."]}), item({"Gold.": ["Gold."]}, id="book-2")]
    rows = [csv_row(each) | {"response": "Mine."} for each in asked]
    rows[1]["context"] = "Found."
    (path := tmp_path / "p.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [each.contexts for each in read_predictions(path, asked).predictions.values()] == [("Gold.",), ("Found.",)]


@pytest.mark.parametrize("answer", [{"prediction": "Mine."}, {"answer": "Mine."}])
def test_gold_passages_are_not_scored_in_a_few_of_an_items_columns(tmp_path, answer):
    asked = item({"Gold.": ["Gold."]})
    (path := tmp_path / "p.jsonl").write_text(
        json.dumps(asked.model_dump(include={"id", "question", "context"}) | answer)
    )
    run = read_predictions(path, [asked])
    assert run.predictions == {asked.id: Prediction("Mine.")} and "own passages" in run.notes[0]


def test_a_row_without_an_id_is_known_by_its_question(tmp_path):
    asked = [item(id="book-1", question="Why?"), item(id="book-2", question="How?")]
    (path := tmp_path / "p.jsonl").write_text(json.dumps({"user_input": "How?", "response": "So."}))
    assert read_predictions(path, asked).predictions == {"book-2": Prediction("So.")}


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_a_table_is_read_as_pandas_saves_it(tmp_path, kind):
    import pandas as pd

    table = pd.DataFrame(ROWS).assign(abstained=[False, True], contexts=[["one", "two"], None])
    getattr(table, f"to_{kind}")(path := tmp_path / f"p.{kind}")
    expected = {"book-1": Prediction("Café", ("one", "two"), False), "book-2": Prediction("No", None, True)}
    assert read_predictions(path, ITEMS).predictions == expected


@pytest.mark.parametrize(
    ("others", "scored"), [("Gold.", [None] * 3), ("Found.", [("Gold.",), ("Found.",), ("Found.",)])]
)
def test_whether_context_is_the_gold_one_is_decided_for_the_whole_file(tmp_path, others, scored):
    asked = [item({"Gold.": ["Gold."]}, id=f"book-{n}") for n in range(3)]
    rows = [each.model_dump(include={"id", "question", "answer"}) | {"context": others} for each in asked]
    rows[0] |= {"answer": "Wrong.", "context": "Gold."}
    (path := tmp_path / "p.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [each.contexts for each in read_predictions(path, asked).predictions.values()] == scored

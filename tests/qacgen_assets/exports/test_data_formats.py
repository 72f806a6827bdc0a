import csv
import json

import pytest
import yaml

from qacgen_assets.audit.rows import read_rows
from qacgen_assets.exports.exporting import export
from qacgen_assets.exports.formats import FORMATS
from qacgen_resources.lake.rows.dataset import DatasetItem
from tests.support.consumers import loaded_by
from tests.support.written_versions import (
    CHOICE,
    ESSAY,
    IDS,
    ITEMS,
    PASSAGES,
    TERM,
    TITLE,
    UNANSWERABLE,
    item,
    publish,
)  # fmt: skip

QUESTIONS = [
    TERM.question,
    "A gardener keeps a fern in the dark.\n\n(a) What builds sugar?\n(b) What joins amino acids?",
    UNANSWERABLE.question,
    CHOICE.question,
    ESSAY.question,
]
ANSWERS = [each.answer for each in ITEMS]
CONTEXTS = [PASSAGES[:1], PASSAGES[1:3], [], PASSAGES[3:4], PASSAGES[5:6]]


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    import datasets

    # Otherwise the library reports each load to its makers.
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    return lambda path, **options: datasets.load_dataset(str(path), cache_dir=str(tmp_path / "cache"), **options)


def test_jsonl_is_the_published_file(version, exported):
    assert exported("jsonl").read_bytes() == (version.folder / "dataset.jsonl").read_bytes()


def test_parquet_gives_whole_items_back(exported):
    from pyarrow import parquet

    assert [DatasetItem.model_validate(row) for row in parquet.read_table(exported("parquet")).to_pylist()] == ITEMS


def test_pandas_and_audit_read_the_csv(exported):
    import pandas

    path = exported("csv")
    frame = pandas.read_csv(path, keep_default_na=False, dtype=str)
    assert list(frame["question"]) == [each.question for each in ITEMS]
    assert list(frame["page"]) == ["11", "12", "", "14", "16"]
    assert list(frame.loc[3, ["option_c", "option_d", "right_option"]]) == [CHOICE.answer, "'=1+1", "c"]
    assert [row.answer for row in read_rows(path)[0]] == ANSWERS


def test_no_csv_cell_is_run_or_rewritten_by_a_spreadsheet(tmp_path):
    guarded = ["=1+1", "+A1", "-2+3", "@SUM(1)", " =cmd", "\tx", "＝1", "'quoted", "1/2", "8.10", "007", "1e5", "12:30"]
    guarded += ["May 1945", "3 March", "March 3, 1945", "SEPT2", "True"]
    plain = ["-5", "2.5", "1917", "a = b", "5 m/s", "May", "Mars 3", "True north"]
    version = publish(tmp_path, [item(n, "Why?", answer, PASSAGES[:1]) for n, answer in enumerate(guarded + plain)])
    export([version], "csv", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["answer"] for row in csv.DictReader(file)] == [f"'{answer}" for answer in guarded] + plain


def test_ragas_loads_its_samples(exported):
    from ragas import EvaluationDataset

    path = exported("ragas")
    samples = EvaluationDataset.from_jsonl(path).samples
    assert path.read_bytes().isascii()
    assert [(s.user_input, s.reference, s.reference_contexts) for s in samples] == list(
        zip(QUESTIONS, ANSWERS, CONTEXTS, strict=True)
    )
    assert samples[1].reference_context_ids == IDS[1:3]


def test_deepeval_loads_its_goldens(exported):
    goldens = loaded_by("deepeval", exported("deepeval"))
    assert [(g["input"], g["expected_output"], g["context"]) for g in goldens] == list(
        zip(QUESTIONS, ANSWERS, CONTEXTS, strict=True)
    )
    assert (goldens[0]["name"], goldens[0]["source_file"]) == (TERM.id, "science.pdf")
    assert goldens[0]["additional_metadata"]["citations"][0]["page"] == 11


def test_llamaindex_loads_its_examples_and_their_authors(exported):
    examples = loaded_by("llamaindex", exported("llamaindex"))
    assert [(e["query"], e["reference_answer"], e["reference_contexts"]) for e in examples] == list(
        zip(QUESTIONS, ANSWERS, CONTEXTS, strict=True)
    )
    assert examples[0]["query_by"] == {"model_name": "writer", "type": "ai"}
    assert examples[-1]["reference_answer_by"]["type"] == "human"


def test_beir_loads_the_whole_book_and_counts_pooled_positives(exported):
    folder = exported("beir")
    corpus, queries, qrels = loaded_by("beir", folder)["test"]
    assert {name: document["text"] for name, document in corpus.items()} == dict(zip(IDS, PASSAGES, strict=False))
    assert qrels[TERM.id] == {IDS[0]: 1, IDS[6]: 1}
    assert list(queries.values()) == [question for question in QUESTIONS if question != UNANSWERABLE.question]
    assert UNANSWERABLE.id in (folder / "queries.jsonl").read_text()


def test_beir_gets_no_qrels_for_a_split_of_unanswerable_items_alone(tmp_path):
    export([publish(tmp_path, [TERM, UNANSWERABLE])], "beir", tmp_path / "out", split="1/1")
    ((_, queries, _),) = loaded_by("beir", tmp_path / "out").values()
    assert queries == {TERM.id: TERM.question}


def test_triplets_have_three_columns_and_report_items_without_a_negative(version, tmp_path, load_dataset):
    report = export([version], "triplets", tmp_path / "out.jsonl")
    rows = load_dataset("json", data_files=str(tmp_path / "out.jsonl"), split="train")
    assert rows.column_names == ["anchor", "positive", "negative"]
    assert [tuple(row.values()) for row in rows] == [
        (TERM.question, PASSAGES[0], PASSAGES[1]),
        (TERM.question, PASSAGES[0], PASSAGES[2]),
        (CHOICE.question, PASSAGES[3], PASSAGES[7]),
    ]
    assert report.left_out == {
        "without_negative_passage": ["science-structured", ESSAY.id],
        "unanswerable": [UNANSWERABLE.id],
    }


def test_chat_messages_fit_the_openai_types_and_hide_the_evidence_among_negatives(exported, load_dataset):
    from openai.types.chat import ChatCompletionMessageParam
    from pydantic import TypeAdapter

    rows = load_dataset("json", data_files=str(exported("chat", name="out.jsonl")), split="train")
    chats = TypeAdapter(list[list[ChatCompletionMessageParam]]).validate_python(list(rows["messages"]))
    assert [chat[2] for chat in chats] == [{"role": "assistant", "content": answer} for answer in ANSWERS]
    assert all(text in chats[0][1]["content"] for text in (*PASSAGES[:3], TERM.question))

    def first_passage(seed):
        line = exported("chat", seed=seed).read_text().splitlines()[0]
        return json.loads(line)["messages"][1]["content"].split("\n")[0]

    assert {first_passage(seed) for seed in range(12)} == {f"[1] {text}" for text in PASSAGES[:3]}


def test_hugging_face_loads_each_split_by_the_card(exported, load_dataset):
    folder = exported("hf", split="60/20/20")
    splits = load_dataset(folder)
    assert {name: len(rows) for name, rows in splits.items()} == {"train": 3, "dev": 1, "test": 1}
    loaded = {row["id"]: DatasetItem.model_validate(row) for rows in splits.values() for row in rows}
    for each in ITEMS:
        assert loaded[each.id].model_dump(exclude={"negative_contexts"}) == each.model_dump(
            exclude={"negative_contexts"}
        )
    assert yaml.safe_load((folder / "README.md").read_text().split("---")[1])["pretty_name"] == TITLE


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_is_the_same_each_time(version, tmp_path, name):
    first, second = (export([version], name, tmp_path / out).files for out in "ab")
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]
